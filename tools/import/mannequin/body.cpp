#include "tools/import/mannequin/body.h"

#include <cmath>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include "shared/math/elementary.h"
#include "tools/import/mannequin/keys.h"

namespace footfall::mannequin {
namespace {

constexpr glm::dquat kUnturned{1.0, 0.0, 0.0, 0.0};

/// A triangle's angle between its sides `a` and `b`.
double corner(double a, double b, double opposite) {
  return to_degrees(arc_cosine((a * a + b * b - opposite * opposite) / (2.0 * a * b)));
}

/// Turns a limb that hangs along -Y to lie along `line`, with its X as near to `hinge` as that allows.
glm::dquat along(const glm::dvec3& line, const glm::dvec3& hinge) {
  const glm::dvec3 y = -glm::normalize(line);
  const glm::dvec3 z = glm::normalize(glm::cross(hinge, y));
  return glm::quat_cast(glm::dmat3(glm::cross(y, z), y, z));
}

/// Writes the local rotations of a chain of joints, from their rotations in the space that `parent` is in.
void set_chain(std::span<Transform> locals, std::size_t first, glm::dquat parent,
               std::initializer_list<glm::dquat> rotations) {
  for (const glm::dquat& rotation : rotations) {
    locals[first++].rotation = glm::quat(glm::normalize(glm::conjugate(parent) * rotation));
    parent = rotation;
  }
}

void solve_leg(const Placement& pelvis, const Foot& foot, Side side, std::span<Transform> locals) {
  const glm::dvec3 line = foot.ankle - hip_position(pelvis, side);
  const double length = glm::length(line);
  const glm::dquat heading = yawed(foot.yaw);
  const glm::dquat thigh =
      along(line, heading * glm::dvec3(1.0, 0.0, 0.0)) * pitched(-corner(kThigh, length, kShin));
  set_chain(locals, kUpperLeg[side], pelvis.rotation,
            {thigh, thigh * pitched(knee_bend(length)), heading * pitched(foot.pitch),
             heading * pitched(foot.pitch - foot.toe_bend)});
}

void solve_arm(const Arm& arm, Side side, std::span<Transform> locals) {
  const glm::dquat hang = rolled(-90.0 * outward(side));  // From the T-pose.
  const glm::dquat forearm = arm.upper * pitched(-arm.elbow);
  set_chain(locals, kShoulder[side], kUnturned,
            {kUnturned, arm.upper * hang, forearm * hang, forearm * arm.hand * hang});
}

}  // namespace

Foot planted_foot(const glm::dvec3& print, double yaw, double pitch) {
  const glm::dvec3 pivot = pitch > 0.0 ? kAnkleToBall : kAnkleToHeel;
  const glm::dvec3 ankle = glm::dvec3(0.0, kAnkleHeight, 0.0) + pivot - pitched(pitch) * pivot;
  return {
      .ankle = print + yawed(yaw) * ankle, .yaw = yaw, .pitch = pitch, .toe_bend = pitch > 0.0 ? pitch : 0.0};
}

Foot stepping_foot(const glm::dvec3& print, double yaw, double pitch) {
  Foot foot = planted_foot(print, yaw, pitch);
  foot.toe_bend *= 1.0 - ease(print.y, 0.0, 0.15);
  return foot;
}

Arm swung_arm(Side side, double swing, double spread, double elbow) {
  const double sign = outward(side);
  return {.upper = pitched(-swing) * rolled(sign * spread) * yawed(-sign * 0.25 * elbow), .elbow = elbow};
}

Arm reaching_arm(Side side, const Placement& grip, const glm::dvec3& elbow_direction) {
  const glm::dvec3 line = grip.position - on_side(side, kChestToShoulder + glm::dvec3(kCollarBone, 0.0, 0.0));
  const double length = glm::length(line);
  Arm arm;
  arm.upper = along(line, glm::cross(line, elbow_direction)) * pitched(corner(kUpperArm, length, kForearm));
  arm.elbow = 180.0 - corner(kUpperArm, kForearm, length);
  arm.hand = glm::conjugate(arm.upper * pitched(-arm.elbow)) * grip.rotation * pitched(-90.0);
  return arm;
}

glm::dquat blend(const glm::dquat& from, const glm::dquat& to, double fraction) {
  const glm::dquat near = glm::dot(from, to) < 0.0 ? -to : to;
  return glm::normalize(from * (1.0 - fraction) + near * fraction);
}

Arm mix(const Arm& from, const Arm& to, double fraction) {
  return {.upper = blend(from.upper, to.upper, fraction),
          .elbow = from.elbow + (to.elbow - from.elbow) * fraction,
          .hand = blend(from.hand, to.hand, fraction)};
}

Arm arc(const Arm& from, const Arm& via, const Arm& to, double fraction) {
  return mix(mix(from, via, fraction), mix(via, to, fraction), fraction);
}

glm::dvec3 hip_position(const Placement& pelvis, Side side) {
  return pelvis.position + pelvis.rotation * on_side(side, kHipsToHip);
}

double leg_length(double knee) {
  return std::sqrt(kThigh * kThigh + kShin * kShin + 2.0 * kThigh * kShin * sin_cos(to_radians(knee)).cos);
}

double knee_bend(double length) {
  return 180.0 - corner(kThigh, kShin, length);
}

void solve(const Body& body, std::span<Transform> locals) {
  const glm::dquat& pelvis = body.pelvis.rotation;
  locals[kHips].translation = glm::vec3(body.pelvis.position);
  set_chain(
      locals, kHips, kUnturned,
      {pelvis, blend(pelvis, body.chest, 0.5), body.chest, blend(body.chest, body.head, 0.4), body.head});
  for (const Side side : kSides) {
    solve_leg(body.pelvis, body.feet[side], side, locals);
    solve_arm(body.arms[side], side, locals);
  }
}

}  // namespace footfall::mannequin
