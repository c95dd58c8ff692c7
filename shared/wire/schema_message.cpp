#include "shared/wire/schema_message.h"

#include <algorithm>
#include <utility>

#include "shared/asset/limits.h"
#include "shared/wire/field_check.h"
#include "shared/wire/plain.h"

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

void write_layer(const Schema::LayerInfo& layer, v1::CharacterInfo::Layer& message) {
  message.set_name(layer.name);
  message.mutable_states()->Assign(layer.states.begin(), layer.states.end());
  for (std::uint32_t state = 0; state < layer.behaviours.size(); ++state) {
    for (const std::string& name : layer.behaviours[state]) {
      v1::CharacterInfo::Behaviour& added = *message.add_behaviours();
      added.set_state(state);
      added.set_name(name);
    }
  }
}

Schema::LayerInfo read_layer(const v1::CharacterInfo::Layer& message, FieldCheck& check) {
  Schema::LayerInfo layer{message.name(), {message.states().begin(), message.states().end()}};
  layer.behaviours.resize(layer.states.size());
  for (const v1::CharacterInfo::Behaviour& behaviour : message.behaviours()) {
    const Index state = check.index(behaviour.state(), layer.states.size());
    if (check.ok()) layer.behaviours[state].push_back(behaviour.name());
  }
  return layer;
}

void write_attachment(const Schema::AttachmentInfo& attachment, v1::CharacterInfo::Attachment& message) {
  message.set_name(attachment.name);
  message.set_parameter(attachment.parameter);
  for (const Schema::Socket& socket : attachment.sockets) {
    v1::CharacterInfo::Socket& added = *message.add_sockets();
    added.set_name(socket.name);
    added.set_joint(socket.joint);
  }
}

Schema::AttachmentInfo read_attachment(const v1::CharacterInfo::Attachment& message, const Schema& schema,
                                       FieldCheck& check) {
  Schema::AttachmentInfo attachment{message.name(),
                                    check.index(message.parameter(), schema.parameters.size())};
  for (const v1::CharacterInfo::Socket& socket : message.sockets()) {
    attachment.sockets.push_back({socket.name(), check.index(socket.joint(), schema.joint_count)});
  }
  return attachment;
}

void write_hitbox(const Hitbox& hitbox, v1::CharacterInfo::Hitbox& message) {
  message.set_name(hitbox.name);
  message.set_joint(hitbox.joint);
  write_plain(hitbox.from, *message.mutable_from());
  write_plain(hitbox.to, *message.mutable_to());
  message.set_radius(hitbox.radius);
}

Hitbox read_hitbox(const v1::CharacterInfo::Hitbox& message, const Schema& schema, FieldCheck& check) {
  check.require(message.radius() >= 0.0f);
  return {message.name(), check.index(message.joint(), schema.joint_count), check.bounded(message.from()),
          check.bounded(message.to()), check.bounded(message.radius())};
}

void read_skeleton(const v1::CharacterInfo& message, Schema& schema, FieldCheck& check) {
  check.require(message.skeleton().empty() || std::cmp_equal(message.skeleton_size(), schema.joint_count));
  for (const v1::CharacterInfo::Joint& joint : message.skeleton()) {
    const Index parent = check.optional_index(joint.has_parent(), joint.parent(), schema.skeleton.size());
    schema.skeleton.push_back({joint.name(),
                               parent,
                               {check.bounded(joint.translation()), check.rotation(joint.rotation()),
                                check.bounded(joint.scale())}});
  }
  if (!check.ok()) return;
  schema.joint_grids = joint_grids(schema.skeleton);
  auto joint = message.skeleton().begin();
  for (JointGrid& grid : schema.joint_grids) {
    grid.rotation_steps = (joint++)->rotation_steps();
    check.require(grid.rotation_steps > 0 && grid.rotation_steps <= JointGrid::kMaxRotationSteps);
    check.bounded(grid.rest_scale);
  }
}

