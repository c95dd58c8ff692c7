#pragma once

#include "shared/wire/entity_view.h"
#include "shared/wire/schema.h"

// An entity between two ticks. Clients render with this and the server rewinds with it, so the two agree.
// In both functions `fraction` is in [0, 1], and `result` is neither of the other two.

namespace footfall {

/// Clips keep playing across loop seams and transitions. Across a teleport, `from` holds until `to` is
/// reached.
void interpolate(const Schema& schema, const Posture& from, const Posture& to, double fraction,
                 Posture& result);

/// Floats and clocks are blended too. What cannot be, like a state or a bool, holds until `to` is reached.
void interpolate(const Schema& schema, const EntityView& from, const EntityView& to, double fraction,
                 EntityView& result);

}  // namespace footfall
