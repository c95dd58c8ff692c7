#include "shared/animator/lookups.h"

#include <algorithm>
#include <cmath>

namespace footfall::anim {
namespace {

Branch leading_to(const Controller& controller, Index index, Branch branch) {
  if (index == kNone) return branch;
  const Motion& motion = controller.motions[index];
  if (!motion.children.empty()) {
    branch.tree = index;
  } else if (motion.kind == MotionKind::kClip) {
    branch.clip = motion.clip;
  }
  return branch;
}

glm::dvec3 stride_of(const Clip& clip) {
  glm::dvec3 stride{0.0};
  for (std::size_t key = 1; key < clip.root.size(); ++key) {
    const RootDelta& from = clip.root[key - 1];
    const RootDelta& to = clip.root[key];
    stride += rotate_by_yaw(to.translation - from.translation, -0.5 * (from.yaw + to.yaw));
  }
  return stride;
}

}  // namespace

PlayedClip played_clip(const Character& character, Index index, bool mirrored) {
  if (mirrored && character.clips[index].mirrored != kNone) index = character.clips[index].mirrored;
  const Clip& clip = character.clips[index];
  return {.clip = &clip,
          .root = clip.root.empty() ? nullptr : clip.root.data(),
          .index = index,
          .loop = clip.loop,
          .moves_body = !clip.root.empty() || !clip.tracks.empty(),
          .turns = std::ranges::any_of(clip.root, [](const RootDelta& key) { return key.yaw != 0.0; }),
          .seconds = clip.seconds > 0.0 ? clip.seconds : kStillSeconds,
          // Half a cycle on, a mirrored gait has the same foot forward as the original.
          .offset = clip.cycle_offset + (mirrored ? 0.5 : 0.0),
          .gravity_weight = clip.height_baked ? 1.0 : 0.0,
          .segments = clip.root.empty() ? 0.0 : static_cast<double>(clip.root.size() - 1),
          .stride = stride_of(clip)};
}

Branch branch_to(const Controller& controller, const BlendChild& child) {
  return leading_to(controller, child.motion,
                    {.reversed = child.time_scale < 0.0f,
                     .mirrored = child.mirror,
                     .stretch = 1.0 / std::abs(child.time_scale),
                     .offset = child.cycle_offset});
}

Branch branch_to(const Controller& controller, Index motion, const State& state) {
  const bool has_offset = state.cycle_offset_parameter == kNone && state.time_parameter == kNone;
  return leading_to(controller, motion,
                    {.reversed = state.speed < 0.0f,
                     .mirrored = state.mirror && state.mirror_parameter == kNone,
                     .offset = has_offset ? state.cycle_offset : 0.0});
}

}  // namespace footfall::anim
