#include "shared/wire/entity_steps.h"

#include <algorithm>

#include "shared/wire/status_layout.h"

namespace footfall {
namespace {

void quantise_status(const Schema& schema, const ExactValues& exact, EntitySteps& steps) {
  const Grid phases = Grid::of_bits(schema.precision.phase_bits);
  const Grid weights = Grid::of_bits(schema.precision.weight_bits);
  PostureSteps& posture = steps.posture;
  steps.status.resize(status::first_of_layer(schema, steps.layers.size()));
  posture.layer_weights.resize(steps.layers.size());

  const status::RootSteps root = status::root_steps(exact.root.position, exact.root.yaw);
  const std::int64_t scale = kScaleGrid.steps(exact.scale);
  for (std::size_t axis = 0; axis < 3; ++axis) posture.position[axis] = static_cast<std::int32_t>(root[axis]);
  posture.yaw = static_cast<std::int32_t>(root[status::kYaw]);
  posture.teleports = exact.teleports;
  posture.scale = static_cast<float>(kScaleGrid.value(scale));

  std::int64_t* next = steps.status.data();
  for (const std::int64_t part : root) *next++ = part;
  *next++ = scale;
  const Parameter* parameter = schema.parameters.data();
  for (const double value : exact.parameters) {
    *next++ = value == 0.0 ? 0 : grid_of(*parameter).steps(value);  // As most are, most of the time.
    ++parameter;
  }
  for (const float curve : exact.curves) *next++ = kFloatGrid.steps(curve);
  for (std::size_t i = 0; i < steps.layers.size(); ++i, next += status::kLayerChannels) {
    const LayerStatus& layer = steps.layers[i];
    const bool fades = layer.next != kNone;
    next[status::kLayerWeight] = weights.steps(exact.recipe.layer_weights[i]);
    next[status::kTime] = phases.steps(layer.time);
    next[status::kNextTime] = fades ? phases.steps(layer.next_time) : 0;
    next[status::kProgress] = fades ? kFloatGrid.steps(layer.progress) : 0;
    posture.layer_weights[i] = static_cast<std::uint32_t>(next[status::kLayerWeight]);
  }
}

void quantise_recipe(const RecipePrecision& precision, const Recipe& recipe, EntitySteps& steps) {
  const Grid phases = Grid::of_bits(precision.phase_bits);
  const Grid weights = Grid::of_bits(precision.weight_bits);
  PostureSteps& posture = steps.posture;
  posture.entries.clear();
  WeightRounder rounder(weights);
  for (const RecipeEntry& exact : recipe.entries) {
    const std::int64_t weight = std::min<std::int64_t>(rounder.steps(exact), UINT32_MAX);
    if (weight == 0) continue;
    PostureSteps::Entry& entry = posture.entries.emplace_back();
    entry.shape = {exact.clip, exact.layer, exact.role, exact.generation, exact.keeps};
    entry.phase = static_cast<std::uint32_t>(phases.steps(exact.phase));
    entry.weight = static_cast<std::uint32_t>(weight);
  }

  posture.goals.clear();
  steps.goals.clear();
  for (const IkGoal& goal : recipe.goals) {
    for_each_number(posture.goals.emplace_back(goal), weights, [&](float& value, const Grid& grid) {
      value = static_cast<float>(grid.value(steps.goals.emplace_back(grid.steps(value))));
    });
  }
}

}  // namespace

void quantise(const Schema& schema, const ExactValues& exact, EntitySteps& steps) {
  quantise_status(schema, exact, steps);
  quantise_recipe(schema.precision, exact.recipe, steps);
}

void quantise(const Schema& schema, const EntityView& exact, EntitySteps& steps) {
  steps.layers = exact.layers;
  steps.displacement = exact.displacement;
  steps.turn = exact.turn;
  const auto& [root, teleports, scale, recipe] = exact.posture;
  quantise(schema, {root, teleports, scale, recipe, exact.parameters, exact.curves}, steps);
}

}  // namespace footfall
