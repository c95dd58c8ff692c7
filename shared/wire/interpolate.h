#pragma once

#include <span>
#include <vector>

#include "shared/wire/entity_view.h"
#include "shared/wire/schema.h"

// An entity between two ticks. Clients render with this and the server rewinds with it, so the two agree.
// In each function `fraction` is in [0, 1], and `result` is neither of the other two.

namespace footfall {

/// Clips keep playing across loop seams and transitions. Across a teleport, `from` holds until `to` is
/// reached.
void interpolate(const Schema& schema, const Posture& from, const Posture& to, double fraction,
                 Posture& result);

/// Joints in model space. Each turns about its parent, so bones keep their lengths.
/// Here alone, a `fraction` above 1 goes on past `to`.
void interpolate(const Skeleton& skeleton, std::span<const JointPose> from, std::span<const JointPose> to,
                 double fraction, std::vector<JointPose>& result);

/// Floats and clocks are blended too. What cannot be, like a state or a bool, holds until `to` is reached.
/// The two lie `ticks` apart.
void interpolate(const Schema& schema, const EntityView& from, const EntityView& to, double fraction,
                 EntityView& result, double ticks = 1.0);

}  // namespace footfall
