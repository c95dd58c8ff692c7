#pragma once

#include <span>
#include <string>
#include <vector>

#include "shared/wire/pose_track.h"

namespace footfall {

/// Metres: no decoded joint is further than this from the pose that was encoded, in model space.
inline constexpr float kJointErrorBound = 0.005f;

/// Packs one entity's joints, once for each record, for all the clients that see them.
class JointEncoder {
 public:
  /// `schema` outlives this.
  explicit JointEncoder(const Schema& schema);

  /// Takes the next pose: every joint, finite, in model space.
  void advance(std::span<const JointPose> exact);

  /// The values that clients decode.
  [[nodiscard]] const PoseTrack& track() const { return track_; }

  /// The record for a client that had the last one. Empty when it would predict everything.
  [[nodiscard]] BitSpan update() const { return {update_.data(), update_size_}; }

  /// The record for any other client. Made when first asked for.
  [[nodiscard]] BitSpan resync();

 private:
  void choose_targets(std::span<const JointPose> exact);

  PoseTrack track_;
  std::vector<PoseTrack::Steps> targets_;
  std::vector<JointPose> decoded_;
  bool started_ = false;
  std::string update_;
  std::string resync_;
  std::size_t update_size_ = 0;  ///< Both in bits.
  std::size_t resync_size_ = 0;
};

}  // namespace footfall
