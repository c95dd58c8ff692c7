#include "shared/animator/goals.h"

#include <algorithm>

namespace footfall::anim {
namespace {

float weight_of(const Tables& tables, ConstAnimatorState state, const IkWeight& weight) {
  double value = weight.constant;
  if (weight.parameter != kNone) value *= tables.parameters.in(state)[weight.parameter];
  if (weight.curve != kNone) value *= tables.curves.in(state)[weight.curve];
  return value > 0.0 ? static_cast<float>(std::min(value, 1.0)) : 0.0f;
}

IkTarget target_of(const GoalState& goal, const Root& root, double scale) {
  if (!goal.in_world) return {goal.joint, goal.position, goal.rotation, goal.hint};
  const auto to_model = [&](const glm::dvec3& point) -> glm::vec3 {
    return glm::clamp(rotate_by_yaw(point - root.position, -root.yaw) / scale, -kMaxDistance, kMaxDistance);
  };
  return {kNone, to_model(goal.position), yaw_rotation(-root.yaw) * goal.rotation, to_model(goal.hint)};
}

}  // namespace

void write_goals(const Tables& tables, ConstAnimatorState state, const Root& root,
                 std::vector<IkGoal>& goals) {
  const Settings& settings = tables.settings.in(state);
  goals.clear();
  for (std::size_t i = 0; i < tables.goals.count; ++i) {
    const IkChain& chain = tables.character.ik_chains[i];
    const GoalState* set = (settings.goals_set >> i & 1) != 0 ? &tables.goals.in(state)[i] : nullptr;
    const glm::vec3 weights = set != nullptr ? set->weights
                                             : glm::vec3(weight_of(tables, state, chain.position_weight),
                                                         weight_of(tables, state, chain.rotation_weight),
                                                         weight_of(tables, state, chain.hint_weight));
    if (weights == glm::vec3(0.0f)) continue;
    const IkTarget target = set != nullptr ? target_of(*set, root, settings.scale) : chain.target;
    goals.push_back({static_cast<Index>(i), target, weights.x, weights.y, weights.z});
  }
}

}  // namespace footfall::anim
