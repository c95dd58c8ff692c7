#include "server/backend/command_batch.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "server/backend/refusal.h"
#include "server/world/room.h"
#include "shared/asset/find_states.h"

namespace footfall {
namespace {

/// What a Play or a CrossFade names.
struct Destination {
  std::string_view state;
  std::string_view layer;
};

bool is_in_first_layer(const Controller& controller, const Destination& destination) {
  if (destination.layer.empty()) {
    const std::vector<StateRef> found = find_states(controller, destination.state);
    return !found.empty() && found.front().layer == 0;
  }
  const Index layer = index_by_name(controller.layers, destination.layer);
  if (layer == kNone) return false;
  return (controller.layers[layer].sync ? controller.layers[layer].sync->source : layer) == 0;
}

/// Is shown a batch's commands in order. It leaves an unknown entity or name for the room to refuse.
class SlipFinder {
 public:
  explicit SlipFinder(const Room& room) : room_(room) {}

  void check(const Command& any) {
    if (const auto* spawn = std::get_if<command::Spawn>(&any)) {
      spawned_ = spawn;
      destinations_.erase(kJustSpawned);
    } else if (const auto* play = std::get_if<command::Play>(&any)) {
      destinations_[play->entity].push_back({play->state, play->layer});
    } else if (const auto* fade = std::get_if<command::CrossFade>(&any)) {
      destinations_[fade->entity].push_back({fade->state, fade->layer});
    } else if (const auto* match = std::get_if<command::MatchTarget>(&any)) {
      check_match(match->entity);
    }
  }

  void check_trigger(const command::SetParameter& set) const {
    const Controller* controller = controller_of(set.entity);
    const Index index = controller != nullptr ? index_by_name(controller->parameters, set.name) : kNone;
    if (index == kNone || controller->parameters[index].type == ParameterType::kTrigger) return;
    throw Error(fmt::format("set trigger: parameter '{}' is no trigger; use set_parameter", set.name));
  }

 private:
  void check_match(EntityId entity) {
    const Controller* controller = controller_of(entity);
    for (const Destination& destination : std::exchange(destinations_[entity], {})) {
      if (controller == nullptr || !is_in_first_layer(*controller, destination)) continue;
      throw Refusal(StatusCode::kFailedPrecondition,
                    fmt::format("match target: the change to '{}' comes in the next tick, and would end the "
                                "match; send it in a later batch, once that state is playing",
                                destination.state));
    }
  }

  [[nodiscard]] const Controller* controller_of(EntityId entity) const {
    if (entity != kJustSpawned) return room_.has(entity) ? &room_.character_of(entity).controller : nullptr;
    if (spawned_ == nullptr) return nullptr;
    for (const auto& served : room_.settings().characters) {
      if (spawned_->character.empty() || spawned_->character == served->schema.name) {
        return &served->archetype.character().controller;
      }
    }
    return nullptr;
  }

  const Room& room_;
  const command::Spawn* spawned_ = nullptr;  ///< The latest.
  std::map<EntityId, std::vector<Destination>> destinations_;
};

}  // namespace

Applied CommandBatch::apply_to(Room& room) const {
  SlipFinder finder(room);
  for (std::size_t i = 0; i < commands.size(); ++i) {
    within("commands", static_cast<int>(i), [&] {
      finder.check(commands[i]);
      if (std::ranges::binary_search(triggers, i)) {
        finder.check_trigger(std::get<command::SetParameter>(commands[i]));
      }
    });
  }
  Applied applied = room.apply(commands, on_missing);
  require(applied.status);
  return applied;
}

}  // namespace footfall
