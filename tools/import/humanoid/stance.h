#pragma once

#include <span>
#include <vector>

#include "tools/import/humanoid/avatar.h"
#include "tools/import/humanoid/turns.h"

namespace footfall {

/// An avatar's pose as each joint's turn from the T-pose, in model space. Two rigs that stand alike have the
/// same turns, whatever their joints' own axes, units and rest poses.
class Stance {
 public:
  /// The T-pose.
  explicit Stance(const Avatar& avatar);

  Stance(const Avatar& avatar, const LocalPose& pose);

  [[nodiscard]] const Avatar& avatar() const { return avatar_; }
  [[nodiscard]] const glm::dquat& turn(Index joint) const { return turns_[joint]; }
  [[nodiscard]] const glm::dquat& turn(HumanBone bone) const { return turns_[avatar_.joint(bone)]; }
  [[nodiscard]] const glm::dvec3& position(HumanBone bone) const { return positions_[avatar_.joint(bone)]; }

  /// From the joint of the bone above to this bone's.
  [[nodiscard]] glm::dvec3 reach(HumanBone bone) const;

  /// Midway between a left bone and the right one.
  [[nodiscard]] glm::dvec3 middle(HumanBone left) const;

  /// The point of a foot that lies on the ground below its ankle in the T-pose.
  [[nodiscard]] glm::dvec3 sole(HumanBone foot) const;

  /// The height of the lowest heel or ball of a foot.
  [[nodiscard]] double lowest_sole() const;
  [[nodiscard]] double lowest_sole(Side side) const;

  [[nodiscard]] glm::dvec3 centre_of_mass() const;

  /// The frame that the joints of the hips and shoulders span: X is left, Y up and Z forward.
  [[nodiscard]] glm::dquat trunk_frame() const;

  /// That frame's turn from the T-pose.
  [[nodiscard]] glm::dquat orientation() const;

  /// Sets the turn of the hips and of every joint below, from a function of the joint and its parent's turn.
  template <typename Function>
  void set_turns(const Function& turn_of) {
    for (const Index joint : joints_) {
      turns_[joint] = turn_of(joint, joint == joints_.front() ? kNoTurn : turns_[parent(joint)]);
    }
    place();
  }

  /// Moves a bone off its seat, by metres in the T-pose's model space.
  void shift(HumanBone bone, const glm::dvec3& metres);

  /// Turns a bone about its joint, with all that is below it.
  void rotate(HumanBone bone, const glm::dquat& turn);

  /// Rolls the bone above `end` about its length. No other bone moves or turns.
  void roll_above(HumanBone end, double radians);

  void move(const glm::dvec3& metres);

  /// Writes the local transforms of these joints, which are the hips and some below. Those above are at rest.
  void write(std::span<const Index> joints, std::span<Transform> pose) const;

 private:
  [[nodiscard]] Index parent(Index joint) const { return avatar_.skeleton()[joint].parent; }

  /// Finds the positions below the hips.
  void place();

  const Avatar& avatar_;
  std::vector<Index> joints_;  ///< The hips, then every joint below them.
  std::vector<glm::dquat> turns_;
  std::vector<glm::dvec3> offsets_;  ///< From the parent, before that is turned.
  std::vector<glm::dvec3> positions_;
};

}  // namespace footfall
