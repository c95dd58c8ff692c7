#pragma once

#include <array>
#include <cstdint>

#include <glm/vec3.hpp>

#include "shared/asset/skeleton.h"

// The mannequin's bones: 1.8 m tall, in a T-pose, facing +Z. Every rest rotation but the sockets' is
// identity.

namespace footfall::mannequin {

enum Side : std::uint8_t { kLeft, kRight };
inline constexpr std::array kSides{kLeft, kRight};

/// The sign of X on that side of the body.
[[nodiscard]] constexpr double outward(Side side) {
  return side == kLeft ? 1.0 : -1.0;
}

// Joints, in the skeleton's order. A limb's are consecutive, from the body outward.
inline constexpr Index kHips = 0;
inline constexpr Index kSpine = 1;
inline constexpr Index kChest = 2;
inline constexpr Index kNeck = 3;
inline constexpr Index kHead = 4;
inline constexpr std::array<Index, 2> kShoulder{6, 10};   ///< Then upper arm, lower arm, hand.
inline constexpr std::array<Index, 2> kUpperLeg{14, 19};  ///< Then lower leg, foot, toes, their end.

// Metres. Offsets are those of the left side.
inline constexpr double kThigh = 0.43;
inline constexpr double kShin = 0.42;
inline constexpr double kUpperArm = 0.30;
inline constexpr double kForearm = 0.27;
inline constexpr double kAnkleHeight = 0.08;
inline constexpr glm::dvec3 kHipsToHip{0.09, -0.05, 0.0};
inline constexpr glm::dvec3 kAnkleToBall{0.0, -0.06, 0.14};
inline constexpr glm::dvec3 kAnkleToHeel{0.0, -kAnkleHeight, -0.06};
inline constexpr glm::dvec3 kChestToShoulder{0.03, 0.20, 0.0};
inline constexpr double kCollarBone = 0.16;

/// The rifle's socket on the back, in the chest's space. A socket is at the grip, and its +Z is the barrel.
inline constexpr glm::dvec3 kSlingPosition{-0.15, 0.27, -0.14};
inline constexpr double kSlingPitch = -270.0;  ///< Degrees: muzzle down, by way of up and back.
inline constexpr double kSlingRoll = 20.0;     ///< Degrees: across the back.

/// A left-side offset, for either side.
[[nodiscard]] inline glm::dvec3 on_side(Side side, const glm::dvec3& left) {
  return {outward(side) * left.x, left.y, left.z};
}

// Rotations, in degrees. Positive pitch leans forward, yaw turns left, and roll raises the left side.
[[nodiscard]] glm::dquat pitched(double degrees);
[[nodiscard]] glm::dquat yawed(double degrees);
[[nodiscard]] glm::dquat rolled(double degrees);

[[nodiscard]] Skeleton make_skeleton();

}  // namespace footfall::mannequin
