#pragma once

#include "shared/wire/entity_view.h"
#include "shared/wire/schema.h"

namespace footfall {

/// Hides the jumps of a prediction: what is drawn goes on from where it was, and closes in on the truth.
class Easing {
 public:
  /// Draws `posture` as it is. Call it first.
  void snap_to(const Posture& posture);

  /// The same instant, `was` as it was last drawn and `is` now, has changed because of new input. The
  /// difference in position is eased out. Facing and pose answer at once.
  void absorb_input(const Posture& was, const Posture& is);

  /// Likewise, because of a correction. Position, facing and pose are all eased.
  void absorb_correction(const Posture& was, const Posture& is);

  /// The prediction's clips played from `before` to `after` in this frame, so those that are drawn do too.
  void play_on(const Schema& schema, const Recipe& before, const Recipe& after);

  /// Ends a frame of `seconds`, and turns the prediction into what to draw. A teleport snaps.
  void apply(const Schema& schema, double seconds, Posture& posture);

 private:
  void ease_recipe(const Schema& schema, double seconds, Posture& posture);

  glm::dvec3 offset_{0.0};  ///< Metres, from the prediction to what is drawn.
  double turn_ = 0.0;       ///< Radians, likewise.
  double pose_seconds_left_ = 0.0;
  Posture drawn_;
  Posture blended_;
};

}  // namespace footfall
