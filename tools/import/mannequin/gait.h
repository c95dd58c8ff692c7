#pragma once

#include <cstdint>

#include "tools/import/mannequin/body.h"

namespace footfall::mannequin {

/// A way of walking or running. Lengths are metres and angles degrees. A phase runs from 0, when the left
/// foot lands, to 1; the right foot lands at 0.5.
struct GaitStyle {
  double speed = 0.0;    ///< Metres a second.
  double seconds = 0.0;  ///< For two steps.

  // A foot on the ground.
  double stance = 0.0;        ///< The phase at which it leaves. Below 0.5 there is flight.
  double lead = 0.0;          ///< How far ahead of its hip it lands.
  double track = 0.0;         ///< How far to the side of the path.
  double strike_pitch = 0.0;  ///< Negative lands on the heel.
  double flat = 0.0;          ///< The phase at which it lies flat,
  double heel_off = 0.0;      ///< and at which its heel starts to rise,
  double push_pitch = 0.0;    ///< to this at the end.
  double stance_knee = 0.0;   ///< The least bend. The pelvis rides as high as this allows.

  // A foot in the air. Times are shares of the swing.
  double swing_knee = 0.0;   ///< The greatest bend,
  double swing_peak = 0.0;   ///< and when.
  double swing_ankle = 0.0;  ///< How far the toes point, half way.

  // The trunk. Amounts are to either side of the mean.
  double bob = 0.0;
  double lowest = 0.0;  ///< The phase at which the pelvis is lowest.
  double sway = 0.0;
  double list = 0.0;
  double pelvis_yaw = 0.0;
  double chest_yaw = 0.0;
  double widest = 0.0;  ///< The phase at which the left thigh and the right arm are furthest forward.
  double lean = 0.0;

  double arm_swing = 0.0;
  double arm_bias = 0.0;  ///< The middle of the swing; positive is forward.
  double elbow = 0.0;
  double elbow_swing = 0.0;
};

extern const GaitStyle kWalk;
extern const GaitStyle kRun;
extern const GaitStyle kBackpedal;  ///< Running backward.

enum class Stepping : std::uint8_t {
  kForward,
  kBackward,  ///< The cycle plays in reverse, which is very nearly how people do step backward.
};

/// A cycle that travels in a straight line at a steady speed, with the head facing +Z.
///
/// The legs always walk in their own plane, and the trunk twists back from there to face the front.
class Gait {
 public:
  /// `direction` is degrees to the left of forward, from -180 to 180.
  Gait(const GaitStyle& style, double direction, Stepping stepping);

  [[nodiscard]] Body operator()(double seconds) const;

 private:
  struct Leg;

  // These are in the frame of the legs, which walk along +Z, and relative to the point under the pelvis.
  [[nodiscard]] Placement pelvis(double phase) const;
  [[nodiscard]] Foot stance_foot(Side side, double step) const;
  [[nodiscard]] Leg stance_leg(Side side, double step) const;
  [[nodiscard]] Foot swing_foot(Side side, double step) const;
  [[nodiscard]] double fitted_height() const;

  [[nodiscard]] Arm arm(Side side, double phase) const;

  GaitStyle style_;
  bool reversed_;
  double heading_;   ///< Of the legs' frame, in degrees.
  double sideways_;  ///< The same, up to a quarter turn: if the hips lagged further, the knees would meet.
  double height_ = 0.0;  ///< The pelvis's mean.
};

}  // namespace footfall::mannequin
