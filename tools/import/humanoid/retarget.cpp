#include "tools/import/humanoid/retarget.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "shared/math/elementary.h"
#include "tools/import/humanoid/feet.h"
#include "tools/import/humanoid/human_footage.h"
#include "tools/import/humanoid/links.h"
#include "tools/import/humanoid/muscles.h"

namespace footfall {
namespace {

using enum HumanBone;

double ankle_height(const Avatar& avatar) {
  return 0.5 * (avatar.t_position(kLeftFoot).y + avatar.t_position(kRightFoot).y);
}

/// Metres that an avatar's left hip is to the left of the middle.
double half_hip_width(const Avatar& avatar) {
  return 0.5 * (avatar.t_position(kLeftUpperLeg).x - avatar.t_position(kRightUpperLeg).x);
}

/// The height at which the soles mostly come to rest in a take, for a rig whose rest pose does not tell.
double find_ground(const Footage& footage, const Avatar& avatar) {
  if (avatar.knows_ground() || !footage.file) return 0.0;
  constexpr std::size_t kSamples = 64;
  const Take& take = footage.file->takes[footage.take];
  std::array<double, kSamples> heights{};
  for (std::size_t i = 0; i < kSamples; ++i) {
    const double time = std::lerp(take.start, take.end, (static_cast<double>(i) + 0.5) / kSamples);
    heights[i] = Stance(avatar, footage.sample(avatar.skeleton(), time)).lowest_sole();
  }
  std::ranges::sort(heights);
  const double ground = heights[kSamples / 6];
  return ground < 0.2 * avatar.leg_length() ? ground : 0.0;  // Else it swims, flies or hangs throughout.
}

class Retargeter {
 public:
  Retargeter(Footage footage, std::shared_ptr<const Avatar> from, std::shared_ptr<const Avatar> to,
             const RetargetOptions& options)
      : footage_(std::move(footage)),
        from_(std::move(from)),
        to_(std::move(to)),
        options_(options),
        links_(link_avatars(*from_, *to_, options.mirror)),
        ratio_(by_legs() ? to_->leg_length() / from_->leg_length()
                         : to_->human_scale() / from_->human_scale()),
        ground_(links_.same_rig ? 0.0 : find_ground(footage_, *from_)) {}

  [[nodiscard]] std::vector<AnimatedChannels> animated() const {
    std::vector<AnimatedChannels> channels(to_->skeleton().size());
    const std::vector<AnimatedChannels> source = footage_.animated(from_->skeleton());
    for (const auto& [joint, other] : links_.copied) channels[joint] = source[other];
    for (const Index joint : links_.driven) channels[joint].rotation = true;
    channels[to_->joint(kHips)].translation = true;
    return channels;
  }

  [[nodiscard]] LocalPose operator()(double time) const {
    const LocalPose source_pose = footage_.sample(from_->skeleton(), time);
    const Stance source(*from_, source_pose);
    Stance stance(*to_);
    stance.set_turns([&](Index joint, const glm::dquat& inherited) {
      const Link& link = links_.turns[joint];
      if (link.first == kNone) return inherited;
      return seen(blend(source.turn(link.first), source.turn(link.second), link.fraction));
    });
    place_body(source, stance);
    if (!links_.same_rig) {
      if (options_.plant_feet)
        plant_feet(stance, {goal_of(source, Side::kLeft), goal_of(source, Side::kRight)});
      share_twist(stance);
    }
    LocalPose pose = rest_pose(to_->skeleton());
    stance.write(links_.driven, pose);
    for (const auto& [joint, other] : links_.copied) pose[joint] = source_pose[other];
    return pose;
  }

 private:
  [[nodiscard]] bool by_legs() const { return options_.scaling == Scaling::kLegLength; }

  template <typename Value>
  [[nodiscard]] Value seen(const Value& value) const {
    return options_.mirror ? reflected(value) : value;
  }

  /// Where a point of the source's world lies in the target's.
  [[nodiscard]] glm::dvec3 scaled(const glm::dvec3& point) const {
    return ratio_ * seen(point - kUpward * ground_);
  }

  void place_body(const Stance& source, Stance& stance) const {
    if (links_.same_rig) {
      stance.move(seen(source.position(kHips)) - stance.position(kHips));
    } else if (by_legs()) {
      const double lift = ankle_height(*to_) - ratio_ * ankle_height(*from_);
      stance.move(scaled(source.middle(kLeftUpperLeg)) + kUpward * lift - stance.middle(kLeftUpperLeg));
    } else {
      stance.rotate(kHips, seen(source.orientation()) * glm::conjugate(stance.orientation()));
      stance.move(scaled(source.centre_of_mass()) - stance.centre_of_mass());
    }
  }

  [[nodiscard]] FootGoal goal_of(const Stance& source, Side side) const {
    const HumanBone own = on_side(kLeftFoot, side);
    const HumanBone foot = options_.mirror ? opposite(own) : own;
    FootGoal goal{scaled(source.sole(foot)), seen(source.turn(foot))};
    // Offsets are taken in the foot's own heading, which stands still while it is planted.
    const glm::dvec3 leftward = across(goal.turn * kLeftward, kUpward);
    if (by_legs()) {
      const double wider = half_hip_width(*to_) - ratio_ * half_hip_width(*from_);
      goal.sole += leftward * (side == Side::kLeft ? wider : -wider);
    }
    // As the heel lifts, a foot of another length must roll about its own ball, not about the source's.
    const glm::dvec3 ball = ratio_ * seen(ball_of_foot(*from_, side_of(foot)));
    const glm::dvec3 shorter = ball - ball_of_foot(*to_, side);
    const glm::dvec3 if_flat = leftward * shorter.x + glm::cross(leftward, kUpward) * shorter.z;
    const double heel_up = glm::smoothstep(0.0, 0.1, -(goal.turn * kForward).y);
    const double planted = groundedness(*to_, (goal.sole + goal.turn * ball).y);
    goal.sole += heel_up * planted * (goal.turn * shorter - if_flat);
    return goal;
  }

  Footage footage_;
  std::shared_ptr<const Avatar> from_;
  std::shared_ptr<const Avatar> to_;
  RetargetOptions options_;
  Links links_;
  double ratio_;   ///< The target's size over the source's.
  double ground_;  ///< Its height in the source.
};

}  // namespace

Footage retarget(const Footage& footage, std::shared_ptr<const Avatar> from, std::shared_ptr<const Avatar> to,
                 const RetargetOptions& options) {
  const Retargeter retargeter(footage, std::move(from), to, options);
  return human_footage(footage, std::move(to), retargeter.animated(), retargeter);
}

RootSettings body_root(RootSettings root, const BodyOffsets& offsets, const Avatar& avatar) {
  root.joint = avatar.joint(kHips);
  root.yaw_offset = -to_radians(offsets.orientation);  // Unity's yaw runs the other way.
  root.y_offset = offsets.level * avatar.human_scale();
  return root;
}

}  // namespace footfall
