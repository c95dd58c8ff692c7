#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/import/bake/body.h"
#include "tools/import/bake/geometry.h"

namespace footfall {

/// The angles at which a bone's three muscles are -1 and 1: degrees about its X (twist), Y and Z.
struct MuscleRange {
  glm::dvec3 min{0.0};
  glm::dvec3 max{0.0};
};

/// The share of its twist that each limb bone keeps; the next bone takes the rest.
struct TwistShares {
  double upper_arm = 0.5;
  double lower_arm = 0.5;
  double upper_leg = 0.5;
  double lower_leg = 0.5;
};

/// What an author has said of a humanoid. Whatever is left out is guessed.
struct HumanDescription {
  /// Each bone's joint; empty if it has none. If all are empty, they are found by name.
  PerBone<std::string> joints;

  /// Local transforms by joint name, in our space. Other joints keep their rest, and unknown names are
  /// passed over. If it is empty, the rest pose is straightened.
  std::map<std::string, Transform> t_pose;

  PerBone<std::optional<MuscleRange>> ranges;
  TwistShares twist;
};

/// A skeleton seen as a human: which joint is which bone, and how they stand in a T-pose that faces +Z.
class Avatar {
 public:
  /// Throws an Error that names the required bones that it lacks.
  Avatar(Skeleton skeleton, const HumanDescription& description);

  /// From bones that are known already, and a straightened rest pose. Throws Error likewise.
  Avatar(Skeleton skeleton, Body body);

  [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }
  [[nodiscard]] const Body& body() const { return body_; }
  [[nodiscard]] const LocalPose& t_pose() const { return t_pose_; }

  /// Metres from the ground to the centre of mass, in the T-pose. Root motion is retargeted by its ratio.
  [[nodiscard]] double human_scale() const { return human_scale_; }

  /// The joints that a body-part mask decides on: the part's bones, and any joints between them.
  /// A joint that is in no part, such as a prop or a tail, is not the humanoid's.
  [[nodiscard]] std::vector<Index> joints_in(BodyPart part) const;

 private:
  Skeleton skeleton_;
  Body body_;
  LocalPose t_pose_;
  double human_scale_ = 1.0;
};

/// A person of ordinary build whose joints are named as their bones, for muscle clips that have no model.
[[nodiscard]] std::shared_ptr<const Avatar> default_avatar();

}  // namespace footfall
