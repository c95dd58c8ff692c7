#include "client/load/character_census.h"

#include <algorithm>

#include "shared/asset/find_states.h"

namespace footfall::load {
namespace {

/// For each motion, whether all its clips play once. Children come before their trees.
std::vector<bool> motions_that_end(const Character& character) {
  std::vector<bool> ends;
  const auto child_ends = [&](const BlendChild& child) {
    return child.motion != kNone && ends[child.motion];
  };
  for (const Motion& motion : character.controller.motions) {
    ends.push_back(motion.kind == MotionKind::kClip
                       ? motion.clip != kNone && !character.clips[motion.clip].loop
                       : std::ranges::all_of(motion.children, child_ends));
  }
  return ends;
}

}  // namespace

CharacterCensus::CharacterCensus(const Character& character)
    : name(character.name),
      buttons(character.controls.buttons),
      repertoire(learn_repertoire(character.controls)) {
  const std::vector<bool> motion_ends = motions_that_end(character);
  for (const Layer& layer : character.controller.layers) {
    LayerCount& counts = layers.emplace_back(LayerCount{layer.name});
    for (const State& state : layer.states) {
      const bool rests = counts.states.size() == layer.machines.front().default_state;
      const bool ends = state.motion != kNone && motion_ends[state.motion] && state.time_parameter == kNone;
      const StateRef place{static_cast<Index>(layers.size() - 1), static_cast<Index>(counts.states.size())};
      counts.states.push_back(
          {path_of(character.controller, place).substr(layer.name.size() + 1), ends && !rests});
    }
  }
}

void CharacterCensus::count(std::span<const LayerStatus> statuses) {
  ++sightings;
  for (std::size_t layer = 0; layer < std::min(layers.size(), statuses.size()); ++layer) {
    std::vector<StateCount>& states = layers[layer].states;
    const LayerStatus& status = statuses[layer];
    if (status.state < states.size()) ++states[status.state].sightings;
    if (status.next < states.size() && status.next != status.state) ++states[status.next].sightings;
  }
}

std::size_t CharacterCensus::state_count() const {
  std::size_t count = 0;
  for (const LayerCount& layer : layers) count += layer.states.size();
  return count;
}

std::size_t CharacterCensus::visited_count() const {
  std::size_t count = 0;
  for (const LayerCount& layer : layers) {
    for (const StateCount& state : layer.states) count += state.sightings > 0 ? 1U : 0U;
  }
  return count;
}

std::vector<std::string> CharacterCensus::button_names(std::uint32_t bits) const {
  std::vector<std::string> names;
  for (std::size_t button = 0; button < buttons.size(); ++button) {
    if ((bits >> button & 1U) != 0) names.push_back(buttons[button]);
  }
  return names;
}

}  // namespace footfall::load
