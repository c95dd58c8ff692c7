#pragma once

#include "shared/wire/posture_steps.h"
#include "shared/wire/schema.h"

namespace footfall {

/// An entity in whole steps of the wire's grids. It is made once in a tick, for its encoders and its history.
/// Reuse it: once its lists have grown, it allocates nothing.
struct EntitySteps {
  PostureSteps posture;
  EntityView exact;
};

void quantise(const Schema& schema, const EntityView& exact, EntitySteps& steps);

}  // namespace footfall
