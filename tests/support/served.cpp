#include "tests/support/served.h"

#include "tests/support/corpus.h"
#include "tests/support/temp_folder.h"
#include "tools/import/character/load_character.h"

namespace footfall {
namespace {

constexpr std::string_view kMixamo = R"yaml(
clips:
  Idle: clips/idle.fbx
  Walk: clips/walking.fbx
  Run: clips/running.fbx
  WalkLeft: clips/left strafe walking.fbx
  WalkRight: clips/right strafe walking.fbx
  RunLeft: clips/left strafe.fbx
  RunRight: clips/right strafe.fbx
parameters: { X: float, Y: float }
states:
  Move:
    blend: [X, Y]
    children: { Idle: [0, 0], Walk: [0, 1], Run: [0, 2], WalkLeft: [-1, 0], WalkRight: [1, 0], RunLeft: [-2, 0], RunRight: [2, 0] }
controls:
  - X: "damp(X, move.x * (held(run) ? 2 : 1), 0.1)"
    Y: "damp(Y, move.y * (held(run) ? 2 : 1), 0.1)"
  - { when: length(move) > 0.05, face: look, rate: 360 }
)yaml";

}  // namespace

RoomSettings room_of(const std::string& character) {
  const auto load = [&] { return std::make_shared<ServedCharacter>(load_character(character).character); };
  if (character != "mannequin") return {.characters = {load()}};
  static const auto mannequin = load();  // It takes ten seconds under ThreadSanitizer.
  return {.characters = {mannequin}};
}

RoomSettings room_of_yaml(std::string_view text) {
  const TempFolder folder;
  return room_of(folder.write("hero.yaml", text));
}

RoomSettings mixamo_room() {
  const TempFolder folder;
  std::filesystem::create_directory_symlink(corpus_folder() / "fbx/mixamo-locomotion",
                                            folder.path() / "clips");
  return room_of(folder.write("mixamo.yaml", kMixamo));
}

void RoomLog::watch(RoomSettings& settings) {
  settings.hooks.after_tick = [this](Room& room) { record(room); };
}

void RoomLog::record(const Room& room) {
  const std::lock_guard lock(mutex_);
  AnimatorOutput output;
  for (std::size_t i = 0; i < room.entities().size(); ++i) {
    Entity& entity = room.entities()[i];
    const EntityState& state = entity.state();
    entity.character().archetype.animator().current_recipe(state.animator(), state.root(), output);
    Truth& truth = truths_[{entity.id(), room.now()}] = {state.root(), output.recipe};
    entity.encoder().track().read(truth.sent);
    for (const AnimatorEvent& event : entity.events())
      events_[entity.id()].push_back({room.now(), entity.id(), event});
  }
}

Truth RoomLog::at(EntityId entity, Tick tick) const {
  const std::lock_guard lock(mutex_);
  return truths_.at({entity, tick});
}

std::vector<EntityEvent> RoomLog::events_of(EntityId entity) const {
  const std::lock_guard lock(mutex_);
  const auto found = events_.find(entity);
  return found == events_.end() ? std::vector<EntityEvent>() : found->second;
}

}  // namespace footfall
