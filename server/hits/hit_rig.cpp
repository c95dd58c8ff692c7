#include "server/hits/hit_rig.h"

#include <algorithm>
#include <cmath>

#include "shared/math/elementary.h"

namespace footfall {
namespace {

constexpr float kFullWeight = 1.01f;  // With room for quantising.
constexpr double kRounding = 1e-4;    // Metres.
constexpr Reach kEverywhere{1e12, -1e12, 1e12};

std::vector<Index> joints_needed(const Character& character, std::span<const Hitbox> shapes) {
  std::vector<bool> needed(character.skeleton.size());
  const auto need = [&](Index joint) {
    for (; joint != kNone && !needed[joint]; joint = character.skeleton[joint].parent) needed[joint] = true;
  };
  for (const Hitbox& shape : shapes) need(shape.joint);
  for (const Leg& leg : character.foot_ik.legs) need(leg.ankle);  // The feet decide how low the hips go.
  std::vector<Index> joints;
  for (std::size_t joint = 0; joint < needed.size(); ++joint) {
    if (needed[joint]) joints.push_back(static_cast<Index>(joint));
  }
  return joints;
}

Index place_of(Index joint, std::span<const Index> joints) {
  return joint == kNone ? kNone
                        : static_cast<Index>(std::ranges::lower_bound(joints, joint) - joints.begin());
}

/// For a pose that has only `joints`.
FootPlanter planter_of(const Character& character, std::span<const Index> joints) {
  Character part{.capsule = character.capsule, .foot_ik = character.foot_ik};
  for (const Index joint : joints) {
    Joint& kept = part.skeleton.emplace_back(character.skeleton[joint]);
    kept.parent = place_of(kept.parent, joints);
  }
  part.foot_ik.hips = place_of(part.foot_ik.hips, joints);
  for (Leg& leg : part.foot_ik.legs) {
    leg = {place_of(leg.hip, joints), place_of(leg.knee, joints), place_of(leg.ankle, joints)};
  }
  return FootPlanter(part);
}

glm::dvec3 turned(const glm::dvec3& vector, const SinCos& yaw) {
  return {vector.x * yaw.cos + vector.z * yaw.sin, vector.y, vector.z * yaw.cos - vector.x * yaw.sin};
}

/// `yaw` is the posture's.
WorldCapsule in_world(const Hitbox& shape, const JointPose& joint, const Posture& posture,
                      const SinCos& yaw) {
  const double scale = posture.scale;
  const auto placed = [&](const glm::vec3& end) {
    const glm::dvec3 point = joint.position + joint.rotation * (end * joint.scale);
    return posture.root.position + turned(point * scale, yaw);
  };
  return {{placed(shape.from), placed(shape.to)}, shape.radius * scale};
}

bool overshoots_freely(const Motion& motion) {
  return motion.kind == MotionKind::kDirect && !motion.normalise;
}

}  // namespace

HitRig::HitRig(const Character& character, std::span<const Hitbox> shapes)
    : joints_(joints_needed(character, shapes)),
      poser_(character, joints_),
      planter_(planter_of(character, joints_)),
      shapes_(shapes.begin(), shapes.end()),
      may_overshoot_(std::ranges::any_of(character.controller.motions, overshoots_freely)),
      character_(character) {
  if (shapes_.empty()) return;
  // A JointPose has one scale. What it leaves out of the joint's axes at rest goes into the ends.
  const std::vector<glm::dmat4> matrices = model_matrices(character.skeleton, rest_pose(character.skeleton));
  std::vector<JointPose> rest(joints_.size());
  PoseScratch scratch;
  poser_.pose(Recipe{std::vector(character.controller.layers.size(), 1.0f)}, scratch, rest);
  for (Hitbox& shape : shapes_) {
    const JointPose& joint = rest[place_of(shape.joint, joints_)];
    if (joint.scale == 0.0f) continue;
    const glm::mat3 axes(matrices[shape.joint]);
    for (glm::vec3* end : {&shape.from, &shape.to})
      *end = glm::conjugate(joint.rotation) * (axes * *end) / joint.scale;
  }
  reach_ = reach_of(character, shapes_);
  for (Hitbox& shape : shapes_) {
    shape.joint = place_of(shape.joint, joints_);
    extents_.push_back(std::max(glm::length(shape.from), glm::length(shape.to)));
  }
}

void HitRig::pose(const Posture& posture, const Level& level, HitRigScratch& scratch) const {
  if (shapes_.empty()) return;
  scratch.joints.resize(joints_.size());
  poser_.pose(posture.recipe, scratch.pose, scratch.joints);
  planter_.plant(level, posture.root, posture.scale, scratch.joints);
}

void HitRig::place(const Posture& posture, const Level& level, HitRigScratch& scratch,
                   std::vector<WorldCapsule>& capsules) const {
  pose(posture, level, scratch);
  const SinCos yaw = sin_cos(posture.root.yaw);
  capsules.clear();
  for (const Hitbox& shape : shapes_)
    capsules.push_back(in_world(shape, scratch.joints[shape.joint], posture, yaw));
}

std::optional<Contact> HitRig::sweep(const Posture& posture, const Level& level, const Ray& ray,
                                     double radius, HitRigScratch& scratch) const {
  pose(posture, level, scratch);
  // Most shapes are ruled out in model space, by how far their joints are from the ray's line.
  const SinCos yaw = sin_cos(posture.root.yaw);
  const SinCos back{-yaw.sin, yaw.cos};
  const glm::dvec3 direction = turned(ray.direction, back);
  const glm::dvec3 origin = turned(ray.origin - posture.root.position, back) / double{posture.scale};
  const glm::dvec3 abreast = origin - direction * glm::dot(origin, direction);
  const double width = radius / posture.scale + kRounding;

  std::optional<Contact> first;
  for (std::size_t i = 0; i < shapes_.size(); ++i) {
    const JointPose& joint = scratch.joints[shapes_[i].joint];
    const glm::dvec3 offset = glm::dvec3(joint.position) - abreast;
    const double along = glm::dot(offset, direction);
    const double reach = extents_[i] * std::abs(joint.scale) + shapes_[i].radius + width;
    if (glm::dot(offset, offset) - along * along > reach * reach) continue;
    const std::optional<Contact> contact = touch(ray, radius, in_world(shapes_[i], joint, posture, yaw));
    if (!contact || (first && contact->distance >= first->distance)) continue;
    first = contact;
    first->hitbox = static_cast<Index>(i);
  }
  return first;
}

Reach HitRig::reach(const Recipe& recipe) const {
  if (!may_overshoot_) return reach_;
  float weight = 0.0f;
  std::uint8_t layer = 0;
  for (const RecipeEntry& entry : recipe.entries) {
    if (entry.clip == kNone || character_.clips[entry.clip].tracks.empty()) continue;
    weight = entry.weight + (entry.layer == layer ? weight : 0.0f);
    layer = entry.layer;
    if (weight > kFullWeight) return kEverywhere;
  }
  return reach_;
}

}  // namespace footfall
