#pragma once

#include <span>
#include <vector>

#include "shared/wire/posture_steps.h"
#include "shared/wire/schema.h"

namespace footfall {

/// An entity in whole steps of the wire's grids. It is made once in a tick, for its encoders and its history.
/// Reuse it: once its lists have grown, it allocates nothing.
struct EntitySteps {
  PostureSteps posture;
  std::vector<std::int64_t> status;  ///< For each status channel.
  std::vector<std::int64_t> goals;   ///< For each channel of each goal.

  // These are exact.
  std::vector<LayerStatus> layers;
  glm::dvec3 displacement{0.0};
  double turn = 0.0;
};

/// What is yet to be quantised of an entity, wherever that is kept. Lists are in the order of its schema.
struct ExactValues {
  const Root& root;
  std::uint32_t teleports = 0;
  float scale = 1.0f;
  const Recipe& recipe;
  std::span<const double> parameters;
  std::span<const float> curves;
};

/// Fills in the rest of `steps`, whose exact members are set.
void quantise(const Schema& schema, const ExactValues& exact, EntitySteps& steps);

void quantise(const Schema& schema, const EntityView& exact, EntitySteps& steps);

}  // namespace footfall
