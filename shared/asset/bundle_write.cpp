// Each function unpacks its whole struct, so that a new field does not compile until bundles carry it.

#include <limits>

#include "footfall/v1/bundle.pb.h"
#include "shared/asset/bundle_message.h"
#include "shared/asset/error.h"

namespace footfall::bundle {
namespace {

using Message = v1::Bundle;
using google::protobuf::RepeatedField;

void append(const glm::vec3& vector, RepeatedField<float>& out) {
  for (const float number : {vector.x, vector.y, vector.z}) out.Add(number);
}

void append(const glm::quat& rotation, RepeatedField<float>& out) {
  for (const float number : {rotation.x, rotation.y, rotation.z, rotation.w}) out.Add(number);
}

void append(const CurveKey& key, RepeatedField<float>& out) {
  const auto& [phase, value, in_slope, out_slope, in_weight, out_weight] = key;
  for (const float number : {phase, value, in_slope, out_slope, in_weight, out_weight}) out.Add(number);
}

void append(const RootDelta& key, RepeatedField<double>& out) {
  const auto& [translation, yaw] = key;
  for (const double number : {translation.x, translation.y, translation.z, yaw}) out.Add(number);
}

void write(const Joint& in, Message::Joint& out) {
  const auto& [name, parent, rest] = in;
  out.set_name(name);
  out.set_parent(parent);
  append(rest.translation, *out.mutable_translation());
  append(rest.rotation, *out.mutable_rotation());
  append(rest.scale, *out.mutable_scale());
}

void write(const Curve& in, Message::Curve& out) {
  const auto& [name, rest, parameter] = in;
  out.set_name(name);
  out.set_rest(rest);
  out.set_parameter(parameter);
}

void write(const JointTrack& in, Message::JointTrack& out) {
  const auto& [joint, translations, rotations, scales] = in;
  out.set_joint(joint);
  for (const glm::vec3& key : translations) append(key, *out.mutable_translations());
  for (const glm::quat& key : rotations) append(key, *out.mutable_rotations());
  for (const glm::vec3& key : scales) append(key, *out.mutable_scales());
}

void write(const CurveTrack& in, Message::CurveTrack& out) {
  const auto& [curve, keys] = in;
  out.set_curve(curve);
  for (const CurveKey& key : keys) append(key, *out.mutable_keys());
}

void write(const ClipEvent& in, Message::ClipEvent& out) {
  const auto& [name, phase, float_value, int_value, string_value, object_name] = in;
  out.set_name(name);
  out.set_phase(phase);
  out.set_float_value(float_value);
  out.set_int_value(int_value);
  out.set_string_value(string_value);
  out.set_object_name(object_name);
}

void write(const Clip& in, Message::Clip& out) {
  const auto& [name, seconds, loop, cycle_offset, key_count, tracks, curves, events, root, height_baked,
               mirrored, reference_clip, reference_phase] = in;
  out.set_name(name);
  out.set_seconds(seconds);
  out.set_loop(loop);
  out.set_cycle_offset(cycle_offset);
  out.set_key_count(key_count);
  for (const auto& item : tracks) write(item, *out.add_tracks());
  for (const auto& item : curves) write(item, *out.add_curves());
  for (const auto& item : events) write(item, *out.add_events());
  for (const RootDelta& key : root) append(key, *out.mutable_root());
  out.set_height_baked(height_baked);
  out.set_mirrored(mirrored);
  out.set_reference_clip(reference_clip);
  out.set_reference_phase(reference_phase);
}

void write(const Parameter& in, Message::Parameter& out) {
  const auto& [name, type, initial] = in;
  out.set_name(name);
  out.set_type(static_cast<Message::Parameter::Type>(type));
  out.set_initial(initial);
}

void write(const BlendChild& in, Message::BlendChild& out) {
  const auto& [motion, position, weight_parameter, time_scale, cycle_offset, mirror] = in;
  out.set_motion(motion);
  out.set_x(position.x);
  out.set_y(position.y);
  out.set_weight_parameter(weight_parameter);
  out.set_time_scale(time_scale);
  out.set_cycle_offset(cycle_offset);
  out.set_mirror(mirror);
}

void write(const Motion& in, Message::Motion& out) {
  const auto& [kind, clip, x_parameter, y_parameter, normalise, children] = in;
  out.set_kind(static_cast<Message::Motion::Kind>(kind));
  out.set_clip(clip);
  out.set_x_parameter(x_parameter);
  out.set_y_parameter(y_parameter);
  out.set_normalise(normalise);
  for (const auto& item : children) write(item, *out.add_children());
}

void write(const Condition& in, Message::Condition& out) {
  const auto& [parameter, comparison, threshold] = in;
  out.set_parameter(parameter);
  out.set_comparison(static_cast<Message::Condition::Comparison>(comparison));
  out.set_threshold(threshold);
}

void write(const Route& in, Message::Route& out) {
  const auto& [kind, target, conditions] = in;
  out.set_kind(static_cast<Message::Route::Kind>(kind));
  out.set_target(target);
  for (const auto& item : conditions) write(item, *out.add_conditions());
}

void write(const Transition& in, Message::Transition& out) {
  const auto& [route, exit_time, duration, fixed_duration, offset, interruption, ordered, to_self] = in;
  write(route, *out.mutable_route());
  if (exit_time) out.set_exit_time(*exit_time);
  out.set_duration(duration);
  out.set_fixed_duration(fixed_duration);
  out.set_offset(offset);
  out.set_interruption(static_cast<Message::Transition::Interruption>(interruption));
  out.set_ordered(ordered);
  out.set_to_self(to_self);
}

void write(const State& in, Message::State& out) {
  const auto& [name, tag, machine, motion, speed, cycle_offset, mirror, write_defaults, speed_parameter,
               time_parameter, cycle_offset_parameter, mirror_parameter, transitions, behaviours] = in;
  out.set_name(name);
  out.set_tag(tag);
  out.set_machine(machine);
  out.set_motion(motion);
  out.set_speed(speed);
  out.set_cycle_offset(cycle_offset);
  out.set_mirror(mirror);
  out.set_write_defaults(write_defaults);
  out.set_speed_parameter(speed_parameter);
  out.set_time_parameter(time_parameter);
  out.set_cycle_offset_parameter(cycle_offset_parameter);
  out.set_mirror_parameter(mirror_parameter);
  for (const auto& item : transitions) write(item, *out.add_transitions());
  out.mutable_behaviours()->Add(behaviours.begin(), behaviours.end());
}

void write(const Machine& in, Message::Machine& out) {
  const auto& [name, parent, default_state, entries, exits] = in;
  out.set_name(name);
  out.set_parent(parent);
  out.set_default_state(default_state);
  for (const auto& item : entries) write(item, *out.add_entries());
  for (const auto& item : exits) write(item, *out.add_exits());
}

void write(const Mask& in, Message::Mask& out) {
  const auto& [joints, root_motion] = in;
  out.mutable_joints()->Add(joints.begin(), joints.end());
  out.set_root_motion(root_motion);
}

void write(const LayerSync& in, Message::LayerSync& out) {
  const auto& [source, timing, motions, behaviours] = in;
  out.set_source(source);
  out.set_timing(timing);
  out.mutable_motions()->Add(motions.begin(), motions.end());
  for (const auto& names : behaviours) out.add_behaviours()->mutable_names()->Add(names.begin(), names.end());
}

void write(const Layer& in, Message::Layer& out) {
  const auto& [name, blend, weight, mask, sync, machines, states, any_state] = in;
  out.set_name(name);
  out.set_blend(static_cast<Message::Layer::Blend>(blend));
  out.set_weight(weight);
  if (mask) write(*mask, *out.mutable_mask());
  if (sync) write(*sync, *out.mutable_sync());
  for (const auto& item : machines) write(item, *out.add_machines());
  for (const auto& item : states) write(item, *out.add_states());
  for (const auto& item : any_state) write(item, *out.add_any_state());
}

void write(const ClipOverride& in, Message::ClipOverride& out) {
  const auto& [name, clips] = in;
  out.set_name(name);
  out.mutable_clips()->Add(clips.begin(), clips.end());
}

void write(const Controller& in, Message::Controller& out) {
  const auto& [parameters, motions, layers, overrides, initial_override] = in;
  for (const auto& item : parameters) write(item, *out.add_parameters());
  for (const auto& item : motions) write(item, *out.add_motions());
  for (const auto& item : layers) write(item, *out.add_layers());
  for (const auto& item : overrides) write(item, *out.add_overrides());
  out.set_initial_override(initial_override);
}

void write(const IkWeight& in, Message::IkWeight& out) {
  const auto& [constant, parameter, curve] = in;
  out.set_constant(constant);
  out.set_parameter(parameter);
  out.set_curve(curve);
}

void write(const IkTarget& in, Message::IkTarget& out) {
  const auto& [space, position, rotation, hint] = in;
  out.set_space(space);
  append(position, *out.mutable_position());
  append(rotation, *out.mutable_rotation());
  append(hint, *out.mutable_hint());
}

void write(const IkChain& in, Message::IkChain& out) {
  const auto& [name, upper, middle, tip, target, position_weight, rotation_weight, hint_weight] = in;
  out.set_name(name);
  out.set_upper(upper);
  out.set_middle(middle);
  out.set_tip(tip);
  write(target, *out.mutable_target());
  write(position_weight, *out.mutable_position_weight());
  write(rotation_weight, *out.mutable_rotation_weight());
  write(hint_weight, *out.mutable_hint_weight());
}

void write(const Leg& in, Message::Leg& out) {
  const auto& [hip, knee, ankle] = in;
  out.set_hip(hip);
  out.set_knee(knee);
  out.set_ankle(ankle);
}

void write(const FootIk& in, Message::FootIk& out) {
  const auto& [hips, legs, reach] = in;
  out.set_hips(hips);
  for (const auto& item : legs) write(item, *out.add_legs());
  out.set_reach(reach);
}

void write(const Capsule& in, Message::Capsule& out) {
  const auto& [radius, height, step_height, slope_limit] = in;
  out.set_radius(radius);
  out.set_height(height);
  out.set_step_height(step_height);
  out.set_slope_limit(slope_limit);
}

void write(const Hitbox& in, Message::Hitbox& out) {
  const auto& [name, joint, from, to, radius] = in;
  out.set_name(name);
  out.set_joint(joint);
  append(from, *out.mutable_from());
  append(to, *out.mutable_to());
  out.set_radius(radius);
}

void write(const StateWindow& in, Message::StateWindow& out) {
  const auto& [layer, state, from, to] = in;
  out.set_layer(layer);
  out.set_state(state);
  out.set_from(from);
  out.set_to(to);
}

void write(const ClipWindow& in, Message::ClipWindow& out) {
  const auto& [clip, from, to] = in;
  out.set_clip(clip);
  out.set_from(from);
  out.set_to(to);
}

void write(const HitTriggers& in, Message::HitTriggers& out) {
  const auto& [attacker, victim] = in;
  out.set_attacker(attacker);
  out.set_victim(victim);
}

void write(const Weapon& in, Message::Weapon& out) {
  const auto& [shape, states, clips, curve, threshold, on_hit, on_block] = in;
  write(shape, *out.mutable_shape());
  for (const auto& item : states) write(item, *out.add_states());
  for (const auto& item : clips) write(item, *out.add_clips());
  out.set_curve(curve);
  out.set_threshold(threshold);
  write(on_hit, *out.mutable_on_hit());
  write(on_block, *out.mutable_on_block());
}

void write(const Guard& in, Message::Guard& out) {
  const auto& [tag, kind, arc] = in;
  out.set_tag(tag);
  out.set_kind(static_cast<Message::Guard::Kind>(kind));
  out.set_arc(arc);
}

void write(const ClipEventId& in, Message::ClipEventId& out) {
  const auto& [clip, event] = in;
  out.set_clip(clip);
  out.set_event(event);
}

void write(const AttachmentMove& in, Message::AttachmentMove& out) {
  const auto& [event, socket] = in;
  write(event, *out.mutable_event());
  out.set_socket(socket);
}

void write(const Attachment& in, Message::Attachment& out) {
  const auto& [name, parameter, sockets, moves] = in;
  out.set_name(name);
  out.set_parameter(parameter);
  out.mutable_sockets()->Add(sockets.begin(), sockets.end());
  for (const auto& item : moves) write(item, *out.add_moves());
}

void write(const Instruction& in, Message::Instruction& out) {
  const auto& [op, operand, constant] = in;
  out.set_op(static_cast<std::uint32_t>(op));
  out.set_operand(operand);
  out.set_constant(constant);
}

void write(const Rule& in, Message::Rule& out) {
  const auto& [code] = in;
  for (const auto& item : code) write(item, *out.add_code());
}

void write(const Variable& in, Message::Variable& out) {
  const auto& [name, type, initial] = in;
  out.set_name(name);
  out.set_type(static_cast<Message::Variable::Type>(type));
  out.set_x(initial.x);
  out.set_y(initial.y);
}

void write(const StateSet& in, Message::StateSet& out) {
  const auto& [layer, states] = in;
  out.set_layer(layer);
  out.mutable_states()->Add(states.begin(), states.end());
}

void write(const EventFlag& in, Message::EventFlag& out) {
  const auto& [variable, events] = in;
  out.set_variable(variable);
  for (const auto& item : events) write(item, *out.add_events());
}

void write(const Controls& in, Message::Controls& out) {
  const auto& [buttons, variables, state_sets, rules, axes, event_flags] = in;
  out.mutable_buttons()->Add(buttons.begin(), buttons.end());
  for (const auto& item : variables) write(item, *out.add_variables());
  for (const auto& item : state_sets) write(item, *out.add_state_sets());
  for (const auto& item : rules) write(item, *out.add_rules());
  out.mutable_axes()->Add(axes.begin(), axes.end());
  for (const auto& item : event_flags) write(item, *out.add_event_flags());
}

void write(const Character& in, Message& out) {
  const auto& [name, skeleton, curves, clips, controller, ik_chains, controls, root_motion, precision,
               capsule, foot_ik, hitboxes, attachments, weapons, guards] = in;
  out.set_name(name);
  for (const auto& item : skeleton) write(item, *out.add_skeleton());
  for (const auto& item : curves) write(item, *out.add_curves());
  for (const auto& item : clips) write(item, *out.add_clips());
  write(controller, *out.mutable_controller());
  for (const auto& item : ik_chains) write(item, *out.add_ik_chains());
  write(controls, *out.mutable_controls());
  out.set_root_motion(static_cast<Message::RootMotionMode>(root_motion));
  out.set_phase_bits(precision.phase_bits);
  out.set_weight_bits(precision.weight_bits);
  write(capsule, *out.mutable_capsule());
  write(foot_ik, *out.mutable_foot_ik());
  for (const auto& item : hitboxes) write(item, *out.add_hitboxes());
  for (const auto& item : attachments) write(item, *out.add_attachments());
  for (const auto& item : weapons) write(item, *out.add_weapons());
  for (const auto& item : guards) write(item, *out.add_guards());
}

}  // namespace

std::string write_message(const Character& character) {
  Message message;
  write(character, message);
  if (message.ByteSizeLong() > std::size_t{std::numeric_limits<int>::max()}) {
    throw Error("the character is over 2 GiB, which a bundle cannot hold; lower its clips' sample rates");
  }
  return message.SerializeAsString();  // With no maps, fields are written in the order of their numbers.
}

}  // namespace footfall::bundle
