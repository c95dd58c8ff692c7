#pragma once

#include <optional>

#include "shared/animator/tables.h"

namespace footfall::anim {

/// A transition that is to start.
struct Departure {
  TransitionId id;
  Index destination = kNone;
  double offset = 0.0;    ///< The destination's starting time.
  double duration = 0.0;  ///< Seconds.
  double elapsed = 0.0;   ///< Seconds by which the update overshot its exit time.
};

/// The transition that `layer` takes after `step`, if any. Its triggers are added to those consumed.
[[nodiscard]] std::optional<Departure> find_transition(const Update& update, Index layer,
                                                       const GraphStep& step);

}  // namespace footfall::anim
