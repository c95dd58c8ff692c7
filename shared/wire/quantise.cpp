#include "shared/wire/quantise.h"

namespace footfall {

void quantise(Recipe& recipe, const RecipePrecision& precision) {
  const Grid phases = Grid::of_bits(precision.phase_bits);
  const Grid weights = Grid::of_bits(precision.weight_bits);
  for (float& weight : recipe.layer_weights) weight = weights.snapped(weight);
  WeightRounder rounder(weights);
  for (RecipeEntry& entry : recipe.entries) {
    entry.weight = static_cast<float>(weights.value(rounder.steps(entry)));
    entry.phase = phases.snapped(entry.phase);
  }
  std::erase_if(recipe.entries, [](const RecipeEntry& entry) { return entry.weight == 0.0f; });
  for (IkGoal& goal : recipe.goals) {
    for_each_number(goal, weights, [](float& value, const Grid& grid) { value = grid.snapped(value); });
  }
}

}  // namespace footfall
