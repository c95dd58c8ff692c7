#pragma once

#include <string>
#include <vector>

#include "shared/asset/index.h"
#include "shared/math/transform.h"

namespace footfall {

/// `constant`, times a parameter and a curve where they are given, clamped to [0, 1].
struct IkWeight {
  float constant = 1.0f;
  Index parameter = kNone;
  Index curve = kNone;

  bool operator==(const IkWeight&) const = default;
};

/// Where a limb's tip should be.
struct IkTarget {
  Index space = kNone;       ///< The joint that the three below are relative to; kNone is model space.
  glm::vec3 position{0.0f};  ///< Metres.
  glm::quat rotation{1.0f, 0.0f, 0.0f, 0.0f};  ///< Of the tip joint.
  glm::vec3 hint{0.0f};                        ///< Metres; the elbow or knee points toward it.

  bool operator==(const IkTarget&) const = default;
};

/// A two-bone limb, and the goal that it has until the game sets another. Solved in order, after all layers.
struct IkChain {
  std::string name;
  Index upper = 0;   ///< Shoulder or hip.
  Index middle = 0;  ///< Elbow or knee; a descendant of `upper`.
  Index tip = 0;     ///< Wrist or ankle; a descendant of `middle`.
  IkTarget target;
  IkWeight position_weight;
  IkWeight rotation_weight;
  IkWeight hint_weight{.constant = 0.0f};

  bool operator==(const IkChain&) const = default;
};

/// Each joint is a descendant of the one before.
struct Leg {
  Index hip = 0;
  Index knee = 0;
  Index ankle = 0;

  bool operator==(const Leg&) const = default;
};

/// Sets the feet on slopes and stairs, after all else in a pose.
struct FootIk {
  Index hips = kNone;     ///< Above every leg. It is lowered until the lowest foot reaches.
  std::vector<Leg> legs;  ///< None turns it off.
  float reach = 0.4f;     ///< Metres at scale 1: the most that a foot is raised or lowered.

  bool operator==(const FootIk&) const = default;
};

}  // namespace footfall
