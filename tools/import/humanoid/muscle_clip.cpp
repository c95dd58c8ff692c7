#include "tools/import/humanoid/muscle_clip.h"

#include <algorithm>
#include <set>
#include <utility>

#include "shared/asset/curve.h"
#include "tools/import/humanoid/feet.h"
#include "tools/import/humanoid/human_footage.h"
#include "tools/import/humanoid/muscles.h"

namespace footfall {
namespace {

using enum HumanBone;

/// Up to four curves that are read together. A missing one is 0.
class Curves {
 public:
  Curves() = default;

  Curves(const MuscleClip& clip, std::span<const std::string> names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (const auto curve = clip.curves.find(names[i]); curve != clip.curves.end()) keys_[i] = curve->second;
    }
  }

  Curves(const MuscleClip& clip, const std::string& stem) : Curves(clip, components_of(stem)) {}

  [[nodiscard]] static std::array<std::string, 4> components_of(const std::string& stem) {
    return {stem + ".x", stem + ".y", stem + ".z", stem + ".w"};
  }

  [[nodiscard]] bool empty() const { return std::ranges::all_of(keys_, &std::vector<CurveKey>::empty); }

  [[nodiscard]] glm::dvec3 vector(double phase) const {
    return {value(0, phase), value(1, phase), value(2, phase)};
  }

  /// No turn if all are 0.
  [[nodiscard]] glm::dquat rotation(double phase) const {
    return glm::normalize(glm::dquat(value(3, phase), vector(phase)));
  }

 private:
  [[nodiscard]] double value(std::size_t i, double phase) const {
    return keys_[i].empty() ? 0.0 : evaluate_curve(keys_[i], phase);
  }

  std::array<std::vector<CurveKey>, 4> keys_;
};

/// Unity's centre of mass is a little lopsided: it takes the left forearm to begin at the shoulder.
glm::dvec3 unity_centre_of_mass(const Stance& stance) {
  constexpr double kHalfForearm = 0.5 * 1.5 / 82.5;  // Of the body's mass.
  return stance.centre_of_mass() - kHalfForearm * stance.reach(kLeftLowerArm);
}

class MuscleDecoder {
 public:
  MuscleDecoder(const MuscleClip& clip, std::shared_ptr<const Avatar> avatar, const RetargetOptions& options)
      : avatar_(std::move(avatar)),
        options_(options),
        under_(clip.under),
        body_position_(clip, "RootT"),
        body_rotation_(clip, "RootQ"),
        bone_at_(avatar_->skeleton().size()) {
    under_.end = under_.start + clip.seconds;
    for (const HumanBone bone : kHumanBones) {
      const HumanBone source = read_from(bone);
      bones_[bone] = {.muscles = Curves(clip, muscle_names(source)),
                      .shift = Curves(clip, name_of(source) + "TDOF"),
                      .goal_position = Curves(clip, name_of(source) + "T"),
                      .goal_rotation = Curves(clip, name_of(source) + "Q"),
                      .frame = muscle_frame(*avatar_, bone),
                      .relaxed = relaxed_turn(bone)};
      if (avatar_->has(bone)) bone_at_[avatar_->joint(bone)] = bone;
    }
  }

  /// The times of the footage, and its named curves.
  [[nodiscard]] const Footage& under() const { return under_; }

  [[nodiscard]] std::vector<AnimatedChannels> animated() const {
    std::vector<AnimatedChannels> channels = under_.animated(avatar_->skeleton());
    for (const Index joint : avatar_->joints_in(BodyPart::kRoot)) channels[joint] = {};
    for (const Index joint : avatar_->human_joints()) channels[joint] = {.rotation = true};
    channels[avatar_->joint(kHips)].translation = true;
    return channels;
  }

  [[nodiscard]] bool has_foot_goals() const {
    return !bones_[kLeftFoot].goal_position.empty() && !bones_[kRightFoot].goal_position.empty();
  }

  /// The height of the lower foot's goal.
  [[nodiscard]] double feet_height(double time) const {
    return std::min(goal_of(kLeftFoot, phase_at(time)).sole.y, goal_of(kRightFoot, phase_at(time)).sole.y);
  }

  [[nodiscard]] LocalPose operator()(double time) const {
    const double phase = phase_at(time);
    Stance stance(*avatar_);
    bend_joints(stance, phase);
    shift_joints(stance, phase);
    stance.rotate(kHips, body_rotation(phase) * glm::conjugate(stance.orientation()));
    stance.move(body_position(phase) - unity_centre_of_mass(stance));
    // A gesture has no body, and Unity would sink it to the waist.
    if (body_position_.empty()) stance.move(-kUpward * stance.lowest_sole());
    if (has_foot_goals()) {
      const std::array goals{goal_of(kLeftFoot, phase), goal_of(kRightFoot, phase)};
      if (options_.plant_feet) plant_feet(stance, goals);
      lift_sunken_feet(stance, {goals[0].sole.y, goals[1].sole.y});
    }
    share_twist(stance);

    const Skeleton& skeleton = avatar_->skeleton();
    LocalPose pose = under_.sample(skeleton, time);
    for (Index top = skeleton[avatar_->joint(kHips)].parent; top != kNone; top = skeleton[top].parent) {
      pose[top] = skeleton[top].rest;
    }
    stance.write(avatar_->human_joints(), pose);
    return pose;
  }

