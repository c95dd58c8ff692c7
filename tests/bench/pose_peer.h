#pragma once

#include <memory>

#include "tests/bench/pose_workload.h"

namespace footfall {

/// ozz-animation, posing a workload.
class PosePeer {
 public:
  struct Settings {
    bool matrices = false;      ///< Its own 4x4 matrices, in place of our rotation, position and scale.
    bool optimise_keys = true;  ///< As its importer does by default, to within 1 mm.
  };

  virtual ~PosePeer() = default;

  /// Takes every character, as the workload stands, to model space. Advance the workload between calls.
  virtual void pose() = 0;

  /// In the last pose. `joint` is of our skeleton.
  [[nodiscard]] virtual glm::vec3 position(std::size_t character, Index joint) const = 0;

  /// The heap that a character's sampling contexts and pose take. Zero if the allocator will not say.
  [[nodiscard]] virtual std::size_t bytes_per_character() const = 0;
};

/// Null unless the build was given FOOTFALL_OZZ. Its contexts are warm. `workload` outlives it.
[[nodiscard]] std::unique_ptr<PosePeer> make_pose_peer(const PoseWorkload& workload,
                                                       PosePeer::Settings settings = {});

}  // namespace footfall
