#include "shared/wire/schema_message.h"

#include <algorithm>

#include "shared/asset/limits.h"

namespace footfall {
namespace {

void write_clip(const Schema::ClipInfo& clip, v1::CharacterInfo::Clip& message) {
  message.set_name(clip.name);
  message.set_loop(clip.loop);
  for (const ClipEvent& event : clip.events) {
    v1::CharacterInfo::ClipEvent& added = *message.add_events();
    added.set_name(event.name);
    added.set_float_value(event.float_value);
    added.set_int_value(event.int_value);
    added.set_string_value(event.string_value);
    added.set_object_name(event.object_name);
  }
}

Schema::ClipInfo read_clip(const v1::CharacterInfo::Clip& message) {
  Schema::ClipInfo clip{message.name(), message.loop()};
  for (const v1::CharacterInfo::ClipEvent& event : message.events()) {
    clip.events.push_back({.name = event.name(),
                           .float_value = event.float_value(),
                           .int_value = event.int_value(),
                           .string_value = event.string_value(),
                           .object_name = event.object_name()});
  }
  return clip;
}

bool within_limits(const Schema& schema) {
  const auto [phase_bits, weight_bits] = schema.precision;
  return schema.buttons.size() <= kMaxButtons && schema.parameters.size() <= kMaxParameters &&
         schema.curves.size() <= kMaxCurves && schema.layers.size() <= kMaxLayers &&
         schema.clips.size() <= kMaxClips && schema.ik_chains.size() <= kMaxIkChains &&
         schema.joint_count <= kMaxJoints && phase_bits <= 22 && weight_bits <= 16 &&
         std::all_of(schema.layers.begin(), schema.layers.end(),
                     [](const Schema::LayerInfo& layer) { return layer.states.size() <= kMaxStates; });
}

}  // namespace

void write_schema(const Schema& schema, v1::CharacterInfo& message) {
  message.set_name(schema.name);
  message.set_bundle_hash(schema.bundle_hash);
  message.mutable_buttons()->Assign(schema.buttons.begin(), schema.buttons.end());
  for (const Parameter& parameter : schema.parameters) {
    v1::CharacterInfo::Parameter& added = *message.add_parameters();
    added.set_name(parameter.name);
    added.set_type(static_cast<v1::CharacterInfo::ParameterType>(parameter.type));
  }
  message.mutable_curves()->Assign(schema.curves.begin(), schema.curves.end());
  for (const Schema::LayerInfo& layer : schema.layers) {
    v1::CharacterInfo::Layer& added = *message.add_layers();
    added.set_name(layer.name);
    added.mutable_states()->Assign(layer.states.begin(), layer.states.end());
  }
  for (const Schema::ClipInfo& clip : schema.clips) write_clip(clip, *message.add_clips());
  message.mutable_ik_chains()->Assign(schema.ik_chains.begin(), schema.ik_chains.end());
  message.set_joint_count(static_cast<std::uint32_t>(schema.joint_count));
  message.set_phase_bits(schema.precision.phase_bits);
  message.set_weight_bits(schema.precision.weight_bits);
}

bool read_schema(const v1::CharacterInfo& message, Schema& schema) {
  schema = {.name = message.name(),
            .bundle_hash = message.bundle_hash(),
            .buttons = {message.buttons().begin(), message.buttons().end()},
            .curves = {message.curves().begin(), message.curves().end()},
            .ik_chains = {message.ik_chains().begin(), message.ik_chains().end()},
            .joint_count = message.joint_count(),
            .precision = {message.phase_bits(), message.weight_bits()}};
  for (const v1::CharacterInfo::Parameter& parameter : message.parameters()) {
    if (!v1::CharacterInfo::ParameterType_IsValid(parameter.type())) return false;
    schema.parameters.push_back({parameter.name(), static_cast<ParameterType>(parameter.type())});
  }
  for (const v1::CharacterInfo::Layer& layer : message.layers()) {
    schema.layers.push_back({layer.name(), {layer.states().begin(), layer.states().end()}});
  }
  for (const v1::CharacterInfo::Clip& clip : message.clips()) schema.clips.push_back(read_clip(clip));
  return within_limits(schema);
}

}  // namespace footfall
