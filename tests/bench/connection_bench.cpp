// What clients cost over real connections, on loopback, with the load test's bots in a process of their own.
//
//   connection_bench [all | cpu | connections | backends] [SECONDS] [ROUNDS]
//
// `cpu` sets the server against a bare gRPC stream of the same messages, in turns. Each has one core there,
// and the bots another. In the other two the server and the bots share the machine: use `taskset -c 0,1` on
// one with more than two cores. The byte budget is off.

#include <cstdlib>
#include <string_view>

#include <absl/synchronization/mutex.h>
#include <fmt/core.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "client/load/swarm.h"
#include "server/ops/server.h"
#include "tests/bench/child_process.h"
#include "tests/bench/grpc_floor.h"
#include "tools/bench/gauges.h"
#include "tools/import/character/load_character.h"
#include "tools/load/figures.h"

namespace footfall {
namespace {

constexpr double kWarmUpSeconds = 1.5;       // Once all have joined: histories fill, and clocks settle.
constexpr double kLongestJoinSeconds = 4.0;  // What the tapes allow for.

struct Plan {
  RoomSettings room;
  double seconds = 5.0;  ///< Measured in each run.
  int rounds = 3;
};

struct Load {
  std::size_t players = 0;
  std::size_t players_per_stream = 1;
  bool pinned = false;
  int worker_threads = 1;
};

struct Run {
  double server_us = 0.0;  ///< Processor time for each snapshot that arrived.
  double server_cores = 0.0;
  double bot_cores = 0.0;
  double delivered = 0.0;  ///< Share of the snapshots that were due.
  double snapshot_bytes = 0.0;
  double in_view = 0.0;
  double moving = 0.0;
  double tick_ms = 0.0;  ///< Medians,
  double input_ms = 0.0;
  double tick_p99_ms = 0.0;  ///< and 99th percentiles.
  double input_p99_ms = 0.0;
};

using ServerProcess = ChildProcess<int>;  // It answers with its port.

std::optional<std::size_t> core_for(const Load& load, std::size_t core) {
  return load.pinned ? std::optional(core) : std::nullopt;
}

double own_processor_seconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

Run play(load::Swarm& swarm, const ServerProcess& server, double seconds) {
  while (!swarm.settled()) swarm.run(0.05);
  swarm.run(kWarmUpSeconds);

  static_cast<void>(swarm.take_tally(0));
  swarm.expect_from(Network::now());
  const double server_before = server.processor_seconds();
  const double bots_before = own_processor_seconds();
  swarm.run(seconds);
  const double server_seconds = server.processor_seconds() - server_before;
  const double bot_seconds = own_processor_seconds() - bots_before;

  const load::Summary summary{swarm.attendance(0), swarm.take_tally(0),
                              swarm.snapshots_expected(0, Network::now())};
  if (!summary.attendance.failures.empty()) throw Error(summary.attendance.failures.begin()->first);
  const load::Tally& tally = summary.tally;
  const auto snapshots = static_cast<double>(tally.snapshots_received);
  return {.server_us = server_seconds * 1e6 / snapshots,
          .server_cores = server_seconds / seconds,
          .bot_cores = bot_seconds / seconds,
          .delivered = summary.delivered_percent() / 100.0,
          .snapshot_bytes = static_cast<double>(tally.snapshot_bytes) / snapshots,
          .in_view = summary.entities_in_view(),
          .moving = summary.moving_percent() / 100.0,
          .tick_ms = tally.server_tick_ms.quantile(0.5),
          .input_ms = tally.input_to_snapshot_ms.quantile(0.5),
          .tick_p99_ms = tally.server_tick_ms.quantile(0.99),
          .input_p99_ms = tally.input_to_snapshot_ms.quantile(0.99)};
}

Run run_bots(const ServerProcess& server, const Load& load, double seconds) {
  const auto work = [&](const auto& reply) {
    load::Swarm swarm({.server = fmt::format("127.0.0.1:{}", server.answer()),
                       .groups = {{.players = load.players, .players_per_stream = load.players_per_stream}}});
    reply(play(swarm, server, seconds));
  };
  return ChildProcess<Run>("bots", core_for(load, 1), work).answer();
}

Run run_server(const Plan& plan, const Load& load) {
  const ServerProcess process("server", core_for(load, 0), [&](const auto& reply) {
    const Server server({.rooms = {plan.room}, .worker_threads = load.worker_threads});
    reply(server.grpc_address().port);
    pause();
  });
  return run_bots(process, load, plan.seconds);
}

Run run_floor(const Plan& plan, const Load& load, const Tapes& tapes) {
  const ServerProcess process("floor", core_for(load, 0), [&](const auto& reply) {
    GrpcFloor floor(tapes);
    reply(floor.port());
    floor.run();
  });
  return run_bots(process, load, plan.seconds);
}

void print_heading(std::string_view title) {
  fmt::print("\n{}\n{:<8}{:>9}{:>13}{:>10}{:>8}{:>8}{:>7}{:>15}{:>15}\n", title, "", "us each", "cores: bots",
             "arrived", "bytes", "in view", "moving", "tick ms: p99", "input ms: p99");
}

void print(std::string_view label, const Run& run, bool has_room = true) {
  fmt::print("{:<8}{:>9.1f}{:>7.2f}{:>6.2f}{:>9.2f}%{:>8.0f}{:>8.1f}{:>6.0f}%", label, run.server_us,
             run.server_cores, run.bot_cores, run.delivered * 100.0, run.snapshot_bytes, run.in_view,
             run.moving * 100.0);
  if (has_room) {
    fmt::print("{:>9.1f}{:>6.1f}{:>9.1f}{:>6.1f}", run.tick_ms, run.tick_p99_ms, run.input_ms,
               run.input_p99_ms);
  }
  fmt::print("\n");
  std::fflush(stdout);
}

void compare_with_floor(const Plan& plan) {
  const Load load{.players = 300, .pinned = true};
  const Tapes tapes =
      record_tapes(plan.room, load.players, kLongestJoinSeconds + kWarmUpSeconds + plan.seconds);
  print_heading("300 connections, against a bare gRPC stream");
  std::vector<double> ratios;
  for (int round = 0; round < plan.rounds; ++round) {
    const Run floor = run_floor(plan, load, tapes);
    print("floor", floor, false);
    const Run server = run_server(plan, load);
    print("server", server);
    ratios.push_back(server.server_us / floor.server_us);
  }
  fmt::print("Median: the server takes {:.2f} times the floor's processor time.\n", median(ratios));
}

/// The median of one figure over the rounds.
double repeat(const Plan& plan, const Load& load, double Run::*figure) {
  std::vector<double> values;
  for (int round = 0; round < plan.rounds; ++round) {
    const Run run = run_server(plan, load);
    print("server", run);
    values.push_back(run.*figure);
  }
  return median(values);
}

void count_delivered(const Plan& plan) {
  const Load load{.players = 500};
  print_heading("500 connections");
  print("floor",
        run_floor(plan, load,
                  record_tapes(plan.room, load.players, kLongestJoinSeconds + kWarmUpSeconds + plan.seconds)),
        false);
  fmt::print("Median: {:.2f}% of snapshots arrive.\n", 100.0 * repeat(plan, load, &Run::delivered));
}

void time_backends(const Plan& plan) {
  print_heading("10,000 players over 10 streams");
  fmt::print(
      "Median: the tick's 99th percentile is {:.1f} ms.\n",
      repeat(plan, {.players = 10000, .players_per_stream = 1000, .worker_threads = 2}, &Run::tick_p99_ms));
}

/// As `footfall serve` and `footfall bots` do. The floor gains by it too.
void prepare_processes() {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  spdlog::set_level(spdlog::level::err);
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
}

void run(const std::vector<std::string>& arguments) {
  Plan plan;
  const std::string rows = arguments.empty() ? "all" : arguments[0];
  if (arguments.size() > 1) plan.seconds = std::strtod(arguments[1].c_str(), nullptr);
  if (arguments.size() > 2) plan.rounds = static_cast<int>(std::strtol(arguments[2].c_str(), nullptr, 10));
  const bool is_known = rows == "all" || rows == "cpu" || rows == "connections" || rows == "backends";
  if (!is_known || !(plan.seconds >= 1.0 && plan.seconds <= 600.0) || plan.rounds < 1 || arguments.size() > 3)
    throw Error("usage: connection_bench [all | cpu | connections | backends] [SECONDS, 1 to 600] [ROUNDS]");

  prepare_processes();
  plan.room.characters = {std::make_shared<const ServedCharacter>(load_character("mannequin").character)};
  plan.room.byte_budget = 0;
  if (rows == "all" || rows == "cpu") compare_with_floor(plan);
  if (rows == "all" || rows == "connections") count_delivered(plan);
  if (rows == "all" || rows == "backends") time_backends(plan);
}

}  // namespace
}  // namespace footfall

int main(int argc, char** argv) {
  try {
    footfall::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
