#include "shared/animator/goals.h"

#include <algorithm>
#include <bit>

namespace footfall::anim {
namespace {

float weight_of(const Tables& tables, ConstAnimatorState state, const IkWeight& weight) {
  if (weight.constant == 0.0f) return 0.0f;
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

bool has_own_goal(const IkChain& chain) {
  return chain.position_weight.constant != 0.0f || chain.rotation_weight.constant != 0.0f ||
         chain.hint_weight.constant != 0.0f;
}

void write_goals(const Tables& tables, ConstAnimatorState state, const Root& root,
                 std::vector<IkGoal>& goals) {
  const Settings& settings = tables.settings.in(state);
  goals.clear();
  for (std::uint64_t left = tables.own_goals | settings.goals_set; left != 0; left &= left - 1) {
    const auto index = static_cast<Index>(std::countr_zero(left));
    if ((settings.goals_set >> index & 1) != 0) {
      const GoalState& goal = tables.goals.in(state)[index];
      if (goal.weights == glm::vec3(0.0f)) continue;
      goals.push_back({index, target_of(goal, finite_or_origin(root), settings.scale), goal.weights.x,
                       goal.weights.y, goal.weights.z});
      continue;
    }
    const IkChain& chain = tables.character.ik_chains[index];
    const float position = weight_of(tables, state, chain.position_weight);
    const float rotation = weight_of(tables, state, chain.rotation_weight);
    const float hint = weight_of(tables, state, chain.hint_weight);
    if (position + rotation + hint > 0.0f)
      goals.emplace_back() = {index, chain.target, position, rotation, hint};
  }
}

}  // namespace footfall::anim
