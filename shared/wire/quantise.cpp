#include "shared/wire/quantise.h"

namespace footfall {
namespace {

/// Whether two neighbouring entries are summed with each other.
bool mixed_together(const RecipeEntry& a, const RecipeEntry& b) {
  return a.layer == b.layer && (a.role == EntryRole::kHeld) == (b.role == EntryRole::kHeld) &&
         a.generation == b.generation;
}

/// Rounds the running total and not each weight, so that weights which summed to 1 still do.
void quantise_weights(std::vector<RecipeEntry>& entries, const Grid& grid) {
  double total = 0.0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i > 0 && !mixed_together(entries[i - 1], entries[i])) total = 0.0;
    const std::int64_t before = grid.steps(total);
    total += entries[i].weight;
    entries[i].weight = static_cast<float>(grid.value(grid.steps(total) - before));
  }
  std::erase_if(entries, [](const RecipeEntry& entry) { return entry.weight == 0.0f; });
}

void quantise_goal(IkGoal& goal, const Grid& weights) {
  for (int axis = 0; axis < 3; ++axis) {
    goal.target.position[axis] = kPositionGrid.snapped(goal.target.position[axis]);
    goal.target.hint[axis] = kPositionGrid.snapped(goal.target.hint[axis]);
  }
  for (int part = 0; part < 4; ++part) {
    goal.target.rotation[part] = kQuaternionGrid.snapped(goal.target.rotation[part]);
  }
  goal.position_weight = weights.snapped(goal.position_weight);
  goal.rotation_weight = weights.snapped(goal.rotation_weight);
  goal.hint_weight = weights.snapped(goal.hint_weight);
}

}  // namespace

void quantise(Recipe& recipe, const RecipePrecision& precision) {
  const Grid phases = Grid::of_bits(precision.phase_bits);
  const Grid weights = Grid::of_bits(precision.weight_bits);
  for (float& weight : recipe.layer_weights) weight = weights.snapped(weight);
  quantise_weights(recipe.entries, weights);
  for (RecipeEntry& entry : recipe.entries) entry.phase = phases.snapped(entry.phase);
  for (IkGoal& goal : recipe.goals) quantise_goal(goal, weights);
}

}  // namespace footfall
