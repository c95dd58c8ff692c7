#pragma once

#include <vector>

#include "server/world/entity.h"
#include "server/world/entity_report.h"

namespace footfall {

[[nodiscard]] EntityReport report_on(const Entity& entity);

/// As clients draw them at a finite tick. One that has not ticked stands as its state has it.
[[nodiscard]] std::vector<WorldJoint> world_joints(const Entity& entity, double tick, const Level& level);

}  // namespace footfall
