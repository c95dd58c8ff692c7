#include "tools/import/humanoid/hitboxes.h"

#include <algorithm>
#include <utility>

// All is laid out in the T-pose. Bare numbers are metres on a person who is 1.8 m tall.

namespace footfall {
namespace {

using enum HumanBone;

constexpr double kUsualFrame = 1.5;   // From ankle to hip to the base of the skull.
constexpr double kUsualCrown = 0.21;  // From there to the top of the head.
constexpr glm::dvec3 kAbove{0.0, 1.0, 0.0};
constexpr glm::dvec3 kAhead{0.0, 0.0, 1.0};

glm::dvec3 direction_or(const glm::dvec3& vector, const glm::dvec3& otherwise) {
  return glm::length(vector) > 1e-6 ? glm::normalize(vector) : otherwise;
}

class Tailor {
 public:
  explicit Tailor(const Avatar& avatar)
      : avatar_(avatar),
        pelvis_(0.5 * (at(kLeftUpperLeg) + at(kRightUpperLeg))),
        collar_(0.5 * (at(kLeftUpperArm) + at(kRightUpperArm))),
        size_((avatar.leg_length() + glm::distance(pelvis_, at(kHead))) / kUsualFrame) {}

  std::vector<Hitbox> fit() && {
    fit_head();
    fit_trunk();
    for (const Side side : kSides) fit_arm(side);
    for (const Side side : kSides) fit_leg(side);
    return std::move(hitboxes_);
  }

 private:
  [[nodiscard]] const glm::dvec3& at(HumanBone bone) const { return avatar_.t_position(bone); }

  void add(HumanBone name, HumanBone carrier, const glm::dvec3& from, const glm::dvec3& to, double radius) {
    const TJoint& joint = avatar_.t_joints()[avatar_.joint(carrier)];
    if (glm::determinant(joint.axes) == 0.0) return;
    const glm::dmat3 to_local = glm::inverse(joint.axes);
    hitboxes_.push_back({name_of(name), avatar_.joint(carrier), to_local * (from - joint.position),
                         to_local * (to - joint.position), static_cast<float>(std::min(radius, 1000.0))});
  }

  void add_bone(HumanBone bone, HumanBone next, double radius) {
    add(bone, bone, at(bone), at(next), radius * size_);
  }

  /// By the joint that many rigs have on top of the head.
  [[nodiscard]] double crown_height() const {
    double height = 0.0;
    for (std::size_t i = 0; i < avatar_.skeleton().size(); ++i) {
      const glm::dvec3 offset = avatar_.t_joints()[i].position - at(kHead);
      const bool is_on_top = offset.y > 2.0 * glm::length(glm::dvec2(offset.x, offset.z));
      if (avatar_.skeleton()[i].parent == avatar_.joint(kHead) && is_on_top)
        height = std::max(height, offset.y);
    }
    const double usual = kUsualCrown * size_;
    return height > 0.75 * usual ? std::min(height, 3.0 * usual) : usual;
  }

  void fit_head() {
    const double head_size = crown_height() / kUsualCrown;
    const glm::dvec3 base = at(kHead) + kAhead * (0.02 * head_size);
    add(kHead, kHead, base + kAbove * (0.06 * head_size), base + kAbove * (0.11 * head_size),
        0.1 * head_size);
    const HumanBone neck = avatar_.has(kNeck) ? kNeck : avatar_.bone_above(kHead);
    add(kNeck, neck, avatar_.has(kNeck) ? at(kNeck) : collar_, at(kHead), 0.06 * size_);
  }

  /// A trunk is wider than it is deep, so its three capsules lie across it.
  void fit_trunk() {
    const double radius = std::max(0.115 * size_, 0.24 * glm::distance(pelvis_, collar_));
    const auto add_across = [&](HumanBone name, double share, double width) {
      const glm::dvec3 centre = glm::mix(pelvis_, collar_, share);
      HumanBone carrier = name == kHips ? kHips : kSpine;
      for (const HumanBone bone : {kChest, kUpperChest}) {
        if (name != kHips && avatar_.has(bone) && at(bone).y <= centre.y) carrier = bone;
      }
      const glm::dvec3 half(std::max(0.5 * width - radius, 0.0), 0.0, 0.0);
      add(name, carrier, centre - half, centre + half, radius);
    };
    const double shoulders = glm::distance(at(kLeftUpperArm), at(kRightUpperArm));
    const double hips = glm::distance(at(kLeftUpperLeg), at(kRightUpperLeg)) + 0.16 * size_;
    add_across(kChest, 0.87, shoulders);
    add_across(kSpine, 0.48, 0.44 * (shoulders + hips));
    add_across(kHips, 0.1, hips);
  }

  void fit_arm(Side side) {
    const HumanBone elbow = on_side(kLeftLowerArm, side);
    const HumanBone hand = on_side(kLeftHand, side);
    const HumanBone knuckle = on_side(kLeftMiddle1, side);
    add_bone(on_side(kLeftUpperArm, side), elbow, 0.055);
    add_bone(elbow, hand, 0.045);
    const glm::dvec3 palm = avatar_.has(knuckle)
                                ? at(knuckle) - at(hand)
                                : direction_or(at(hand) - at(elbow), kAhead) * (0.09 * size_);
    add(hand, hand, at(hand) + palm * 0.55, at(hand) + palm * 1.25, 0.048 * size_);
  }

  void fit_leg(Side side) {
    const HumanBone knee = on_side(kLeftLowerLeg, side);
    const HumanBone foot = on_side(kLeftFoot, side);
    const HumanBone toes = on_side(kLeftToes, side);
    add_bone(on_side(kLeftUpperLeg, side), knee, 0.08);
    add_bone(knee, foot, 0.055);
    const double radius = 0.047 * size_;
    const glm::dvec3 heel(at(foot).x, std::max(radius, at(foot).y - 2.0 * radius), at(foot).z);
    const glm::dvec3 ball = avatar_.has(toes) ? glm::dvec3(at(toes).x, radius, at(toes).z)
                                              : glm::dvec3(heel.x, radius, heel.z + 0.13 * size_);
    const glm::dvec3 overhang = direction_or(ball - heel, kAhead) * (0.025 * size_);
    add(foot, foot, heel - overhang, ball + overhang, radius);
  }

  const Avatar& avatar_;
  glm::dvec3 pelvis_;  ///< Between the hip joints,
  glm::dvec3 collar_;  ///< and between the shoulder joints.
  double size_;        ///< 1 for a person who is 1.8 m tall.
  std::vector<Hitbox> hitboxes_;
};

}  // namespace

std::vector<Hitbox> humanoid_hitboxes(const Avatar& avatar) {
  return Tailor(avatar).fit();
}

}  // namespace footfall
