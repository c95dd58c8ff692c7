#include "shared/wire/schema.h"

#include <algorithm>

#include "shared/asset/error.h"
#include "shared/asset/suggest.h"

namespace footfall {

bool Schema::holds(const AnimatorEvent& event) const {
  if (event.layer >= layers.size()) return false;
  if (event.kind != EventKind::kClip) return event.subject < layers[event.layer].states.size();
  return event.subject < clips.size() && event.event < clips[event.subject].events.size();
}

const std::string& Schema::name_of(const AnimatorEvent& event) const {
  return event.kind == EventKind::kClip ? clips[event.subject].events[event.event].name
                                        : layers[event.layer].states[event.subject];
}

std::uint32_t Schema::button(std::string_view button_name) const {
  const auto found = std::find(buttons.begin(), buttons.end(), button_name);
  if (found == buttons.end()) throw Error(name + ": " + unknown_name("button", button_name, buttons));
  return std::uint32_t{1} << (found - buttons.begin());
}

Schema schema_of(const Character& character, BundleHash bundle_hash) {
  Schema schema{.name = character.name,
                .bundle_hash = bundle_hash,
                .buttons = character.controls.buttons,
                .parameters = character.controller.parameters,
                .curves = names_of(character.curves),
                .ik_chains = names_of(character.ik_chains),
                .joint_count = character.skeleton.size(),
                .precision = character.precision};
  const Controller& controller = character.controller;
  for (std::size_t layer = 0; layer < controller.layers.size(); ++layer) {
    schema.layers.push_back({controller.layers[layer].name, names_of(controller.graph_of(layer).states)});
  }
  for (const Clip& clip : character.clips) schema.clips.push_back({clip.name, clip.loop, clip.events});
  return schema;
}

bool describes(const Schema& schema, const Character& character) {
  return schema.layers.size() == character.controller.layers.size() &&
         schema.clips.size() == character.clips.size() &&
         schema.ik_chains.size() == character.ik_chains.size() &&
         schema.joint_count == character.skeleton.size();
}

}  // namespace footfall
