#include "shared/wire/entity_steps.h"

#include "shared/wire/track.h"

namespace footfall {

void quantise(const Schema& schema, const EntityView& exact, EntitySteps& steps) {
  steps.exact = exact;
  Recipe& recipe = steps.exact.posture.recipe;
  quantise(recipe, schema.precision);

  const Grid phases = Grid::of_bits(schema.precision.phase_bits);
  const Grid weights = Grid::of_bits(schema.precision.weight_bits);
  const Track::RootSteps root = root_steps(exact.posture.root.position, exact.posture.root.yaw);
  PostureSteps& posture = steps.posture;
  for (std::size_t axis = 0; axis < 3; ++axis) posture.position[axis] = static_cast<std::int32_t>(root[axis]);
  posture.yaw = static_cast<std::int32_t>(root[3]);
  posture.teleports = exact.posture.teleports;
  posture.scale = kScaleGrid.snapped(exact.posture.scale);
  posture.layer_weights.clear();
  for (const float weight : recipe.layer_weights) {
    posture.layer_weights.push_back(static_cast<std::uint32_t>(weights.steps(weight)));
  }
  posture.entries.clear();
  for (const RecipeEntry& entry : recipe.entries) {
    posture.entries.push_back({entry.clip, entry.layer, entry.role, entry.generation, entry.keeps,
                               static_cast<std::uint32_t>(phases.steps(entry.phase)),
                               static_cast<std::uint32_t>(weights.steps(entry.weight))});
  }
  posture.goals = recipe.goals;
}

}  // namespace footfall
