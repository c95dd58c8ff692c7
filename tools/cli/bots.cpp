#include "tools/cli/bots.h"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>
#include <utility>

#include <fmt/core.h>

#include "client/load/swarm.h"
#include "shared/asset/error.h"
#include "tools/cli/process.h"
#include "tools/cli/status_line.h"
#include "tools/cli/token.h"

namespace footfall {
namespace {

constexpr double kSliceSeconds = 0.05;  // Between looks at the stop signal.

std::string status_of(const LoadReport& now, const LoadReport& before, double elapsed, double interval) {
  const auto per_second = [&](std::uint64_t LoadReport::*count) {
    return static_cast<double>(now.*count - before.*count) / interval;
  };
  return fmt::format(
      "{:3.0f} s  {} bots  {:.1f} m each  {:.0f} in view  {:.0f} kB/s  {:.1f} B/update  tick {:.1f} ms",
      elapsed, now.connected - now.disconnects, now.distance_m(), now.entities_in_view(),
      per_second(&LoadReport::snapshot_bytes) / 1000.0, now.bytes_per_entity_update(),
      now.server_tick_ms.quantile(0.5));
}

SwarmSettings with_tokens(SwarmSettings swarm, const SecretSource& keys) {
  if (!keys.given()) return swarm;
  const JoinClaims claims{// Two runs must not share a name, or one would take over the other's players.
                          .player = fmt::format("bot-{:08x}-", std::random_device()()),
                          .room = swarm.room.empty() ? kDefaultRoom : swarm.room,
                          .role = swarm.players_per_stream > 1 ? JoinRole::kDriver : JoinRole::kPlayer,
                          .expires = unix_time() + kDefaultTokenSeconds};
  swarm.token_for = [claims, key = read_keys(keys).back()](std::size_t stream) {
    JoinClaims own = claims;
    own.player += std::to_string(stream + 1);
    return sign_token(own, key);
  };
  return swarm;
}

/// The time starts once all have joined.
LoadReport play(const BotsArguments& arguments) {
  Swarm swarm(with_tokens(arguments.swarm, arguments.keys));
  while (!swarm.settled() && !stop_requested()) swarm.run(kSliceSeconds);

  const StatusLine line;
  const double start = Network::now();
  double last_shown = 0.0;
  LoadReport shown = swarm.report();
  for (double elapsed = 0.0; elapsed < arguments.seconds && !swarm.over() && !stop_requested();) {
    swarm.run(std::min(kSliceSeconds, arguments.seconds - elapsed));
    elapsed = Network::now() - start;
    if (elapsed < std::floor(last_shown) + 1.0) continue;
    const LoadReport before = std::exchange(shown, swarm.report());
    line.show(status_of(shown, before, elapsed, elapsed - last_shown));
    last_shown = elapsed;
  }
  return swarm.report();
}

}  // namespace

void run_bots(const BotsArguments& arguments) {
  const LoadReport report = play(arguments);
  std::cout << (arguments.json ? to_json(report) : to_text(report)) << std::flush;
  if (report.first_failure.empty()) return;
  throw Error(fmt::format("{} of {} players could not join {}, and {} were dropped; the first reason: {}",
                          report.players - report.connected, report.players, arguments.swarm.server,
                          report.disconnects, report.first_failure));
}

}  // namespace footfall
