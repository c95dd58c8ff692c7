#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/import/bake/body.h"
#include "tools/import/bake/geometry.h"

namespace footfall {

class Stance;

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

/// A joint in the T-pose, in model space.
struct TJoint {
  glm::dvec3 position{0.0};
  glm::dmat3 axes{1.0};                     ///< With their scale.
  glm::dquat rotation{1.0, 0.0, 0.0, 0.0};  ///< Of those axes; of their opposites if they are reflected.
};

/// A skeleton seen as a human: which joint is which bone, and how they stand in a T-pose that faces +Z.
class Avatar {
 public:
  /// Throws an Error that names the required bones that it lacks.
  Avatar(Skeleton skeleton, const HumanDescription& description);

  /// From bones that are known already, and a straightened rest pose. Throws Error likewise.
  Avatar(Skeleton skeleton, Anatomy body);

  /// The same human, on a skeleton that has had joints added to its end.
  [[nodiscard]] Avatar extended(Skeleton skeleton) const;

  /// The same human, whose feet are flat when they point this many radians lower. For a rig that does not
  /// know its ground.
  [[nodiscard]] Avatar with_feet_pitched(double radians) const;

  [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }
  [[nodiscard]] const Anatomy& body() const { return body_; }
  [[nodiscard]] const LocalPose& t_pose() const { return t_pose_; }
  [[nodiscard]] const std::vector<TJoint>& t_joints() const { return t_joints_; }
  [[nodiscard]] const PerBone<std::optional<MuscleRange>>& ranges() const { return ranges_; }
  [[nodiscard]] const TwistShares& twist() const { return twist_; }

  [[nodiscard]] Index joint(HumanBone bone) const { return body_.bones[bone]; }
  [[nodiscard]] bool has(HumanBone bone) const { return joint(bone) != kNone; }

  /// Where a bone that it has lies in the T-pose. The ground is at a height of 0.
  [[nodiscard]] const glm::dvec3& t_position(HumanBone bone) const { return t_joints_[joint(bone)].position; }

  /// The nearest bone above that it has.
  [[nodiscard]] HumanBone bone_above(HumanBone bone) const;

  /// Metres from hip to knee to ankle.
  [[nodiscard]] double leg_length() const;

  /// False if its file does not stand it on the ground, so that the height of its ankles is a guess.
  [[nodiscard]] bool knows_ground() const { return knows_ground_; }

  /// Metres from the ground to the centre of mass, in the T-pose. Root motion is retargeted by its ratio.
  [[nodiscard]] double human_scale() const { return human_scale_; }

  /// The hips, each other bone, and the joints between them; parents first.
  [[nodiscard]] const std::vector<Index>& human_joints() const { return human_joints_; }

  /// The joints that a body-part mask decides on: the part's bones, and any joints between them.
  /// A joint that is in no part, such as a prop or a tail, is not the humanoid's.
  [[nodiscard]] std::vector<Index> joints_in(BodyPart part) const;

 private:
  void check_bones();
  void find_t_pose(const std::map<std::string, Transform>& given);
  void stand(Stance& stance, double ankle_height);
  void set_t_pose(LocalPose pose);

  Skeleton skeleton_;
  Anatomy body_;
  PerBone<std::optional<MuscleRange>> ranges_;
  TwistShares twist_;
  std::vector<Index> human_joints_;
  LocalPose t_pose_;
  std::vector<TJoint> t_joints_;
  double human_scale_ = 1.0;
  bool knows_ground_ = true;
};

/// The required bones that a body lacks, as a list for a message. Empty if it has them all.
[[nodiscard]] std::string missing_bones(const Anatomy& body);

/// Whether a skeleton has every required bone and, unlike a fox, rests with its trunk above its legs.
[[nodiscard]] bool is_humanoid(const Skeleton& skeleton, const Anatomy& body);

/// A person of ordinary build whose joints are named as their bones, for muscle clips that have no model.
[[nodiscard]] std::shared_ptr<const Avatar> default_avatar();

}  // namespace footfall
