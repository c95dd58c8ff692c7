#include "shared/animator/match.h"

#include "shared/animator/motion_tree.h"
#include "shared/animator/root_motion.h"
#include "shared/asset/sampling.h"
#include "shared/math/elementary.h"

namespace footfall::anim {
namespace {

struct Placement {
  glm::dvec3 position{0.0};
  glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
};

/// A joint's local transform in one state, with its rest value where the clips fall short.
Transform blended_joint(std::span<const Leaf> leaves, double time, Index joint, const Transform& rest) {
  Transform blended = rest;
  double total = 0.0;
  for (const Leaf& leaf : leaves) total += leaf.weight;
  double so_far = std::max(1.0 - total, 0.0);
  for (const Leaf& leaf : leaves) {
    const Clip* clip = leaf.played->clip;
    const Transform own = clip == nullptr ? rest : sample_joint(*clip, joint, phase_at(leaf, time), rest);
    so_far += leaf.weight;
    const auto share = static_cast<float>(leaf.weight / so_far);
    blended = {blended.translation + (own.translation - blended.translation) * share,
               nlerp(blended.rotation, own.rotation, share),
               blended.scale + (own.scale - blended.scale) * share};
  }
  return blended;
}

/// Where a joint is in model space when the state is at `time`; kNone is the root.
Placement place_part(const Skeleton& skeleton, std::span<const Leaf> leaves, double time, Index part) {
  Placement placement;
  for (Index joint = part; joint != kNone; joint = skeleton[joint].parent) {
    const Transform local = blended_joint(leaves, time, joint, skeleton[joint].rest);
    const glm::dquat rotation = local.rotation;
    placement = {glm::dvec3(local.translation) + rotation * (glm::dvec3(local.scale) * placement.position),
                 rotation * placement.rotation};
  }
  return placement;
}

double yaw_of(const glm::dquat& rotation) {
  return wrap_angle(2.0 * arc_tangent(rotation.y, rotation.w));
}

/// Corrects `share` of the distance and the turn by which the part would miss.
void correct(const Update& update, const Playing& playing, double share, const Root& root,
             AnimatorOutput& output) {
  const MatchState& match = update.tables.match.in(update.state);
  if (match.position_weight.y > 0.0f) output.gravity_weight = 0.0;
  RootDelta& delta = output.root_delta;
  const double scale = update.settings.scale;
  const Blend blend = evaluate_motion(update, update.tables.layers[0].states[playing.state]);
  const double end = playing.to + limited(match.end - playing.clock_to, kMaxCyclesPerStep);
  const Placement part = place_part(update.tables.character.skeleton, update.leaves(blend), end, match.joint);
  RootDelta to_come = blended_travel(update, blend, playing.to, end);
  to_come.translation *= scale;

  // The turn comes first, because it swings the rest of the path.
  const double wanted_yaw = yaw_of(glm::dquat(match.rotation) * glm::conjugate(part.rotation));
  delta.yaw += share * match.rotation_weight * wrap_angle(wanted_yaw - (root.yaw + delta.yaw + to_come.yaw));
  const glm::dvec3 arrival = to_world(moved(root, compose(delta, to_come)), part.position * scale);
  delta.translation +=
      share * glm::dvec3(match.position_weight) * rotate_by_yaw(match.position - arrival, -root.yaw);
}

}  // namespace

void steer_to_match(const Update& update, const Root& root, AnimatorOutput& output) {
  const MatchState& match = update.tables.match.in(update.state);
  if (const Playing& left = update.scratch.match_source; left.state != kNone) {
    if (match.complete_if_interrupted) correct(update, left, 1.0, root, output);
    return end_match(update.tables, update.block);
  }

  const Playing& playing = update.scratch.graphs[update.tables.layers[0].owner].step.source;
  if (playing.clock_to >= match.end - kTimeTolerance) {
    correct(update, playing, 1.0, root, output);
    end_match(update.tables, update.block);
  } else if (playing.clock_to > std::max(match.start + kTimeTolerance, playing.clock_from)) {
    correct(update, playing, (playing.clock_to - playing.clock_from) / (match.end - playing.clock_from), root,
            output);
  }
}

void end_match(const Tables& tables, AnimatorState state) {
  tables.settings.in(state).matching = false;
  if (tables.match) tables.match.in(state) = {};
}

}  // namespace footfall::anim
