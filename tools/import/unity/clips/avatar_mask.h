#pragma once

#include <string>
#include <vector>

#include "shared/asset/clip.h"
#include "shared/asset/controller.h"
#include "tools/import/bake/body.h"
#include "tools/import/unity/text/node.h"

namespace footfall::unity {

struct Rig;

/// An AvatarMask, or the mask that a model's `.meta` gives a clip.
struct AvatarMask {
  std::vector<BodyPart> blocked_parts;  ///< They decide on a humanoid's bones, and paths on all other joints.
  std::vector<std::string> paths;
  std::vector<bool> passes;  ///< One for each path.
};

/// Throws Error.
[[nodiscard]] AvatarMask read_avatar_mask(const Node& fields);

/// What a layer with this mask may write. If it lists paths, one that it leaves out is blocked.
[[nodiscard]] Mask layer_mask(const AvatarMask& mask, const Rig& rig);

/// Takes out of a clip what its import mask unticks.
void apply_clip_mask(const AvatarMask& mask, const Rig& rig, bool humanoid, Clip& clip);

}  // namespace footfall::unity
