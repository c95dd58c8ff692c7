#include "tools/import/mannequin/weapon.h"

#include <glm/common.hpp>

#include "tools/import/mannequin/crouch.h"
#include "tools/import/mannequin/keys.h"
#include "tools/import/mannequin/moves.h"

namespace footfall::mannequin {
namespace {

constexpr double kGrabTime = 0.35;

// In the chest's space.
constexpr glm::dvec3 kAimPosition{-0.09, 0.15, 0.25};
constexpr glm::dvec3 kRecoil{0.0, 0.015, -0.05};
constexpr glm::dvec3 kElbowRaised{-0.6, 0.3, 1.0};
constexpr glm::dvec3 kElbowLowered{-0.7, -1.0, 0.0};

/// Holds the left hand near the fore-grip. It does not follow the weapon exactly: that is left to IK.
Arm supporting_arm(const Placement& weapon) {
  return reaching_arm(
      kLeft,
      {weapon.position + weapon.rotation * glm::dvec3(0.05, -0.06, 0.16), weapon.rotation * yawed(-30.0)},
      {0.4, -1.0, 0.0});
}

/// Both hands on a weapon that drifts with the breath.
Body holding(const Placement& still, double seconds) {
  const double breath = wave(seconds / kAimSeconds, 0.25);
  const Placement weapon{still.position + glm::dvec3(0.0, 0.004 * breath, 0.0),
                         still.rotation * pitched(-0.6 * breath)};
  Body body = stand();
  body.arms = {supporting_arm(still), reaching_arm(kRight, weapon, kElbowLowered)};
  return body;
}

/// Raised by as much as a crouch leans the chest.
Placement crouched_aim() {
  const glm::dvec3 shoulders{0.0, kChestToShoulder.y, 0.0};
  const glm::dquat upright = pitched(-kCrouchLean);
  return {shoulders + upright * (kAimPosition - shoulders), upright};
}

Body recoiling(const Placement& still, double seconds) {
  const double kick = keyed(seconds, {{0.0, 0.0}, {0.06, 1.0}, {kFireSeconds, 0.0}});
  return holding({still.position + still.rotation * (kick * kRecoil), still.rotation * pitched(-7.0 * kick)},
                 0.0);
}

}  // namespace

Body draw(double seconds) {
  const auto carried = [&](double slung, double overhead, double aimed) {
    return keyed(seconds, {{kGrabTime, slung}, {0.58, overhead}, {kDrawSeconds, aimed}});
  };
  const Placement weapon{
      .position = {carried(kSlingPosition.x, -0.24, kAimPosition.x),
                   carried(kSlingPosition.y, 0.5, kAimPosition.y),
                   carried(kSlingPosition.z, 0.1, kAimPosition.z)},
      .rotation = rolled(carried(kSlingRoll, 10.0, 0.0)) * pitched(carried(kSlingPitch, -135.0, 0.0))};
  const glm::dvec3 elbow = glm::mix(kElbowRaised, kElbowLowered, ease(seconds, 0.45, kDrawSeconds));

  Body body = stand();
  const Arm rising = swung_arm(kRight, 70.0, 10.0, 140.0);
  body.arms[kRight] =
      arc(body.arms[kRight], rising, reaching_arm(kRight, weapon, elbow), ease(seconds, 0.0, kGrabTime));
  body.arms[kLeft] = mix(body.arms[kLeft], supporting_arm({kAimPosition}), ease(seconds, 0.4, kDrawSeconds));
  return body;
}

Body aim(double seconds) {
  return holding({kAimPosition}, seconds);
}

Body aim_crouched(double seconds) {
  return holding(crouched_aim(), seconds);
}

Body fire(double seconds) {
  return recoiling({kAimPosition}, seconds);
}

Body fire_crouched(double seconds) {
  return recoiling(crouched_aim(), seconds);
}

Body holster(double seconds) {
  return draw(kDrawSeconds - seconds);
}

}  // namespace footfall::mannequin
