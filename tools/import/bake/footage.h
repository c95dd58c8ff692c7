#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "shared/asset/clip.h"
#include "tools/import/bake/binding.h"
#include "tools/import/bake/root_motion.h"

namespace footfall {

/// A curve for each of x, y and z; all three are empty when the channel is not keyed.
using VectorCurve = std::array<std::vector<CurveKey>, 3>;

/// A joint that is keyed by hand, over the clip's phase.
struct KeyedJoint {
  Index joint = 0;
  VectorCurve position;
  VectorCurve rotation;  ///< Euler degrees.
  VectorCurve scale;
};

/// What a clip is baked from: a stretch of a take, joints keyed by hand, or both.
struct Footage {
  std::shared_ptr<const SourceFile> file;  ///< May be null.
  std::shared_ptr<const Binding>
      binding;  ///< From the file's skeleton to the character's; null if they are one.
  std::size_t take = 0;
  double start = 0.0;  ///< Seconds on the file's time line.
  double end = 0.0;
  double frame_rate = 60.0;
  std::vector<KeyedJoint> keyed;

  /// What the root follows in place of its joint, from a time and the pose at that time. May be empty.
  std::function<Anchor(double, const LocalPose&)> anchor;

  [[nodiscard]] double seconds() const { return end - start; }

  /// The character's pose at any time on the file's time line, with root motion still in it.
  [[nodiscard]] LocalPose sample(const Skeleton& skeleton, double time) const;

  /// For each of the character's joints, the channels that have keys.
  [[nodiscard]] std::vector<AnimatedChannels> animated(const Skeleton& skeleton) const;

  /// The start, each of the source's frames after it, and the end.
  [[nodiscard]] std::vector<double> frame_times() const;
};

[[nodiscard]] Footage whole_take(std::shared_ptr<const SourceFile> file, std::size_t take,
                                 std::shared_ptr<const Binding> binding = nullptr);

}  // namespace footfall
