#pragma once

#include <memory>
#include <span>
#include <vector>

#include "tools/import/unity/clips/clip_library.h"
#include "tools/import/unity/clips/clip_source.h"

namespace footfall::unity {

/// The skeleton that clips are put on, and what Unity knows of it.
struct Rig {
  const Model* model = nullptr;  ///< Null if the skeleton is made up.
  bool stands_in = false;        ///< The model is only a clip's file.
  Skeleton skeleton;
  std::vector<float> folded_scales;  ///< One for each joint, as a `SourceFile` has them.
  Anatomy body;
  std::shared_ptr<const Avatar> avatar;  ///< Null unless it is a humanoid.
  Index object = kNone;                  ///< The animated object itself, if a clip keys that.
  bool object_added = false;             ///< It is not the model's, and stands above the model's top joints.
  Index root_node = kNone;               ///< What a generic clip's root follows.

  /// Brings a local transform from Unity's units to the skeleton's.
  void fold(Index joint, Transform& local) const;
};

/// Throws Error.
[[nodiscard]] Rig build_rig(std::span<const ClipSource> clips, const ClipOptions& options, Models& models);

}  // namespace footfall::unity
