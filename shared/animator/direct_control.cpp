// Commands from the game. Each is checked and stored here, and acts in the next update.

#include <algorithm>
#include <cmath>

#include "shared/animator/animator.h"
#include "shared/animator/match.h"
#include "shared/animator/tables.h"

namespace footfall {
namespace {

/// Whether all these numbers, vectors and quaternions are finite.
template <typename... Values>
bool all_finite(const Values&... values) {
  const auto is_finite = []<typename Value>(const Value& value) {
    if constexpr (std::is_floating_point_v<Value>) {
      return std::isfinite(value);
    } else {
      for (int i = 0; i < Value::length(); ++i) {
        if (!std::isfinite(value[i])) return false;
      }
      return true;
    }
  };
  return (is_finite(values) && ...);
}

glm::dvec3 within_reach(const glm::dvec3& point) {
  return glm::clamp(point, -anim::kMaxDistance, anim::kMaxDistance);
}

/// A quaternion of no length becomes the identity.
glm::quat unit(const glm::quat& rotation) {
  return glm::quat(glm::normalize(glm::dquat(rotation)));
}

void submit(const anim::Tables& tables, AnimatorState state, Index layer, const anim::Request& request) {
  if (layer >= tables.layers.size()) return;
  const anim::LayerTable& owner = tables.layers[tables.layers[layer].owner];
  if (request.state >= owner.layer->states.size()) return;
  owner.request.in(state) = request;
  owner.graph_state.in(state).requested = true;
}

}  // namespace

void Animator::play(AnimatorState state, StateId id, std::optional<double> time, TimeUnit unit) const {
  const double offset = time.value_or(0.0);
  if (!all_finite(offset)) return;
  submit(*tables_, state, id.layer,
         {.offset = anim::limited(offset, anim::kMaxTime),
          .state = id.state,
          .unit = unit,
          .restart = time.has_value()});
}

void Animator::cross_fade(AnimatorState state, StateId id, const CrossFade& fade) const {
  if (!all_finite(fade.duration, fade.offset, fade.progress)) return;
  submit(*tables_, state, id.layer,
         {.duration = std::clamp(fade.duration, 0.0, anim::kMaxTime),
          .offset = anim::limited(fade.offset, anim::kMaxTime),
          .progress = static_cast<float>(std::clamp(fade.progress, 0.0, 1.0)),
          .state = id.state,
          .unit = fade.unit,
          .restart = true});
}

bool Animator::match_target(AnimatorState state, const MatchTarget& target) const {
  anim::Settings& settings = tables_->settings.in(state);
  const LayerStatus base = layer(state, 0);
  if (!tables_->match || settings.matching || settings.root_motion == RootMotionMode::kOff) return false;
  if (base.state == kNone || base.next != kNone) return false;
  if (target.joint != kNone && target.joint >= tables_->character.skeleton.size()) return false;
  if (!all_finite(target.position, target.rotation, target.position_weight, target.rotation_weight,
                  target.start, target.end) ||
      target.end < target.start) {
    return false;
  }

  const double start = anim::limited(target.start, anim::kMaxTime);
  const double loops_passed = std::max(std::ceil(base.time - start - anim::kTimeTolerance), 0.0);
  tables_->match.in(state) = {.position = within_reach(target.position),
                              .start = start + loops_passed,
                              .end = anim::limited(target.end, anim::kMaxTime) + loops_passed,
                              .rotation = unit(target.rotation),
                              .position_weight = glm::clamp(target.position_weight, 0.0f, 1.0f),
                              .rotation_weight = std::clamp(target.rotation_weight, 0.0f, 1.0f),
                              .joint = target.joint,
                              .complete_if_interrupted = target.complete_if_interrupted};
  settings.matching = true;
  return true;
}

bool Animator::is_matching(ConstAnimatorState state) const {
  return tables_->settings.in(state).matching;
}

void Animator::cancel_match(AnimatorState state) const {
  anim::end_match(*tables_, state);
}

void Animator::set_goal(AnimatorState state, Index chain, const Goal& goal) const {
  const glm::vec3 weights{goal.position_weight, goal.rotation_weight, goal.hint_weight};
  const bool on_joint = goal.space == GoalSpace::kJoint;
  if (chain >= tables_->goals.count || !all_finite(goal.position, goal.rotation, goal.hint, weights)) return;
  if (on_joint && goal.joint >= tables_->character.skeleton.size()) return;
  tables_->goals.in(state)[chain] = {.position = within_reach(goal.position),
                                     .hint = within_reach(goal.hint),
                                     .rotation = unit(goal.rotation),
                                     .weights = glm::clamp(weights, 0.0f, 1.0f),
                                     .joint = on_joint ? goal.joint : kNone,
                                     .in_world = goal.space == GoalSpace::kWorld};
  tables_->settings.in(state).goals_set |= std::uint64_t{1} << chain;
}

void Animator::clear_goal(AnimatorState state, Index chain) const {
  if (chain >= tables_->goals.count) return;
  tables_->goals.in(state)[chain] = {};
  tables_->settings.in(state).goals_set &= ~(std::uint64_t{1} << chain);
}

}  // namespace footfall
