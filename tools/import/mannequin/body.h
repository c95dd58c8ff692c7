#pragma once

#include <array>
#include <span>

#include "tools/import/mannequin/rig.h"

// A pose as an animator would describe it: where the pelvis and the feet are, and which way the chest and the
// head look. Lengths are metres and angles degrees.

namespace footfall::mannequin {

/// The knee points the way that the foot does.
struct Foot {
  glm::dvec3 ankle{0.0};  ///< Model space.
  double yaw = 0.0;
  double pitch = 0.0;     ///< Positive raises the heel.
  double toe_bend = 0.0;  ///< Upward.
};

/// Rotations are from an arm that hangs straight down, palm inward.
struct Arm {
  glm::dquat upper{1.0, 0.0, 0.0, 0.0};  ///< In the chest's space.
  double elbow = 0.0;
  glm::dquat hand{1.0, 0.0, 0.0, 0.0};  ///< In the forearm's space.
};

struct Placement {
  glm::dvec3 position{0.0};
  glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
};

struct Body {
  Placement pelvis;                      ///< Model space.
  glm::dquat chest{1.0, 0.0, 0.0, 0.0};  ///< Model space.
  glm::dquat head{1.0, 0.0, 0.0, 0.0};   ///< Model space.
  std::array<Foot, 2> feet;
  std::array<Arm, 2> arms;
};

/// A foot rocked onto its ball, or its heel, without slipping. Flat, its ankle would be over `print`.
[[nodiscard]] Foot planted_foot(const glm::dvec3& print, double yaw, double pitch);

/// The same if `print` is on the ground. Above it, the toes straighten.
[[nodiscard]] Foot stepping_foot(const glm::dvec3& print, double yaw, double pitch);

/// An arm swung forward and spread outward. The more its elbow bends, the more the forearm turns inward.
[[nodiscard]] Arm swung_arm(Side side, double swing, double spread, double elbow);

/// An arm with its hand at `grip`, pointing along the grip's +Z, and its elbow toward `elbow_direction`. Both
/// are in the chest's space.
[[nodiscard]] Arm reaching_arm(Side side, const Placement& grip, const glm::dvec3& elbow_direction);

[[nodiscard]] glm::dquat blend(const glm::dquat& from, const glm::dquat& to, double fraction);

[[nodiscard]] Arm mix(const Arm& from, const Arm& to, double fraction);

/// A mix that curves toward `via` on the way.
[[nodiscard]] Arm arc(const Arm& from, const Arm& via, const Arm& to, double fraction);

[[nodiscard]] glm::dvec3 hip_position(const Placement& pelvis, Side side);

/// From hip to ankle, with the knee bent this far from straight; and the inverse.
[[nodiscard]] double leg_length(double knee);
[[nodiscard]] double knee_bend(double length);

/// Writes the channels that a body decides, and leaves the others.
void solve(const Body& body, std::span<Transform> locals);

}  // namespace footfall::mannequin
