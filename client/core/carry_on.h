#pragma once

#include "shared/wire/entity_view.h"
#include "shared/wire/schema.h"

namespace footfall {

/// A guess at an entity `ticks` after `last`: it keeps its root delta, and its clips and clocks play on as
/// they did over the `span` of ticks since `before`. Blends, states and parameters stay as they are. `result`
/// is neither of the other two.
void carry_on(const Schema& schema, const EntityView& before, const EntityView& last, double span,
              double ticks, EntityView& result);

}  // namespace footfall
