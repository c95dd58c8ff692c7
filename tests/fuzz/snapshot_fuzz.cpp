// What a server sends, as a client decodes, draws and predicts from it. The first byte is how that joined.

#include "tests/fuzz/exercise.h"
#include "tests/fuzz/target.h"
#include "tests/support/simulated_room.h"

namespace footfall::fuzz {
namespace {

constexpr unsigned kManners = 12;

JoinOptions options_for(unsigned manner) {
  return {.pose = static_cast<PoseMode>(manner % 3),
          .encoding = static_cast<Encoding>(manner / 3 % 2),
          .predict = manner / 6 == 1};
}

RoomAssets hero_assets() {
  const auto served = hero_room().characters.front();
  return {{std::make_shared<PosableCharacter>(served->bundle.bytes, served->schema)}, Level::flat()};
}

bool run_snapshot(std::string_view input) {
  static const RoomAssets kAssets = hero_assets();
  if (input.empty()) return false;
  double now = 0.0;
  ClientSession session(options_for(static_cast<unsigned char>(input.front()) % kManners), now);
  for (const std::string& message : split(input.substr(1))) {
    session.receive(message, now += 1.0 / kDefaultTickRate);
    if (session.needs_assets() && !session.ended()) session.equip(kAssets);
    draw_frame(session, now);
    if (session.ended()) break;
  }
  draw_frame(session, now + 1.0);
  return session.joined() && !session.ended();
}

std::string stream_for(unsigned manner) {
  using namespace command;
  RoomSettings settings = hero_room();
  settings.view_radius = 9.0;
  SimulatedRoom sim(settings);
  sim.room().apply(
      {Spawn{.place = Root{{0, 0, 4}}, .player = "bob"}, SetInput{.move = {0, 1}, .pressed = {"attack"}}});
  const SimulatedClient& client = sim.join(options_for(manner), {.round_trip = 0.0});
  client.hold({.move = {0.0f, 1.0f}, .buttons = 2});
  sim.room().shed_far_updates(true);
  sim.run_ticks(4);
  sim.room().apply({Teleport{client.player(), {0, 0, 1}}, ReportHit{1, 2, "Body"}, Spawn{}});
  sim.run_ticks(4);
  sim.room().apply({Remove{1}});
  sim.run_ticks(2);
  return static_cast<char>(manner) + joined(client.link->sent);
}

Inputs snapshot_seeds() {
  Inputs inputs;
  for (unsigned manner = 0; manner < kManners; ++manner) inputs.push_back(stream_for(manner));
  return inputs;
}

}  // namespace

const Target kSnapshot{"snapshot", run_snapshot, snapshot_seeds};

}  // namespace footfall::fuzz
