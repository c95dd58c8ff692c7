#include "tests/fuzz/exercise.h"

#include "shared/asset/error.h"
#include "tests/fuzz/target.h"
#include "tests/support/random_character.h"
#include "tests/support/simulated_room.h"
#include "tools/import/source/files.h"

namespace footfall::fuzz {
namespace {

constexpr int kTicks = 12;
constexpr int kTickRate = 8;  // Low, so that a few ticks see clips and transitions through.

Input random_input(Random& random) {
  Input input{.move = {random.between(-0.7, 0.7), random.between(-0.7, 0.7)},
              .look = static_cast<float>(random.between(-180.0, 180.0)),
              .buttons = static_cast<std::uint32_t>(random.next() & random.next())};
  input.axes.fill(static_cast<float>(random.between(-1.0, 1.0)));
  return input;
}

void pose_all(ClientSession& session) {
  EntityView view;
  const bool can_pose = session.options().pose == PoseMode::kJoints ||
                        (session.options().pose == PoseMode::kRecipe && session.assets() != nullptr);
  for (const EntityId id : session.world().drawn_entities()) {
    if (session.sample(id, view) && can_pose) static_cast<void>(session.pose(id, view));
  }
}

}  // namespace

std::string fixture(const std::string& name) {
  return read_file(std::filesystem::path(FOOTFALL_VERSIONS) / "1" / name);
}

RoomSettings hero_room() {
  static const RoomSettings kRoom = room_of_yaml(fixture("hero.yaml"));
  return kRoom;
}

void exercise(Character character, const Level& level) {
  const auto served = std::make_shared<ServedCharacter>(std::move(character));
  SimulatedRoom sim({.characters = {served},
                     .level = level,
                     .push_apart = true,
                     .tick_rate = kTickRate,
                     .spawn_spacing = 0.5,
                     .keep_events = true});
  const LinkSettings link{.round_trip = 0.0, .frame_rate = kTickRate};
  SimulatedClient& player = sim.join({.predict = true}, link);
  SimulatedClient& watcher = sim.join({.pose = PoseMode::kJoints}, link);
  Random random(1);
  for (int tick = 0; tick < kTicks; ++tick) {
    for (const SimulatedClient* client : {&player, &watcher}) {
      require(!client->session->ended(), "a client cannot follow a character that was loaded");
      client->hold(random_input(random));
      pose_all(*client->session);
    }
    command_at_random(random, served->archetype.character(), served->archetype.animator(),
                      sim.entity(watcher.player()).state().animator());
    sim.run_ticks(1);
  }
  const glm::dvec3 place = sim.room().root_of(player.player()).position;
  const Viewpoint view{static_cast<double>(sim.room().now()) - 0.5};
  static_cast<void>(sim.room().read(watcher.player()));
  static_cast<void>(sim.room().joints(watcher.player(), view.tick));
  static_cast<void>(sim.room().cast_ray(view, {place + glm::dvec3(0.0, 1.0, -2.0)}));
  static_cast<void>(sim.room().overlap(view, place, place, 3.0));
}

void draw_frame(ClientSession& session, double now) {
  session.advance(now);
  if (!session.joined()) return;
  pose_all(session);
  std::string said;
  for (const GameEvent& event : session.events()) {
    said = event.payload() != nullptr ? event.payload()->name : event.name();
    for (const std::string& behaviour : event.behaviours()) said = behaviour;
  }
  for (const SeenHit& hit : session.hits()) said = hit.limb().name;
  if (session.ended()) return;
  for (const EntityId id : session.own_entities()) session.send_input(id, {.move = {0.0f, 1.0f}});
  while (session.take_outgoing(said)) {
  }
}

bool is_taken(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace footfall::fuzz
