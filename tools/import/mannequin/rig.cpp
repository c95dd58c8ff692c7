#include "tools/import/mannequin/rig.h"

#include <string>
#include <utility>

#include "shared/math/elementary.h"

namespace footfall::mannequin {
namespace {

glm::dquat turned(const glm::dvec3& axis, double degrees) {
  const SinCos half = sin_cos(to_radians(degrees) / 2.0);
  return {half.cos, axis * half.sin};
}

std::string name_of(Side side, const char* part) {
  return std::string(side == kLeft ? "Left" : "Right") + part;
}

}  // namespace

glm::dquat pitched(double degrees) {
  return turned({1.0, 0.0, 0.0}, degrees);
}

glm::dquat yawed(double degrees) {
  return turned({0.0, 1.0, 0.0}, degrees);
}

glm::dquat rolled(double degrees) {
  return turned({0.0, 0.0, 1.0}, degrees);
}

Skeleton make_skeleton() {
  Skeleton skeleton;
  const auto branch = [&](Index parent, std::string name, const glm::dvec3& offset) {
    skeleton.push_back({std::move(name), parent, {.translation = glm::vec3(offset)}});
  };
  const auto extend = [&](std::string name, const glm::dvec3& offset) {
    branch(static_cast<Index>(skeleton.size() - 1), std::move(name), offset);
  };

  branch(kNone, "Hips", {0.0, kAnkleHeight + kShin + kThigh - kHipsToHip.y, 0.0});
  extend("Spine", {0.0, 0.10, 0.0});
  extend("Chest", {0.0, 0.18, 0.0});
  extend("Neck", {0.0, 0.25, 0.0});
  extend("Head", {0.0, 0.08, 0.0});
  extend("HeadTop", {0.0, 0.21, 0.0});
  for (const Side side : kSides) {
    branch(kChest, name_of(side, "Shoulder"), on_side(side, kChestToShoulder));
    extend(name_of(side, "UpperArm"), on_side(side, {kCollarBone, 0.0, 0.0}));
    extend(name_of(side, "LowerArm"), on_side(side, {kUpperArm, 0.0, 0.0}));
    extend(name_of(side, "Hand"), on_side(side, {kForearm, 0.0, 0.0}));
  }
  for (const Side side : kSides) {
    branch(kHips, name_of(side, "UpperLeg"), on_side(side, kHipsToHip));
    extend(name_of(side, "LowerLeg"), {0.0, -kThigh, 0.0});
    extend(name_of(side, "Foot"), {0.0, -kShin, 0.0});
    extend(name_of(side, "Toes"), kAnkleToBall);
    extend(name_of(side, "ToesEnd"), {0.0, 0.0, 0.07});
  }
  branch(kChest, "BackSocket", kSlingPosition);
  skeleton.back().rest.rotation = glm::quat(rolled(kSlingRoll) * pitched(kSlingPitch + 360.0));
  branch(kShoulder[kRight] + 3U, "HandSocket", glm::dvec3(0.0));
  skeleton.back().rest.rotation = glm::quat(rolled(-90.0) * pitched(90.0));  // Along the fingers, thumb up.
  return skeleton;
}

}  // namespace footfall::mannequin
