#include "tools/import/mannequin/gait.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/geometric.hpp>

#include "shared/math/elementary.h"
#include "tools/import/mannequin/keys.h"

// A "step" is one foot's own phase: 0 when that foot lands.

namespace footfall::mannequin {

// clang-format off
const GaitStyle kWalk{
    .speed = 1.5, .seconds = 1.0,
    .stance = 0.58, .lead = 0.335, .track = 0.075,
    .strike_pitch = -16.0, .flat = 0.1, .heel_off = 0.36, .push_pitch = 62.0, .stance_knee = 9.0,
    .swing_knee = 70.0, .swing_peak = 0.36, .swing_ankle = -5.0,
    .bob = 0.023, .lowest = 0.0, .sway = 0.018, .list = 3.0,
    .pelvis_yaw = 6.0, .chest_yaw = 4.0, .widest = -0.02, .lean = 3.0,
    .arm_swing = 17.0, .arm_bias = -5.0, .elbow = 25.0, .elbow_swing = 12.0};

const GaitStyle kRun{
    .speed = 4.2, .seconds = 0.7,
    .stance = 0.26, .lead = 0.22, .track = 0.06,
    .strike_pitch = -12.0, .flat = 0.05, .heel_off = 0.105, .push_pitch = 57.0, .stance_knee = 26.0,
    .swing_knee = 116.0, .swing_peak = 0.48, .swing_ankle = 15.0,
    .bob = 0.032, .lowest = 0.148, .sway = 0.006, .list = 4.0,
    .pelvis_yaw = 6.0, .chest_yaw = 10.0, .widest = -0.17, .lean = 10.0,
    .arm_swing = 34.0, .arm_bias = -14.0, .elbow = 88.0, .elbow_swing = 16.0};

const GaitStyle kBackpedal{
    .speed = 4.2, .seconds = 0.6,
    .stance = 0.28, .lead = 0.21, .track = 0.075,
    .strike_pitch = -12.0, .flat = 0.05, .heel_off = 0.08, .push_pitch = 55.0, .stance_knee = 26.0,
    .swing_knee = 98.0, .swing_peak = 0.42, .swing_ankle = -4.0,
    .bob = 0.024, .lowest = 0.14, .sway = 0.006, .list = 3.0,
    .pelvis_yaw = 5.0, .chest_yaw = 7.0, .widest = -0.15, .lean = 6.0,
    .arm_swing = 24.0, .arm_bias = -8.0, .elbow = 82.0, .elbow_swing = 12.0};
// clang-format on

namespace {

// How much of the legs' heading each part shares. The head shares none.
constexpr double kFootShare = 0.82;
constexpr double kPelvisShare = 0.62;
constexpr double kChestShare = 0.08;

constexpr double kStrideToeOut = 5.0;  ///< Degrees.
constexpr double kSwingBow = 0.02;     ///< Metres by which a swinging foot goes round the other.
constexpr double kStrafeTrack = 0.03;  ///< Metres of extra track going sideways, where the knees come closer.
constexpr double kElbowLag = 0.06;     ///< Of a cycle, behind the shoulder.

/// Turns a step into a phase, and back.
double lag(Side side) {
  return side == kLeft ? 0.0 : 0.5;
}

double fraction(double value) {
  return value - std::floor(value);
}

}  // namespace

/// A leg as its hip sees it. A swing planned in these terms can neither overreach nor snap the knee.
struct Gait::Leg {
  double splay = 0.0;  ///< The line from hip to ankle: its angle toward +X,
  double swing = 0.0;  ///< and forward.
  double knee = 0.0;
  double ankle = 0.0;  ///< The foot's pitch less the shin's.
};

Gait::Gait(const GaitStyle& style, double direction, Stepping stepping)
    : style_(style),
      reversed_(stepping == Stepping::kBackward),
      heading_(reversed_ ? direction - std::copysign(180.0, direction) : direction),
      sideways_(std::clamp(heading_, -90.0, 90.0)) {
  height_ = fitted_height();
}

Placement Gait::pelvis(double phase) const {
  const double yaw = (kPelvisShare - 1.0) * sideways_ - style_.pelvis_yaw * wave(phase, style_.widest);
  return {.position = {style_.sway * wave(phase, style_.stance / 2.0),
                       height_ - style_.bob * wave(2.0 * phase, 2.0 * style_.lowest), 0.0},
          .rotation = yawed(yaw) * pitched(style_.lean / 2.0) * rolled(style_.list * wave(phase, 0.15))};
}

Foot Gait::stance_foot(Side side, double step) const {
  const GaitStyle& style = style_;
  const double hip = (yawed((kPelvisShare - 1.0) * sideways_) * on_side(side, kHipsToHip)).z;
  const double track = style.track + kStrafeTrack * std::abs(sideways_) / 90.0;
  const glm::dvec3 print{outward(side) * track, 0.0, hip + style.lead - style.speed * style.seconds * step};
  const double drop = 1.0 - std::min(step / style.flat, 1.0);
  const double rise = std::max(step - style.heel_off, 0.0) / (style.stance - style.heel_off);
  const double pitch =
      style.strike_pitch * drop * drop * (2.0 - drop) + style.push_pitch * rise * rise * (0.5 + 0.5 * rise);
  return planted_foot(print, (kFootShare - 1.0) * sideways_ + outward(side) * kStrideToeOut, pitch);
}

Gait::Leg Gait::stance_leg(Side side, double step) const {
  const Foot foot = stance_foot(side, step);
  const glm::dvec3 line = foot.ankle - hip_position(pelvis(step + lag(side)), side);
  Leg leg;
  leg.splay = to_degrees(arc_tangent(line.x, std::sqrt(line.y * line.y + line.z * line.z)));
  leg.swing = to_degrees(arc_tangent(line.z, -line.y));
  leg.knee = knee_bend(glm::length(line));
  leg.ankle = foot.pitch + leg.swing - leg.knee / 2.0;
  return leg;
}

Foot Gait::swing_foot(Side side, double step) const {
  const GaitStyle& style = style_;
  const double time = (step - style.stance) / (1.0 - style.stance);

  // Each angle leaves the stance, and joins the next, at the speed that it has there.
  constexpr double kInstant = 1e-4;
  const Leg off = stance_leg(side, style.stance);
  const Leg before_off = stance_leg(side, style.stance - kInstant * (1.0 - style.stance));
  const Leg on = stance_leg(side, 0.0);
  const Leg after_on = stance_leg(side, kInstant * (1.0 - style.stance));
  const auto slopes = [&](double Leg::*angle) {
    return EndSlopes{(off.*angle - before_off.*angle) / kInstant, (after_on.*angle - on.*angle) / kInstant};
  };

  const double bow = outward(side) * to_degrees(kSwingBow / kThigh) / 2.0;
  Leg leg;
  leg.splay = keyed(time, {{0.0, off.splay}, {1.0, on.splay}}, slopes(&Leg::splay)) +
              bow * keyed(time, {{0.0, 0.0}, {0.5, 1.0}, {1.0, 0.0}});
  leg.swing = keyed(time, {{0.0, off.swing}, {1.0, on.swing}}, slopes(&Leg::swing));
  leg.knee = keyed(time, {{0.0, off.knee}, {style.swing_peak, style.swing_knee}, {1.0, on.knee}},
                   slopes(&Leg::knee));
  leg.ankle =
      keyed(time, {{0.0, off.ankle}, {0.45, style.swing_ankle}, {1.0, on.ankle}}, slopes(&Leg::ankle));

  Foot foot = stance_foot(side, 0.0);
  foot.ankle = hip_position(pelvis(step + lag(side)), side) +
               pitched(-leg.swing) * rolled(leg.splay) * glm::dvec3(0.0, -leg_length(leg.knee), 0.0);
  foot.pitch = leg.ankle - leg.swing + leg.knee / 2.0;
  foot.toe_bend = foot.pitch * (1.0 - ease(time, 0.0, 0.6));
  return foot;
}

double Gait::fitted_height() const {
  constexpr int kSamples = 32;
  const double reach = leg_length(style_.stance_knee);
  double headroom = std::numeric_limits<double>::max();
  for (const Side side : kSides) {
    for (int sample = 0; sample <= kSamples; ++sample) {
      const double step = style_.stance * sample / kSamples;
      const glm::dvec3 line = stance_foot(side, step).ankle - hip_position(pelvis(step + lag(side)), side);
      headroom = std::min(headroom, line.y + std::sqrt(reach * reach - line.x * line.x - line.z * line.z));
    }
  }
  return height_ + headroom;
}

Arm Gait::arm(Side side, double phase) const {
  const double forward = style_.widest + 0.5 + lag(side);
  const double vigour =
      1.0 - std::abs(heading_) / 240.0;  // Arms balance the legs less when these go sideways.
  const double swing = style_.arm_bias + vigour * style_.arm_swing * wave(phase, forward);
  const double lag_behind = reversed_ ? -kElbowLag : kElbowLag;
  const double elbow = style_.elbow + vigour * style_.elbow_swing * wave(phase, forward + lag_behind);
  return swung_arm(side, swing, 6.0 + style_.elbow / 12.0, elbow);
}

Body Gait::operator()(double seconds) const {
  const double cycles = seconds / style_.seconds;
  const double phase = reversed_ ? style_.stance - cycles : cycles;
  const glm::dquat frame = yawed(heading_);
  const glm::dvec3 travel{0.0, 0.0, (reversed_ ? -style_.speed : style_.speed) * seconds};

  Body body;
  const Placement hips = pelvis(phase);
  body.pelvis = {frame * (hips.position + travel), frame * hips.rotation};
  const double lean = style_.lean * (1.0 + 0.12 * wave(2.0 * phase, 2.0 * style_.lowest + 0.1));
  const double twist = (kChestShare - 1.0) * heading_ + style_.chest_yaw * wave(phase, style_.widest);
  body.chest = frame * pitched(lean) * rolled(-0.4 * style_.list * wave(phase, 0.2)) * yawed(twist);
  body.head = pitched(style_.lean / 4.0);
  for (const Side side : kSides) {
    const double step = fraction(phase + lag(side));
    Foot& foot = body.feet[side];
    foot = step <= style_.stance ? stance_foot(side, step) : swing_foot(side, step);
    foot.ankle = frame * (foot.ankle + travel);
    foot.yaw += heading_;
    body.arms[side] = arm(side, phase);
  }
  return body;
}

}  // namespace footfall::mannequin