bool within_limits(const Schema& schema) {
  const auto [phase_bits, weight_bits] = schema.precision;
  return schema.buttons.size() <= kMaxButtons && schema.parameters.size() <= kMaxParameters &&
         schema.curves.size() <= kMaxCurves && schema.layers.size() <= kMaxLayers &&
         schema.clips.size() <= kMaxClips && schema.ik_chains.size() <= kMaxIkChains &&
         schema.axes.size() <= kMaxAxes && schema.attachments.size() <= kMaxAttachments &&
         schema.hitboxes.size() <= kMaxHitboxes && schema.joint_count <= kMaxJoints && phase_bits <= 22 &&
         weight_bits <= 16 &&
         std::all_of(schema.layers.begin(), schema.layers.end(),
                     [](const Schema::LayerInfo& layer) { return layer.states.size() <= kMaxStates; });
}

}  // namespace

void write_schema(const Schema& schema, v1::CharacterInfo& message) {
  message.set_name(schema.name);
  message.set_bundle_hash(schema.bundle_hash);
  message.mutable_buttons()->Assign(schema.buttons.begin(), schema.buttons.end());
  for (std::size_t i = 0; i < schema.parameters.size(); ++i) {
    v1::CharacterInfo::Parameter& added = *message.add_parameters();
    added.set_name(schema.parameters[i].name);
    added.set_type(static_cast<v1::CharacterInfo::ParameterType>(schema.parameters[i].type));
    added.set_controlled(i < schema.controlled.size() && schema.controlled[i]);
  }
  message.mutable_curves()->Assign(schema.curves.begin(), schema.curves.end());
  for (const Schema::LayerInfo& layer : schema.layers) write_layer(layer, *message.add_layers());
  for (const Schema::ClipInfo& clip : schema.clips) write_clip(clip, *message.add_clips());
  message.mutable_ik_chains()->Assign(schema.ik_chains.begin(), schema.ik_chains.end());
  message.set_joint_count(static_cast<std::uint32_t>(schema.joint_count));
  message.set_phase_bits(schema.precision.phase_bits);
  message.set_weight_bits(schema.precision.weight_bits);
  message.mutable_axes()->Assign(schema.axes.begin(), schema.axes.end());
  for (const Schema::AttachmentInfo& attachment : schema.attachments) {
    write_attachment(attachment, *message.add_attachments());
  }
  for (const Hitbox& hitbox : schema.hitboxes) write_hitbox(hitbox, *message.add_hitboxes());
}

void write_skeleton(const Schema& schema, v1::CharacterInfo& message) {
  for (std::size_t i = 0; i < schema.skeleton.size(); ++i) {
    const auto& [name, parent, rest] = schema.skeleton[i];
    v1::CharacterInfo::Joint& added = *message.add_skeleton();
    added.set_name(name);
    if (parent != kNone) added.set_parent(parent);
    write_plain(rest.translation, *added.mutable_translation());
    write_plain(rest.rotation, *added.mutable_rotation());
    write_plain(rest.scale, *added.mutable_scale());
    added.set_rotation_steps(schema.joint_grids[i].rotation_steps);
  }
}

bool read_schema(const v1::CharacterInfo& message, Schema& schema) {
  schema = {.name = message.name(),
            .bundle_hash = message.bundle_hash(),
            .buttons = {message.buttons().begin(), message.buttons().end()},
            .curves = {message.curves().begin(), message.curves().end()},
            .ik_chains = {message.ik_chains().begin(), message.ik_chains().end()},
            .joint_count = message.joint_count(),
            .precision = {message.phase_bits(), message.weight_bits()},
            .axes = {message.axes().begin(), message.axes().end()}};
  FieldCheck check;
  for (const v1::CharacterInfo::Parameter& parameter : message.parameters()) {
    if (!v1::CharacterInfo::ParameterType_IsValid(parameter.type())) return false;
    schema.parameters.push_back({parameter.name(), static_cast<ParameterType>(parameter.type())});
    schema.controlled.push_back(parameter.controlled());
  }
  for (const v1::CharacterInfo::Layer& layer : message.layers()) {
    schema.layers.push_back(read_layer(layer, check));
  }
  for (const v1::CharacterInfo::Clip& clip : message.clips()) schema.clips.push_back(read_clip(clip));
  for (const v1::CharacterInfo::Attachment& attachment : message.attachments()) {
    schema.attachments.push_back(read_attachment(attachment, schema, check));
  }
  for (const v1::CharacterInfo::Hitbox& hitbox : message.hitboxes()) {
    schema.hitboxes.push_back(read_hitbox(hitbox, schema, check));
  }
  read_skeleton(message, schema, check);
  return check.ok() && within_limits(schema);
}

}  // namespace footfall
