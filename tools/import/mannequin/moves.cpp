#include "tools/import/mannequin/moves.h"

#include <cmath>

#include <glm/geometric.hpp>

#include "tools/import/mannequin/keys.h"

namespace footfall::mannequin {
namespace {

constexpr double kStandingHeight = 0.972;  ///< Of the pelvis, in metres: the knees are soft.
constexpr double kTiptoeHeight = 1.02;
constexpr double kTiptoePitch = 26.0;  ///< Degrees.

constexpr double kStandingTrack = 0.115;  ///< Metres from the middle to each foot.
constexpr double kToeOut = 8.0;           ///< Degrees.

/// A foot on the line that it stands on, or lifted above that.
Foot foot_at(Side side, double forward, double lift, double pitch) {
  return stepping_foot({outward(side) * kStandingTrack, lift, forward}, outward(side) * kToeOut, pitch);
}

/// A pose on the spot that is the same on both sides.
struct Squat {
  double height = kStandingHeight;
  double lean = 0.0;
  double heels = 0.0;
  double arm_swing = 0.0;
  double arm_spread = 7.0;
  double elbow = 14.0;
};

Body squat(const Squat& pose) {
  Body body;
  // The hips go back as the chest goes forward, which keeps the weight over the feet.
  body.pelvis = {{0.0, pose.height, 0.02 - 0.004 * pose.lean}, pitched(0.7 * pose.lean)};
  body.chest = pitched(pose.lean);
  body.head = pitched(0.3 * pose.lean);
  for (const Side side : kSides) {
    body.feet[side] = foot_at(side, 0.0, 0.0, pose.heels);
    body.arms[side] = swung_arm(side, pose.arm_swing, pose.arm_spread, pose.elbow);
  }
  return body;
}

/// Where a take-off ends and a landing begins.
constexpr Squat kStretched{.height = kTiptoeHeight,
                           .lean = 3.0,
                           .heels = kTiptoePitch,
                           .arm_swing = 20.0,
                           .arm_spread = 18.0,
                           .elbow = 45.0};

void lunge_with_feet(double time, Body& body) {
  body.feet[kLeft] = foot_at(
      kLeft, keyed(time, {{0.08, 0.0}, {0.3, 0.68}, {0.45, 0.68}, {0.66, 1.12}, {0.84, 1.12}, {1.16, 2.0}}),
      keyed(time, {{0.08, 0.0},
                   {0.18, 0.1},
                   {0.3, 0.0},
                   {0.45, 0.0},
                   {0.55, 0.09},
                   {0.66, 0.0},
                   {0.84, 0.0},
                   {0.98, 0.08},
                   {1.16, 0.0}}),
      keyed(time, {{0.02, 0.0},
                   {0.13, 18.0},
                   {0.28, 0.0},
                   {0.33, 0.0},
                   {0.5, 62.0},
                   {0.7, 48.0},
                   {0.9, 58.0},
                   {1.18, 0.0}}));
  body.feet[kRight] = foot_at(kRight, keyed(time, {{0.26, 0.0}, {0.6, 2.0}}),
                              keyed(time, {{0.26, 0.0}, {0.41, 0.24}, {0.6, 0.0}}),
                              keyed(time, {{0.12, 0.0}, {0.32, 58.0}, {0.56, 0.0}}));
}

void lunge_with_arms(double time, Body& body) {
  const Arm chambered = swung_arm(kRight, -48.0, 18.0, 118.0);
  const Arm guard = swung_arm(kLeft, 48.0, 14.0, 100.0);
  // The chest is turned and leaning by now, so straight ahead lies up and to its right.
  const Arm punch = swung_arm(kRight, 112.0, 18.0, 10.0);
  const Arm withdrawn = swung_arm(kRight, 10.0, 14.0, 130.0);
  const Arm pulled_back = swung_arm(kLeft, -30.0, 18.0, 112.0);
  const double ready = ease(time, 0.0, 0.28);
  const double strike = ease(time, 0.42, 0.61);
  const double relax = ease(time, 0.78, 1.28);
  Arm& right = body.arms[kRight];
  Arm& left = body.arms[kLeft];
  right = arc(mix(mix(right, chambered, ready), punch, strike), withdrawn, right, relax);
  left = mix(mix(mix(left, guard, ready), pulled_back, strike), left, relax);
}

/// A foot that goes round a turn of `degrees` in two steps, which start at `first` and `second`.
Foot turning_foot(Side side, double time, double degrees, double first, double second) {
  constexpr double kStep = 0.24;  // Seconds.
  const double out = ease(time, first, first + kStep);
  const double home = ease(time, second, second + kStep);
  const auto hump = [&](double start) {
    return keyed(time, {{start, 0.0}, {start + kStep / 2.0, 1.0}, {start + kStep, 0.0}});
  };
  const double lift = hump(first) + hump(second);
  const double size = std::abs(degrees) / 180.0;
  const double yaw = degrees * (out + home) / 2.0;
  const double track = kStandingTrack + 0.045 * size * (out - home);  // Wider half way, to part the heels.
  return stepping_foot(yawed(yaw) * glm::dvec3(outward(side) * track, (0.025 + 0.03 * size) * lift, 0.0),
                       yaw + outward(side) * kToeOut, 12.0 * lift);
}

}  // namespace

Body stand() {
  return squat({});
}

Body idle(double seconds) {
  const double phase = seconds / kIdleSeconds;
  const double weight = wave(phase, 0.25);  // 1 on the left foot.
  const double breath = wave(2.0 * phase, 0.25);
  Body body = stand();
  body.pelvis.position += glm::dvec3(0.028 * weight, -0.002 * weight * weight, 0.0);
  body.pelvis.rotation = yawed(2.0 * weight) * rolled(2.0 * weight);
  body.chest = rolled(-1.8 * wave(phase, 0.28)) * pitched(-1.3 * breath);
  body.head = yawed(4.0 * wave(phase, 0.25) * wave(2.0 * phase, 0.1)) * pitched(-0.5 * breath);
  for (const Side side : kSides) {
    body.arms[side] = swung_arm(side, -1.3 * breath, 7.0 + 0.8 * breath + 1.5 * outward(side) * weight,
                                14.0 + 1.5 * breath);
  }
  return body;
}

Body turn(double seconds, double degrees) {
  const Side leading = degrees > 0.0 ? kLeft : kRight;
  const auto turned = [&](double start, double end) {
    const double span = end - start;
    return degrees *
           keyed(seconds, {{start, 0.0}, {start + 0.2 * span, 0.14}, {end - 0.2 * span, 0.86}, {end, 1.0}});
  };
  const double effort = keyed(seconds, {{0.0, 0.0}, {0.2, 1.0}, {0.8, 1.0}, {kTurnSeconds, 0.0}});
  const double weight = effort * outward(leading) * wave(seconds / 0.46, 0.85);  // 1 on the left foot.

  Body body = squat({.height = kStandingHeight - 0.025 * effort,
                     .lean = 3.0 * effort,
                     .arm_spread = 7.0 + 5.0 * effort,
                     .elbow = 14.0 + 14.0 * effort});
  // The head leads, and the chest follows it.
  const glm::dquat hips = yawed(turned(0.04, 0.96));
  body.pelvis = {hips * (body.pelvis.position + glm::dvec3(0.02 * weight, 0.0, 0.0)),
                 hips * body.pelvis.rotation};
  body.chest = yawed(turned(0.02, 0.88)) * body.chest;
  body.head = yawed(turned(0.0, 0.72)) * body.head;
  for (const Side side : kSides) {
    const double start = side == leading ? 0.04 : 0.27;
    body.feet[side] = turning_foot(side, seconds, degrees, start, start + 0.46);
  }
  return body;
}

Body take_off(double seconds) {
  const Squat start;
  const auto through = [&](double Squat::*part, double dipped) {
    return keyed(seconds, {{0.0, start.*part}, {0.1, dipped}, {kTakeOffSeconds, kStretched.*part}});
  };
  return squat({.height = through(&Squat::height, 0.9),
                .lean = through(&Squat::lean, 14.0),
                .heels = through(&Squat::heels, 0.0),
                .arm_swing = through(&Squat::arm_swing, -14.0),
                .arm_spread = through(&Squat::arm_spread, 10.0),
                .elbow = through(&Squat::elbow, 25.0)});
}

Body leap(double seconds, const glm::dvec3& direction) {
  const double phase = seconds / kLeapSeconds;
  const double tuck = 0.5 - 0.5 * wave(phase, 0.0);
  const double moving = glm::length(direction);
  const Side leading = direction.x < 0.0 ? kRight : kLeft;
  const glm::dvec3 travel = direction * (kLeapSpeed * seconds);

  Body body = squat(kStretched);
  body.pelvis.position += travel + glm::dvec3(0.0, -0.08 * moving, 0.0);
  body.chest = rolled(-10.0 * direction.x) * pitched(kStretched.lean + 9.0 * tuck + 8.0 * direction.z);
  for (const Side side : kSides) {
    const double stride = side == leading ? 1.0 : -1.0;
    const double ahead = stride * direction.z;
    Foot& foot = body.feet[side];
    foot.ankle += travel + stride * glm::dvec3(0.2, 0.0, 0.34 + 0.06 * tuck) * direction;
    foot.ankle.y += tuck * (side == leading ? 0.3 : 0.24) + 0.04 * (moving - ahead);
    foot.pitch += 10.0 * tuck + (45.0 * tuck * (ahead < 0.0 ? 1.0 : 0.0) - 30.0 * ahead);
    foot.toe_bend *= 1.0 - tuck;
    body.arms[side] =
        swung_arm(side, kStretched.arm_swing + 14.0 * tuck - 20.0 * moving - 45.0 * ahead,
                  kStretched.arm_spread + 20.0 * tuck, kStretched.elbow + 15.0 * tuck + 25.0 * moving);
  }
  return body;
}

Body free_fall(double seconds) {
  const double phase = seconds / kFreeFallSeconds;
  Body body = squat(kStretched);
  body.chest = pitched(12.0) * yawed(5.0 * wave(phase, 0.0));
  body.head = pitched(22.0);  // It watches the ground.
  for (const Side side : kSides) {
    const double own = side == kLeft ? phase : phase + 0.5;
    Foot& foot = body.feet[side];
    foot.ankle += glm::dvec3(outward(side) * 0.03, 0.11 + 0.07 * wave(own, 0.85), 0.13 * wave(own, 0.0));
    foot.toe_bend = 0.0;
    body.arms[side] = swung_arm(side, 22.0 - 22.0 * wave(own, 0.0), 62.0 + 12.0 * wave(own, 0.25),
                                42.0 + 10.0 * wave(own, 0.6));
  }
  return body;
}

Body land(double seconds) {
  const Squat end;
  const auto through = [&](double Squat::*part, double time, double deepest) {
    return keyed(seconds, {{0.0, kStretched.*part}, {time, deepest}, {kLandSeconds, end.*part}});
  };
  // The pelvis arrives falling, and the legs take the speed out of it.
  const double height =
      keyed(seconds, {{0.0, kStretched.height}, {0.15, 0.8}, {kLandSeconds, end.height}}, {.first = -2.0});
  return squat({.height = height,
                .lean = through(&Squat::lean, 0.2, 26.0),
                .heels = through(&Squat::heels, 0.1, 0.0),
                .arm_swing = through(&Squat::arm_swing, 0.22, 34.0),
                .arm_spread = through(&Squat::arm_spread, 0.2, 16.0),
                .elbow = through(&Squat::elbow, 0.24, 50.0)});
}

Body flinch(double seconds) {
  const Squat rest;
  const auto through = [&](double Squat::*part, double time, double furthest) {
    return keyed(seconds, {{0.0, rest.*part}, {time, furthest}, {kFlinchSeconds, rest.*part}});
  };
  return squat({.height = through(&Squat::height, 0.16, 0.9),
                .lean = through(&Squat::lean, 0.14, 24.0),
                .arm_swing = through(&Squat::arm_swing, 0.17, 30.0),
                .arm_spread = through(&Squat::arm_spread, 0.17, 14.0),
                .elbow = through(&Squat::elbow, 0.18, 85.0)});
}

Body lunge(double seconds) {
  const double forward = keyed(
      seconds, {{0.0, 0.0}, {0.14, 0.1}, {0.32, 0.56}, {0.58, 1.5}, {0.76, 1.68}, {1.05, 1.9}, {1.3, 2.0}});
  const double height = keyed(
      seconds,
      {{0.0, kStandingHeight}, {0.3, 0.85}, {0.46, 0.87}, {0.7, 0.74}, {1.05, 0.92}, {1.3, kStandingHeight}});
  const double lean = keyed(seconds, {{0.0, 0.0}, {0.28, 20.0}, {0.48, 15.0}, {0.68, 22.0}, {1.25, 0.0}});
  const double twist = keyed(seconds, {{0.0, 0.0}, {0.38, -30.0}, {0.62, 30.0}, {0.76, 28.0}, {1.25, 0.0}});

  Body body = stand();
  body.pelvis.position = {0.0, height, body.pelvis.position.z + forward};
  body.pelvis.rotation = pitched(0.6 * lean) * yawed(0.4 * twist);
  body.chest = pitched(lean) * yawed(twist);
  body.head = pitched(0.2 * lean);
  lunge_with_feet(seconds, body);
  lunge_with_arms(seconds, body);
  return body;
}

}  // namespace footfall::mannequin
