#pragma once

#include <span>

#include "shared/asset/clip.h"

namespace footfall {

/// The value at `phase` of a Hermite, weighted or stepped curve, which is flat outside its keys.
/// `keys` has one or more, by rising phase.
[[nodiscard]] double evaluate_curve(std::span<const CurveKey> keys, double phase);

}  // namespace footfall
