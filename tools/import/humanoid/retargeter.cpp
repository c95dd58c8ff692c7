#include "tools/import/humanoid/retargeter.h"

#include <utility>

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

}  // namespace

Retargeter::Retargeter(std::shared_ptr<const Avatar> from, std::shared_ptr<const Avatar> to,
                       const RetargetOptions& options, double ground)
    : from_(std::move(from)),
      to_(std::move(to)),
      options_(options),
      links_(link_avatars(*from_, *to_, options.mirror)),
      ratio_(by_legs() ? to_->leg_length() / from_->leg_length() : to_->human_scale() / from_->human_scale()),
      ground_(ground) {}

LocalPose Retargeter::apply(const LocalPose& source_pose) const {
  const Stance source(*from_, source_pose);
  Stance stance(*to_);
  stance.set_turns([&](Index joint, const glm::dquat& inherited) {
    const Link& link = links_.turns[joint];
    if (link.first == kNone) return inherited;
    return seen(blend(source.turn(link.first), source.turn(link.second), link.fraction));
  });
  place_body(source, stance);
  if (!links_.same_rig) {
    const std::array goals{goal_of(source, Side::kLeft), goal_of(source, Side::kRight)};
    if (options_.plant_feet) plant_feet(stance, goals);
    const std::array heights{goals[0].sole.y, goals[1].sole.y};
    lift_sunken_feet(stance, heights);
    lift_sunken_toes(stance, heights);
    share_twist(stance);
  }
  LocalPose pose = rest_pose(to_->skeleton());
  stance.write(links_.driven, pose);
  for (const auto& [joint, other] : links_.copied) pose[joint] = source_pose[other];
  return pose;
}

std::vector<AnimatedChannels> Retargeter::apply(const std::vector<AnimatedChannels>& animated) const {
  std::vector<AnimatedChannels> channels(to_->skeleton().size());
  for (const auto& [joint, other] : links_.copied) channels[joint] = animated[other];
  for (const Index joint : links_.driven) {
    const Link& link = links_.turns[joint];
    channels[joint].rotation |=
        link.first != kNone && (animated[link.first].rotation || animated[link.second].rotation);
  }
  channels[to_->joint(kHips)].translation = animated[from_->joint(kHips)].translation;
  return channels;
}

double Retargeter::feet_height(const LocalPose& source_pose) const {
  return ratio_ * (Stance(*from_, source_pose).lowest_sole() - ground_);
}

glm::dvec3 Retargeter::scaled(const glm::dvec3& point) const {
  return ratio_ * seen(point - kUpward * ground_);
}

void Retargeter::place_body(const Stance& source, Stance& stance) const {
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

FootGoal Retargeter::goal_of(const Stance& source, Side side) const {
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
  const glm::dvec3 if_flat =
      leftward * shorter.x + kUpward * shorter.y + glm::cross(leftward, kUpward) * shorter.z;
  const double heel_up = glm::smoothstep(0.0, 0.1, -(goal.turn * kForward).y);
  const double planted = groundedness(*to_, (goal.sole + goal.turn * ball).y);
  goal.sole += heel_up * planted * (goal.turn * shorter - if_flat);
  return goal;
}

}  // namespace footfall
