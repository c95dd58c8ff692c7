#include "shared/wire/pose_track.h"

#include <algorithm>
#include <cstdlib>

namespace footfall {
namespace {

using Group = PoseTrack::Group;
using Steps = PoseTrack::Steps;

constexpr float kOffsetStep = 0.001f;         // Metres.
constexpr float kScaleStep = 1.0f / 1024.0f;  // Of the scale at rest.
constexpr int kGapOrder = 2;
constexpr int kValueOrder = 5;
constexpr int kActivityOrder = 3;
constexpr int kActivityPerBit = 4;
constexpr std::uint64_t kMaxActivity = 32 * kActivityPerBit;

glm::vec3 to_vector(const Steps& steps) {
  return {static_cast<float>(steps[0]), static_cast<float>(steps[1]), static_cast<float>(steps[2])};
}

std::int32_t limited(std::int64_t steps) {
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(steps, -PoseTrack::kLimit, PoseTrack::kLimit));
}

/// A slope of one step is mostly a slow drift crossing a line, which will not cross the next so soon.
std::int32_t prediction(const Group& group, std::size_t part) {
  return limited(group.value[part] + (std::abs(group.slope[part]) > 1 ? group.slope[part] : 0));
}

int order_of(const Group& group, std::size_t part) {
  return std::max(group.activity[part] - 1, 0) / kActivityPerBit;
}

void advance(Group& group, std::size_t part, std::int64_t residual) {
  const std::int32_t value = limited(prediction(group, part) + residual);
  group.slope[part] = value - group.value[part];
  group.value[part] = value;
  group.activity[part] =
      static_cast<std::uint8_t>((group.activity[part] + kActivityPerBit * bit_length(zigzag(residual))) / 2);
}

}  // namespace

PoseTrack::PoseTrack(const Schema& schema) : schema_(&schema), groups_(3 * schema.skeleton.size()) {}

std::size_t PoseTrack::width_of(std::size_t group) const {
  return group < 2 * schema_->skeleton.size() ? 3 : 1;
}

float PoseTrack::scale_step(std::size_t joint) const {
  const float rest = schema_->joint_grids[joint].rest_scale;
  return rest > 0.0f ? rest * kScaleStep : kScaleStep;
}

// The turn from rest is a quaternion in stereographic projection, (x, y, z) / (1 + w). That needs no
// trigonometry, every triple is a rotation, and steps are even to within a factor of two.
glm::quat PoseTrack::rotation(std::size_t joint, const JointPose& parent, const Steps& steps) const {
  const glm::vec3 point = to_vector(steps) / static_cast<float>(schema_->joint_grids[joint].rotation_steps);
  const float factor = 2.0f / (1.0f + glm::dot(point, point));
  const glm::quat turn(factor - 1.0f, point * factor);
  return glm::normalize(parent.rotation * schema_->skeleton[joint].rest.rotation * turn);
}

glm::vec3 PoseTrack::rotation_steps(std::size_t joint, const JointPose& parent,
                                    const glm::quat& rotation) const {
  glm::quat turn = glm::conjugate(parent.rotation * schema_->skeleton[joint].rest.rotation) * rotation;
  if (turn.w < 0.0f) turn = -turn;
  return glm::vec3(turn.x, turn.y, turn.z) *
         (static_cast<float>(schema_->joint_grids[joint].rotation_steps) / (1.0f + turn.w));
}

glm::vec3 PoseTrack::position(std::size_t joint, const JointPose& parent, const Steps& steps) const {
  return parent.position +
         parent.rotation * (schema_->joint_grids[joint].rest_offset + to_vector(steps) * kOffsetStep);
}

glm::vec3 PoseTrack::offset_steps(std::size_t joint, const JointPose& parent,
                                  const glm::vec3& position) const {
  const glm::vec3 offset = glm::conjugate(parent.rotation) * (position - parent.position);
  return (offset - schema_->joint_grids[joint].rest_offset) / kOffsetStep;
}

