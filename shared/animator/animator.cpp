// An animator's parameters and settings.

#include "shared/animator/animator.h"

#include <algorithm>
#include <cmath>

#include "shared/animator/frozen.h"
#include "shared/animator/match.h"
#include "shared/animator/tables.h"

namespace footfall {
namespace {

void reset_layer(const anim::LayerTable& table, AnimatorState state) {
  if (!table.graph_state) return;
  table.graph_state.in(state) = {.current = {.state = table.graph->machines[0].default_state, .fresh = true}};
  if (table.memo) table.memo.in(state) = {};
  if (table.request) table.request.in(state) = {};
  anim::thaw(table, state);
  std::ranges::fill(table.held.in(state), anim::StoredEntry{});
  std::ranges::fill(table.last_shown.in(state), anim::StoredEntry{});
}

}  // namespace

Animator::Animator(const Character& character) : tables_(std::make_unique<anim::Tables>(character)) {}

Animator::~Animator() = default;

std::size_t Animator::state_size() const {
  return tables_->state_size;
}

void Animator::reset(AnimatorState state) const {
  const anim::Tables& tables = *tables_;
  std::ranges::fill(state.first(tables.state_size), std::byte{0});
  tables.settings.in(state) = {.clip_override = tables.controller.initial_override,
                               .root_motion = tables.character.root_motion};
  std::ranges::transform(
      tables.controller.parameters, tables.parameters.in(state).begin(),
      [](const Parameter& parameter) { return anim::rounded_to(parameter.type, parameter.initial); });
  std::ranges::copy(tables.curve_rests, tables.curves.in(state).begin());
  std::ranges::fill(tables.goals.in(state), anim::GoalState{});
  anim::end_match(tables, state);
  tables.layer_weights.in(state)[0] = 1.0f;
  for (std::size_t layer = 0; layer < tables.layers.size(); ++layer) {
    reset_layer(tables.layers[layer], state);
    set_layer_weight(state, static_cast<Index>(layer), tables.controller.layers[layer].weight);
  }
}

std::span<const double> Animator::parameters(ConstAnimatorState state) const {
  return tables_->parameters.in(state);
}

void Animator::set_parameter(AnimatorState state, Index parameter, double value) const {
  if (parameter >= tables_->parameters.count || tables_->curve_driven[parameter] || !std::isfinite(value))
    return;
  tables_->parameters.in(state)[parameter] =
      anim::rounded_to(tables_->controller.parameters[parameter].type, value);
}

void Animator::damp_parameter(AnimatorState state, Index parameter, double target, double damp_seconds,
                              double seconds) const {
  if (parameter >= tables_->parameters.count || !std::isfinite(damp_seconds + seconds) || seconds < 0.0)
    return;
  if (tables_->controller.parameters[parameter].type != ParameterType::kFloat) return;
  const double value = parameters(state)[parameter];
  set_parameter(
      state, parameter,
      damp_seconds <= 0.0 ? target : value + (target - value) * (seconds / (damp_seconds + seconds)));
}

std::span<const float> Animator::curves(ConstAnimatorState state) const {
  return tables_->curves.in(state);
}

LayerStatus Animator::layer(ConstAnimatorState state, Index layer) const {
  if (layer >= tables_->layers.size() || !tables_->layers[layer].graph_state) return {};
  const anim::GraphState& graph = tables_->layers[layer].graph_state.in(state);
  return {graph.current.state, graph.next.state, graph.current.time, graph.next.time, graph.progress()};
}

double Animator::layer_weight(ConstAnimatorState state, Index layer) const {
  return layer < tables_->layers.size() ? tables_->layer_weights.in(state)[layer] : 0.0;
}

void Animator::set_layer_weight(AnimatorState state, Index layer, double weight) const {
  if (layer == 0 || layer >= tables_->layers.size() || !std::isfinite(weight)) return;
  tables_->layer_weights.in(state)[layer] = weight > 0.0 ? static_cast<float>(std::min(weight, 1.0)) : 0.0f;
}

double Animator::scale(ConstAnimatorState state) const {
  return tables_->settings.in(state).scale;
}

void Animator::set_scale(AnimatorState state, double scale) const {
  if (!std::isfinite(scale) || scale <= 0.0) return;
  tables_->settings.in(state).scale = std::clamp(scale, 1.0 / anim::kMaxFactor, anim::kMaxFactor);
}

double Animator::speed(ConstAnimatorState state) const {
  return tables_->settings.in(state).speed;
}

void Animator::set_speed(AnimatorState state, double speed) const {
  if (!std::isfinite(speed)) return;
  tables_->settings.in(state).speed = speed > 0.0 ? std::min(speed, anim::kMaxFactor) : 0.0;
}

RootMotionMode Animator::root_motion(ConstAnimatorState state) const {
  return tables_->settings.in(state).root_motion;
}

void Animator::set_root_motion(AnimatorState state, RootMotionMode mode) const {
  if (mode > RootMotionMode::kOff) return;
  tables_->settings.in(state).root_motion = mode;
  if (mode == RootMotionMode::kOff) anim::end_match(*tables_, state);
}

Index Animator::clip_override(ConstAnimatorState state) const {
  return tables_->settings.in(state).clip_override;
}

void Animator::set_clip_override(AnimatorState state, Index clip_override) const {
  if (clip_override != kNone && clip_override >= tables_->controller.overrides.size()) return;
  tables_->settings.in(state).clip_override = clip_override;
}

}  // namespace footfall