 private:
  struct Bone {
    Curves muscles;
    Curves shift;          ///< In human scales, along the muscle axes of the bone above.
    Curves goal_position;  ///< In human scales, from the body.
    Curves goal_rotation;  ///< Of its muscle axes, from the body.
    glm::dquat frame = kNoTurn;
    glm::dquat relaxed = kNoTurn;
  };

  [[nodiscard]] HumanBone read_from(HumanBone bone) const { return options_.mirror ? opposite(bone) : bone; }

  /// From Unity's space to ours, and back again for a mirror image.
  template <typename Value>
  [[nodiscard]] Value seen(const Value& value) const {
    return options_.mirror ? value : reflected(value);
  }

  [[nodiscard]] double phase_at(double time) const {
    return under_.seconds() > 0.0 ? (time - under_.start) / under_.seconds() : 0.0;
  }

  [[nodiscard]] glm::dvec3 body_position(double phase) const {
    return seen(body_position_.vector(phase)) * avatar_->human_scale();
  }

  [[nodiscard]] glm::dquat body_rotation(double phase) const { return seen(body_rotation_.rotation(phase)); }

  void bend_joints(Stance& stance, double phase) const {
    PerBone<glm::dvec3> degrees(glm::dvec3(0.0));
    for (const HumanBone bone : kHumanBones) {
      glm::dvec3 muscles = bones_[bone].muscles.vector(phase);
      if (options_.mirror && side_of(bone) == Side::kCentre) muscles *= glm::dvec3(-1.0, -1.0, 1.0);
      const bool lacks_chest = (bone == kChest || bone == kUpperChest) && !avatar_->has(bone);
      degrees[lacks_chest ? avatar_->bone_above(bone) : bone] += muscle_angles(*avatar_, bone, muscles);
    }
    // Any other bone that the avatar lacks still turns those below it.
    PerBone<glm::dquat> turns(kNoTurn);
    for (const HumanBone bone : kHumanBones) {
      const Bone& own = bones_[bone];
      turns[bone] = turns[parent_of(bone)] * own.relaxed *
                    reflected(own.frame * swing_twist(degrees[bone]) * glm::conjugate(own.frame));
    }
    stance.set_turns([&](Index joint, const glm::dquat& inherited) {
      return bone_at_[joint] ? turns[*bone_at_[joint]] : inherited;
    });
  }

  void shift_joints(Stance& stance, double phase) const {
    for (const HumanBone bone : kHumanBones) {
      if (bones_[bone].shift.empty() || !avatar_->has(bone)) continue;
      const glm::dquat& frame = bones_[read_from(avatar_->bone_above(bone))].frame;
      stance.shift(bone, seen(frame * bones_[bone].shift.vector(phase)) * avatar_->human_scale());
    }
  }

  [[nodiscard]] FootGoal goal_of(HumanBone foot, double phase) const {
    const glm::dquat rotation = body_rotation(phase);
    const Bone& own = bones_[foot];
    return {body_position(phase) + rotation * seen(own.goal_position.vector(phase)) * avatar_->human_scale(),
            rotation * seen(own.goal_rotation.rotation(phase) * glm::conjugate(own.frame))};
  }

  std::shared_ptr<const Avatar> avatar_;
  RetargetOptions options_;
  Footage under_;
  Curves body_position_;
  Curves body_rotation_;
  PerBone<Bone> bones_;
  std::vector<std::optional<HumanBone>> bone_at_;  ///< One for each joint.
};

}  // namespace

bool is_human_curve(std::string_view name) {
  static const std::set<std::string, std::less<>> known = [] {
    std::set<std::string, std::less<>> names;
    const auto add = [&](const auto& more) { names.insert(more.begin(), more.end()); };
    for (const HumanBone bone : kHumanBones) {
      add(muscle_names(bone));
      add(Curves::components_of(name_of(bone) + "TDOF"));
    }
    for (const std::string goal : {"Root", "LeftFoot", "RightFoot", "LeftHand", "RightHand"}) {
      add(Curves::components_of(goal + "T"));
      add(Curves::components_of(goal + "Q"));
    }
    return names;
  }();
  return !name.empty() && known.contains(name);
}

Footage decode_muscles(MuscleClip clip, std::shared_ptr<const Avatar> avatar,
                       const RetargetOptions& options) {
  clip.under.frame_rate = clip.frame_rate;
  const auto decoder = std::make_shared<const MuscleDecoder>(clip, avatar, options);
  std::function<double(double)> feet_at;
  if (decoder->has_foot_goals()) feet_at = [decoder](double time) { return decoder->feet_height(time); };
  return human_footage(
      decoder->under(), std::move(avatar), decoder->animated(),
      [decoder](double time) { return (*decoder)(time); }, std::move(feet_at));
}

}  // namespace footfall