float PoseTrack::scale_steps(std::size_t joint, float scale) const {
  return (scale - schema_->joint_grids[joint].rest_scale) / scale_step(joint);
}

void PoseTrack::read(std::vector<JointPose>& joints) const {
  const std::size_t count = schema_->skeleton.size();
  joints.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    const JointPose parent = parent_in(joints, schema_->skeleton[i]);
    const auto growth = static_cast<float>(groups_[2 * count + i].value[0]) * scale_step(i);
    joints[i] = {rotation(i, parent, groups_[i].value), position(i, parent, groups_[count + i].value),
                 schema_->joint_grids[i].rest_scale + growth};
  }
}

// Groups come in order. Each that is awake has its residuals, and so has each sleeper that wakes. Those are
// named one ahead: by how many sleepers on it lies, counting itself, or 0 when there are no more.
bool PoseTrack::write_update(BitWriter& writer, std::span<const Steps> targets) {
  const auto name_next_to_wake = [&](std::size_t i) {
    for (std::uint64_t sleepers = 0; i < groups_.size(); ++i) {
      if (groups_[i].awake()) continue;
      ++sleepers;
      if (groups_[i].value == targets[i]) continue;
      writer.number(sleepers, kGapOrder);
      return i;
    }
    writer.number(0, kGapOrder);
    return i;
  };
  bool missed = false;
  std::size_t waking = name_next_to_wake(0);
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    Group& group = groups_[i];
    if (i != waking && !group.awake()) continue;
    for (std::size_t part = 0; part < width_of(i); ++part) {
      const std::int64_t residual = targets[i][part] - prediction(group, part);
      writer.signed_number(residual, order_of(group, part));
      advance(group, part, residual);
      missed = missed || residual != 0;
    }
    if (i == waking) waking = name_next_to_wake(i + 1);
  }
  return missed;
}

void PoseTrack::read_update(BitReader& reader) {
  std::uint64_t sleepers_left = reader.number(kGapOrder);
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    Group& group = groups_[i];
    const bool asleep = !group.awake();
    const bool wakes = asleep && sleepers_left == 1;
    if (asleep && sleepers_left > 0) --sleepers_left;
    if (asleep && !wakes) continue;
    for (std::size_t part = 0; part < width_of(i); ++part) {
      advance(group, part, reader.signed_number(2 * std::int64_t{kLimit}, order_of(group, part)));
    }
    if (wakes) sleepers_left = reader.number(kGapOrder);
  }
  reader.require(sleepers_left == 0);
}

void PoseTrack::coast() {
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    if (!groups_[i].awake()) continue;
    for (std::size_t part = 0; part < width_of(i); ++part) advance(groups_[i], part, 0);
  }
}

void PoseTrack::write_resync(BitWriter& writer) const {
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const Group& group = groups_[i];
    if (!writer.flag(group != Group{})) continue;
    for (std::size_t part = 0; part < width_of(i); ++part) {
      writer.signed_number(group.value[part], kValueOrder);
      writer.number(group.activity[part], kActivityOrder);
      writer.signed_number(group.slope[part], order_of(group, part));
    }
  }
}

void PoseTrack::read_resync(BitReader& reader) {
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    Group& group = groups_[i] = {};
    if (!reader.flag()) continue;
    for (std::size_t part = 0; part < width_of(i); ++part) {
      group.value[part] = static_cast<std::int32_t>(reader.signed_number(kLimit, kValueOrder));
      const std::uint64_t activity = reader.number(kActivityOrder);
      group.activity[part] =
          static_cast<std::uint8_t>(reader.require(activity <= kMaxActivity) ? activity : 0);
      group.slope[part] =
          static_cast<std::int32_t>(reader.signed_number(2 * std::int64_t{kLimit}, order_of(group, part)));
    }
  }
}

}  // namespace footfall
