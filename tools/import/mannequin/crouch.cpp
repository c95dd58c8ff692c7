#include "tools/import/mannequin/crouch.h"

#include <cmath>

#include <glm/common.hpp>

#include "tools/import/mannequin/keys.h"
#include "tools/import/mannequin/moves.h"

namespace footfall::mannequin {
namespace {

constexpr double kSpeed = 0.9;            ///< Metres a second.
constexpr double kStance = 0.6;           ///< The share of a cycle for which a foot is down.
constexpr double kCrouchedToeOut = 12.0;  ///< Degrees.

// Metres.
constexpr glm::dvec3 kPelvis{0.0, 0.6, -0.14};
constexpr double kTrack = 0.135;
constexpr double kShuffleTrack = 0.09;  ///< More, going sideways.
constexpr double kLift = 0.06;

/// With the hips this low, a heel must rise as the foot falls behind them. `print` is from the root.
Foot low_foot(Side side, const glm::dvec3& print) {
  return stepping_foot(print, outward(side) * kCrouchedToeOut, 52.0 * ease(-print.z, -0.06, 0.36));
}

glm::dvec3 still_print(Side side) {
  return {outward(side) * 0.16, 0.0, side == kLeft ? 0.1 : -0.14};
}

/// `swing` is from -1 to 1.
Arm low_arm(Side side, double swing) {
  return swung_arm(side, 42.0 + 11.0 * swing, 20.0, 72.0 + 6.0 * swing);
}

}  // namespace

Body crouch() {
  Body body;
  body.pelvis = {kPelvis, pitched(0.75 * kCrouchLean)};
  body.chest = pitched(kCrouchLean);
  body.head = pitched(8.0);
  for (const Side side : kSides) {
    body.feet[side] = low_foot(side, still_print(side));
    body.arms[side] = low_arm(side, 0.0);
  }
  return body;
}

Body duck(double seconds) {
  constexpr double kStep = 0.18;  // Seconds.
  const Body low = crouch();
  const double down = ease(seconds, 0.0, kDuckSeconds);
  Body body = stand();
  body.pelvis = {glm::mix(body.pelvis.position, low.pelvis.position, down),
                 blend(body.pelvis.rotation, low.pelvis.rotation, down)};
  body.chest = blend(body.chest, low.chest, down);
  body.head = blend(body.head, low.head, down);
  for (const Side side : kSides) {
    const double start = side == kLeft ? 0.0 : kDuckSeconds - kStep;
    const double along = ease(seconds, start, start + kStep);
    const double lift = keyed(seconds, {{start, 0.0}, {start + kStep / 2.0, 0.03}, {start + kStep, 0.0}});
    Foot& foot = body.feet[side];
    const glm::dvec3 print =
        glm::mix(foot.ankle - glm::dvec3(0.0, kAnkleHeight, 0.0), still_print(side), along);
    foot = stepping_foot({print.x, lift, print.z}, glm::mix(foot.yaw, low.feet[side].yaw, along),
                         along * low.feet[side].pitch);
    body.arms[side] = mix(body.arms[side], low.arms[side], down);
  }
  return body;
}

Body crouch_idle(double seconds) {
  const double phase = seconds / kCrouchIdleSeconds;
  const double breath = wave(phase, 0.25);
  Body body = crouch();
  body.pelvis.position.y += 0.004 * breath;
  body.chest = pitched(kCrouchLean - 1.2 * breath);
  body.head = yawed(6.0 * wave(phase, 0.25) * wave(phase, 0.1)) * body.head;
  for (const Side side : kSides) body.arms[side] = low_arm(side, -0.12 * breath);
  return body;
}

// Sideways, steps are short and quick, or one foot would reach the other.
Sneak::Sneak(double direction)
    : direction_(yawed(direction) * glm::dvec3(0.0, 0.0, 1.0)),
      seconds_(std::round((1.1 - 0.43 * std::abs(direction_.x)) * 60.0) / 60.0) {}

Foot Sneak::foot(Side side, double cycles) const {
  const double own = side == kLeft ? cycles : cycles + 0.5;
  const double step = own - std::floor(own);
  const double stride = kSpeed * seconds_;
  const double ahead = stride * (kStance / 2.0 - step + ease(step, kStance, 1.0));
  const double lift = keyed(step, {{kStance, 0.0}, {0.5 + kStance / 2.0, kLift}, {1.0, 0.0}});
  const double track = kTrack + kShuffleTrack * std::abs(direction_.x);
  return low_foot(side, glm::dvec3(outward(side) * track, lift, -0.02) + direction_ * ahead);
}

Body Sneak::operator()(double seconds) const {
  const double cycles = seconds / seconds_;
  const double left_ahead = direction_.z * wave(cycles, -0.05);
  const glm::dvec3 travel = direction_ * (kSpeed * seconds);

  Body body = crouch();
  body.pelvis.position += travel;
  body.pelvis.position.y += 0.012 * wave(2.0 * cycles, 0.6);
  body.pelvis.rotation = yawed(-6.0 * left_ahead) * rolled(2.0 * wave(cycles, 0.2)) * body.pelvis.rotation;
  body.chest = yawed(3.0 * left_ahead) * body.chest;
  for (const Side side : kSides) {
    body.feet[side] = foot(side, cycles);
    body.feet[side].ankle += travel;
    body.arms[side] = low_arm(side, -outward(side) * left_ahead);
  }
  return body;
}

}  // namespace footfall::mannequin
