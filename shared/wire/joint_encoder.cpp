#include "shared/wire/joint_encoder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "shared/wire/quantise.h"

namespace footfall {
namespace {

using Steps = PoseTrack::Steps;

/// Steps. A value stays where it is until the truth is this far off, so that one on a line does not flicker.
constexpr float kStickiness = 0.7f;

/// Metres. Short of the bound, for a decoder whose floats round differently.
constexpr float kLargestError = kJointErrorBound - 0.0001f;

/// Metres: how far off a joint is left when its offset has to bring it back. Less would show as a twitch.
constexpr float kErrorAfterMending = 0.0035f;

/// Steps from rest: no more than the rounding of floats.
constexpr float kAtRest = 0.01f;

/// Whether a joint that has not turned against its parent may share that one's error, and stay within its own
/// bound. Otherwise each would round its own way, and a helmet would wobble on its head.
bool rides_on_parent(const PoseTrack& track, std::size_t index, std::span<const JointPose> exact) {
  const Schema& schema = track.schema();
  const Index parent = schema.skeleton[index].parent;
  return parent != kNone &&
         schema.joint_grids[index].rotation_steps <= schema.joint_grids[parent].rotation_steps &&
         glm::length(track.rotation_steps(index, exact[parent], exact[index].rotation)) < kAtRest;
}

Steps nearest(const glm::vec3& exact, const Steps& last) {
  Steps steps = last;
  for (std::size_t part = 0; part < steps.size(); ++part) {
    const float wanted = exact[static_cast<int>(part)];
    if (!(std::abs(wanted - static_cast<float>(last[part])) > kStickiness))
      continue;  // Or a NaN, by overflow.
    steps[part] = static_cast<std::int32_t>(
        std::clamp<std::int64_t>(Grid{}.steps(wanted), -PoseTrack::kLimit, PoseTrack::kLimit));
  }
  return steps;
}

}  // namespace

JointEncoder::JointEncoder(const Schema& schema)
    : track_(schema), targets_(track_.groups().size()), decoded_(schema.skeleton.size()) {}

// A closed loop, from the top down. Each joint turns against its parent as decoded, so errors of rotation do
// not add up. Errors of position do, and seldom far: where they would pass the bound, the offset mends them.
void JointEncoder::choose_targets(std::span<const JointPose> exact) {
  const Skeleton& skeleton = track_.schema().skeleton;
  const std::size_t count = skeleton.size();
  for (std::size_t i = 0; i < count; ++i) {
    const JointPose parent = parent_in(decoded_, skeleton[i]);
    Steps& rotation = targets_[i];
    rotation = rides_on_parent(track_, i, exact)
                   ? Steps{}
                   : nearest(track_.rotation_steps(i, parent, exact[i].rotation), rotation);
    decoded_[i].rotation = track_.rotation(i, parent, rotation);

    Steps& offset = targets_[count + i];
    offset = nearest(track_.offset_steps(i, parent_in(exact, skeleton[i]), exact[i].position), offset);
    decoded_[i].position = track_.position(i, parent, offset);
    const glm::vec3 error = decoded_[i].position - exact[i].position;
    if (const float distance = glm::length(error); distance > kLargestError) {
      const glm::vec3 mended = exact[i].position + error * (kErrorAfterMending / distance);
      offset = nearest(track_.offset_steps(i, parent, mended), offset);
      decoded_[i].position = track_.position(i, parent, offset);
    }

    Steps& scale = targets_[2 * count + i];
    scale = nearest({track_.scale_steps(i, exact[i].scale), 0.0f, 0.0f}, scale);
  }
}

void JointEncoder::advance(std::span<const JointPose> exact) {
  choose_targets(exact);
  resync_.clear();
  // The first pose is taken twice, or the leap to it from rest would be predicted to go on.
  for (int times = std::exchange(started_, true) ? 1 : 2; times > 0; --times) {
    update_.clear();
    BitWriter writer(update_);
    update_size_ = track_.write_update(writer, targets_) ? writer.size() : 0;
    writer.finish_word();
  }
}

BitSpan JointEncoder::resync() {
  if (resync_.empty()) {
    BitWriter writer(resync_);
    track_.write_resync(writer);
    resync_size_ = writer.size();
    writer.finish_word();
  }
  return {resync_.data(), resync_size_};
}

}  // namespace footfall
