#pragma once

#include "shared/motion/step.h"
#include "shared/wire/entity_view.h"

namespace footfall {

/// The exact view of an entity that has just taken `step`, ready to encode.
void describe(const Archetype& archetype, const EntityState& entity, const StepOutput& step,
              EntityView& view);

}  // namespace footfall
