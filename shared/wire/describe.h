#pragma once

#include "shared/motion/step.h"
#include "shared/wire/entity_steps.h"

namespace footfall {

/// The exact view of an entity that has just taken `step`.
void describe(const Archetype& archetype, const EntityState& entity, const StepOutput& step,
              EntityView& view);

/// The same, quantised. `schema` is that of the archetype's character.
void describe(const Schema& schema, const Archetype& archetype, const EntityState& entity,
              const StepOutput& step, EntitySteps& steps);

}  // namespace footfall
