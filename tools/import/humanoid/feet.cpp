#include "tools/import/humanoid/feet.h"

#include <algorithm>
#include <cmath>

#include "shared/math/elementary.h"

namespace footfall {
namespace {

using enum HumanBone;

constexpr double kMostDrop = 0.12;      // Of the hips, in leg lengths.
constexpr double kMostSinking = 0.015;  // Of a sole, likewise: real clips press this far into the ground.

struct HumanLeg {
  HumanBone thigh;
  HumanBone shin;
  HumanBone foot;
  glm::dvec3 ankle{0.0};  ///< The goal.
  double longest = 0.0;   ///< Metres from hip to ankle that it may stretch to.
};

constexpr std::array<HumanLeg, 2> kLegs{
    {{kLeftUpperLeg, kLeftLowerLeg, kLeftFoot}, {kRightUpperLeg, kRightLowerLeg, kRightFoot}}};

/// The last millimetres of a leg's reach take many degrees of the knee, so it only ever nears them.
double eased_reach(const Stance& stance, const HumanLeg& leg) {
  const double now = glm::distance(stance.position(leg.thigh), stance.position(leg.foot));
  const double room = glm::length(stance.reach(leg.shin)) + glm::length(stance.reach(leg.foot)) - now;
  const double more = glm::distance(stance.position(leg.thigh), leg.ankle) - now;
  if (more <= 0.0 || room <= 0.0) return now;
  return now + room * more / (room + more);
}

/// Metres that the hips must come down for the leg to reach.
double drop_for(const Stance& stance, const HumanLeg& leg) {
  const glm::dvec3 span = stance.position(leg.thigh) - leg.ankle;
  const double steepness = std::max(0.5, direction_of(span).y);
  return std::max(0.0, glm::length(span) - leg.longest) / steepness;
}

void reach_for(Stance& stance, const HumanLeg& leg, const glm::dquat& foot_turn) {
  const glm::dvec3 thigh = stance.reach(leg.shin);
  const glm::dvec3 shin = stance.reach(leg.foot);
  const glm::dvec3 span = leg.ankle - stance.position(leg.thigh);
  // A bent knee shows its hinge. A straight one has it across the thigh.
  const glm::dvec3 hinge = direction_of(glm::cross(direction_of(thigh), direction_of(shin)) +
                                        0.3 * (stance.turn(leg.thigh) * kLeftward));
  const double length = std::min(glm::length(span), leg.longest);
  const double in_plane = glm::length(across(thigh, hinge)) * glm::length(across(shin, hinge));
  const double product = 0.5 * (length * length - glm::dot(thigh, thigh) - glm::dot(shin, shin)) -
                         glm::dot(thigh, hinge) * glm::dot(shin, hinge);
  if (in_plane > 0.0) {
    stance.rotate(leg.shin,
                  turn_about(hinge, arc_cosine(product / in_plane) - angle_about(hinge, thigh, shin)));
  }
  stance.rotate(leg.thigh, turn_between(stance.position(leg.foot) - stance.position(leg.thigh), span));
  stance.rotate(leg.foot, foot_turn * glm::conjugate(stance.turn(leg.foot)));
}

/// 0 if the source's sole, at this height in leg lengths, is meant to be below the ground; else 1.
double unmeant(double source_height) {
  return glm::smoothstep(-0.08, -0.03, source_height);
}

}  // namespace

double groundedness(const Avatar& avatar, double height) {
  return 1.0 - glm::smoothstep(0.03, 0.2, height / avatar.leg_length());
}

void plant_feet(Stance& stance, const std::array<FootGoal, 2>& goals) {
  const Avatar& avatar = stance.avatar();
  std::array<HumanLeg, 2> legs = kLegs;
  double drop = 0.0;
  for (std::size_t side = 0; side < legs.size(); ++side) {
    HumanLeg& leg = legs[side];
    const FootGoal& goal = goals[side];
    leg.ankle = goal.sole + goal.turn * kUpward * avatar.t_position(leg.foot).y;
    leg.longest = eased_reach(stance, leg);
    const glm::dvec3 ball = goal.sole + goal.turn * ball_of_foot(avatar, kSides[side]);
    drop = std::max(drop, groundedness(avatar, std::min(goal.sole.y, ball.y)) * drop_for(stance, leg));
  }
  stance.move(-kUpward * std::min(drop, kMostDrop * avatar.leg_length()));
  for (std::size_t side = 0; side < legs.size(); ++side) reach_for(stance, legs[side], goals[side].turn);
}

void lift_sunken_feet(Stance& stance, const std::array<double, 2>& source_heights) {
  const double length = stance.avatar().leg_length();
  for (std::size_t side = 0; side < kLegs.size(); ++side) {
    HumanLeg leg = kLegs[side];
    const double lift =
        unmeant(source_heights[side] / length) * (-kMostSinking * length - stance.lowest_sole(kSides[side]));
    if (lift <= 0.0) continue;
    const glm::dquat turn = stance.turn(leg.foot);
    leg.ankle = stance.position(leg.foot) + kUpward * lift;
    leg.longest = eased_reach(stance, leg);
    reach_for(stance, leg, turn);
  }
}

void lift_sunken_toes(Stance& stance, const std::array<double, 2>& source_heights) {
  const Avatar& avatar = stance.avatar();
  const Skeleton& skeleton = avatar.skeleton();
  for (std::size_t side = 0; side < kSides.size(); ++side) {
    const HumanBone toes = on_side(kLeftToes, kSides[side]);
    if (!avatar.has(toes)) continue;
    const auto tip = std::ranges::find(skeleton, avatar.joint(toes), &Joint::parent);
    if (tip == skeleton.end()) continue;
    const glm::dvec3 flat =
        avatar.t_joints()[static_cast<Index>(tip - skeleton.begin())].position - avatar.t_position(toes);
    const glm::dvec3 reach = stance.turn(toes) * flat;
    const double clearance =
        stance.position(toes).y - avatar.t_position(toes).y + kMostSinking * avatar.leg_length();
    const double lowest = flat.y - std::max(clearance, 0.0);
    if (flat.z <= 0.0 || reach.y >= lowest) continue;

    const glm::dvec3 level = across(reach, kUpward);
    const glm::dvec3 lifted =
        direction_of(level) * std::sqrt(std::max(0.0, glm::dot(reach, reach) - lowest * lowest)) +
        kUpward * lowest;
    // Toes that point straight down, or trail behind, have no side that the ground would bend them to.
    const glm::dvec3 ahead = glm::cross(stance.turn(toes) * kLeftward, kUpward);
    const double share = glm::smoothstep(0.0, 0.3, glm::dot(direction_of(reach), ahead)) *
                         unmeant(source_heights[side] / avatar.leg_length());
    stance.rotate(toes, blend(kNoTurn, turn_between(reach, lifted), share));
  }
}

glm::dvec3 ball_of_foot(const Avatar& avatar, Side side) {
  const HumanBone toes = on_side(kLeftToes, side);
  if (!avatar.has(toes)) return kForward * (0.15 * avatar.leg_length());
  return avatar.t_position(toes) - across(avatar.t_position(parent_of(toes)), kUpward);
}

}  // namespace footfall
