#include "tests/tools/import/humanoid/figure.h"

#include <algorithm>

#include "shared/math/elementary.h"
#include "shared/math/random.h"
#include "tools/import/humanoid/human_footage.h"
#include "tools/import/source/decompose.h"

namespace footfall {

Figure::Figure() : skeleton(default_avatar()->skeleton()) {}

Figure& Figure::bend(HumanBone bone, const glm::dvec3& axis, double degrees) {
  Joint& joint = skeleton[index_by_name(skeleton, name_of(bone))];
  const glm::quat above = decompose(model_matrix(skeleton, rest_pose(skeleton), joint.parent)).rotation;
  joint.rest.rotation =
      glm::conjugate(above) * glm::quat(turn_about(axis, to_radians(degrees))) * above * joint.rest.rotation;
  return *this;
}

Figure& Figure::stretch(HumanBone bone, float factor) {
  const auto offset = [&](HumanBone of) -> glm::vec3& {
    return skeleton[index_by_name(skeleton, name_of(of))].rest.translation;
  };
  if (bone == HumanBone::kLeftLowerLeg || bone == HumanBone::kLeftFoot) {
    move({0.0f, offset(bone).y * (1.0f - factor), 0.0f});
  }
  offset(bone) *= factor;
  if (opposite(bone) != bone) offset(opposite(bone)) *= factor;
  return *this;
}

Figure& Figure::remove(HumanBone bone) {
  const Index gone = index_by_name(skeleton, name_of(bone));
  const Joint removed = skeleton[gone];
  skeleton.erase(skeleton.begin() + gone);
  for (Joint& joint : skeleton) {
    if (joint.parent == gone) {
      joint.parent = removed.parent;
      joint.rest.translation += removed.rest.translation;
    } else if (joint.parent != kNone && joint.parent > gone) {
      --joint.parent;
    }
  }
  return *this;
}

Figure& Figure::move(const glm::vec3& metres) {
  skeleton.front().rest.translation += metres;
  return *this;
}

Figure& Figure::scramble() {
  Random random(7);
  const auto any_axes = [&](const glm::dvec3& position) {
    const glm::dquat turn = glm::normalize(glm::dquat(random.between(-1, 1), random.between(-1, 1),
                                                      random.between(-1, 1), random.between(-1, 1)));
    return to_matrix({position, glm::quat(turn), glm::vec3(0.01f)});
  };
  std::vector<glm::dmat4> matrices{any_axes(glm::dvec3(0.0))};
  for (const glm::dmat4& matrix : model_matrices(skeleton, rest_pose(skeleton))) {
    matrices.push_back(any_axes(position_of(matrix)));
  }
  skeleton.insert(skeleton.begin(), {"Top", kNone, decompose(matrices.front())});
  for (std::size_t i = 1; i < skeleton.size(); ++i) {
    Joint& joint = skeleton[i];
    joint.parent = static_cast<Index>(joint.parent == kNone ? 0 : joint.parent + 1);
    joint.rest = decompose(glm::inverse(matrices[joint.parent]) * matrices[i]);
  }
  return *this;
}

std::shared_ptr<const Avatar> Figure::avatar() const {
  return std::make_shared<const Avatar>(skeleton, find_body(skeleton));
}

Stance stance_at(const Footage& footage, const Avatar& avatar, double time) {
  return {avatar, footage.sample(avatar.skeleton(), time)};
}

Footage still(const Avatar& avatar, const std::function<void(Stance&)>& pose) {
  Stance stance(avatar);
  pose(stance);
  LocalPose locals = avatar.t_pose();
  stance.write(avatar.human_joints(), locals);
  return human_footage({.end = 1.0}, std::make_shared<const Avatar>(avatar),
                       std::vector<AnimatedChannels>(locals.size()), [locals](double) { return locals; });
}

double degrees_between(const glm::dquat& a, const glm::dquat& b) {
  return to_degrees(angle_between(glm::quat(a), glm::quat(b)));
}

double degrees_between(const glm::dvec3& a, const glm::dvec3& b) {
  return to_degrees(angle_between(a, b));
}

}  // namespace footfall
