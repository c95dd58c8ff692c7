#include "shared/wire/schema.h"

#include <algorithm>
#include <array>

#include "shared/asset/error.h"
#include "shared/asset/op.h"
#include "shared/asset/suggest.h"

namespace footfall {
namespace {

std::size_t position_of(const Schema& schema, std::string_view kind, std::string_view name,
                        std::span<const std::string> names) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw Error(schema.name + ": " + unknown_name(kind, name, names));
  return static_cast<std::size_t>(found - names.begin());
}

Schema::LayerInfo layer_info(const Controller& controller, std::size_t layer) {
  Schema::LayerInfo info{controller.layers[layer].name, names_of(controller.graph_of(layer).states)};
  for (std::size_t state = 0; state < info.states.size(); ++state) {
    const std::span behaviours = controller.behaviours_of(layer, state);
    info.behaviours.emplace_back(behaviours.begin(), behaviours.end());
  }
  return info;
}

Schema::AttachmentInfo attachment_info(const Attachment& attachment, const Skeleton& skeleton) {
  Schema::AttachmentInfo info{attachment.name, attachment.parameter};
  for (const Index joint : attachment.sockets) info.sockets.push_back({skeleton[joint].name, joint});
  return info;
}

std::vector<bool> controlled_parameters(const Character& character) {
  std::vector<bool> controlled(character.controller.parameters.size());
  for (const Rule& rule : character.controls.rules) {
    for (const Instruction& instruction : rule.code) {
      if (instruction.op == Op::kSetParameter) controlled[instruction.operand] = true;
    }
  }
  return controlled;
}

}  // namespace

bool Schema::holds(const AnimatorEvent& event) const {
  if (event.layer >= layers.size()) return false;
  if (event.kind != EventKind::kClip) return event.subject < layers[event.layer].states.size();
  return event.subject < clips.size() && event.event < clips[event.subject].events.size();
}

const std::string& Schema::name_of(const AnimatorEvent& event) const {
  return event.kind == EventKind::kClip ? clips[event.subject].events[event.event].name
                                        : layers[event.layer].states[event.subject];
}

std::span<const std::string> Schema::behaviours_of(const AnimatorEvent& event) const {
  if (event.kind == EventKind::kClip) return {};
  return layers[event.layer].behaviours[event.subject];
}

std::uint32_t Schema::button(std::string_view button_name) const {
  return std::uint32_t{1} << position_of(*this, "button", button_name, buttons);
}

std::size_t Schema::axis(std::string_view axis_name) const {
  return position_of(*this, "axis", axis_name, axes);
}

const Schema::Socket* Schema::socket_of(std::string_view attachment, std::span<const double> values) const {
  const Index index = index_by_name(attachments, attachment);
  if (index == kNone)
    throw Error(name + ": " + unknown_name("attachment", attachment, names_of(attachments)));
  const std::vector<Socket>& sockets = attachments[index].sockets;
  const double value = values[attachments[index].parameter];
  const bool is_socket = value >= 0.0 && value < static_cast<double>(sockets.size());
  return is_socket ? &sockets[static_cast<std::size_t>(value)] : nullptr;
}

Schema schema_of(const Character& character, BundleHash bundle_hash) {
  Schema schema{.name = character.name,
                .bundle_hash = bundle_hash,
                .buttons = character.controls.buttons,
                .parameters = character.controller.parameters,
                .curves = names_of(character.curves),
                .ik_chains = names_of(character.ik_chains),
                .joint_count = character.skeleton.size(),
                .precision = character.precision,
                .axes = character.controls.axes,
                .skeleton = character.skeleton,
                .joint_grids = joint_grids(character.skeleton),
                .hitboxes = character.hitboxes,
                .controlled = controlled_parameters(character)};
  const Controller& controller = character.controller;
  for (std::size_t layer = 0; layer < controller.layers.size(); ++layer) {
    schema.layers.push_back(layer_info(controller, layer));
  }
  for (const Attachment& attachment : character.attachments) {
    schema.attachments.push_back(attachment_info(attachment, character.skeleton));
  }
  for (const Clip& clip : character.clips) schema.clips.push_back({clip.name, clip.loop, clip.events});
  return schema;
}

// A predicting client looks up what its own step gives in the schema, as well as the other way round.
bool describes(const Schema& schema, const Character& character) {
  const Schema own = schema_of(character, schema.bundle_hash);
  const auto count_states = [](const Schema::LayerInfo& layer) { return layer.states.size(); };
  const auto count_events = [](const Schema::ClipInfo& clip) { return clip.events.size(); };
  const auto count_others = [](const Schema& each) {
    return std::array{each.parameters.size(),  each.curves.size(),   each.ik_chains.size(), each.joint_count,
                      each.attachments.size(), each.hitboxes.size(), each.buttons.size(),   each.axes.size()};
  };
  return std::ranges::equal(schema.layers, own.layers, {}, count_states, count_states) &&
         std::ranges::equal(schema.clips, own.clips, {}, count_events, count_events) &&
         count_others(schema) == count_others(own);
}

}  // namespace footfall
