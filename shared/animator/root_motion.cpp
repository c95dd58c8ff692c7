#include "shared/animator/root_motion.h"

#include <cmath>

#include <glm/geometric.hpp>

#include "shared/animator/motion_tree.h"
#include "shared/asset/sampling.h"
#include "shared/math/elementary.h"

namespace footfall::anim {
namespace {

/// Seconds over which the velocity of a pose is measured when it is frozen. It is not the tick, so that the
/// result is the same at every tick rate.
constexpr double kVelocityWindow = 1.0 / 60.0;

/// For a phase below 1, which never rounds up to the last key.
inline glm::dvec3 position_at(const PlayedClip& played, double phase) {
  const double place = phase * played.segments;
  const auto before = static_cast<std::int64_t>(place);
  const auto key = played.clip->root.begin() + before;
  return key[0].translation +
         (key[1].translation - key[0].translation) * (place - static_cast<double>(before));
}

/// The same as `root_travel` for a clip that never turns, but quick for a step within one cycle.
inline glm::dvec3 straight_travel(const PlayedClip& played, double from, double to) {
  const double loop = played.loop ? whole_cycles(from) : 0.0;
  const double start = from - loop;
  const double end = to - loop;
  if (std::min(start, end) < 0.0 || std::max(start, end) >= 1.0)
    return root_travel(*played.clip, from, to).translation;
  return position_at(played, end) - position_at(played, start);
}

/// Blends deltas: translations by their weighted sum, and turns by the normalised sum of their quaternions.
class RootSum {
 public:
  void add(const RootMotion& motion, double weight) {
    if (weight <= 0.0) return;
    translation_ += motion.delta.translation * weight;
    gravity_ += motion.gravity_weight * weight;
    weight_ += weight;
    if (motion.delta.yaw != 0.0) add_turn(motion.delta.yaw, weight);
  }

  void add(std::span<const Leaf> leaves, double weight, double from, double to) {
    for (const Leaf& leaf : leaves) {
      const PlayedClip& played = *leaf.played;
      if (!played.moves_body) continue;
      const double share = weight * leaf.weight;
      if (played.turns) {
        add({root_travel(*played.clip, cycles_at(leaf, from), cycles_at(leaf, to)), played.gravity_weight},
            share);
        continue;
      }
      gravity_ += played.gravity_weight * share;
      weight_ += share;
      if (played.segments != 0.0)
        translation_ += straight_travel(played, cycles_at(leaf, from), cycles_at(leaf, to)) * share;
    }
  }

  /// Makes up a weight that is short of 1, rounding error aside.
  void fill_with(const RootMotion& below) {
    if (weight_ < 1.0 - kRoundingError) add(below, 1.0 - weight_);
  }

  [[nodiscard]] double weight() const { return weight_; }

  /// Needs some weight.
  [[nodiscard]] RootMotion result() const {
    return {{translation_, turning_weight_ == 0.0 ? 0.0 : yaw()}, std::min(gravity_ / weight_, 1.0)};
  }

 private:
  static constexpr double kRoundingError = 1e-12;

  void add_turn(double yaw, double weight) {
    const SinCos half = sin_cos(0.5 * yaw);
    sine_ += half.sin * weight;
    cosine_ += half.cos * weight;
    yaw_ += yaw * weight;
    turning_weight_ += weight;
    ++turns_;
    spins_ = spins_ || std::abs(yaw) >= kPi;
  }

  [[nodiscard]] double yaw() const {
    const double straight = weight_ - turning_weight_;
    // A quaternion cannot tell how many times a step went round, so such steps blend by angle.
    if (spins_ || (turns_ == 1 && straight == 0.0)) return yaw_ / weight_;
    return 2.0 * arc_tangent(sine_, cosine_ + straight);
  }

  glm::dvec3 translation_{0.0};
  double gravity_ = 0.0;
  double weight_ = 0.0;

  // Of the deltas that turn.
  double turning_weight_ = 0.0;
  double yaw_ = 0.0;
  double sine_ = 0.0;
  double cosine_ = 0.0;
  int turns_ = 0;
  bool spins_ = false;
};

/// Whether a clip that does not loop came to its end in this update.
bool reaches_end(const Playing& playing) {
  const double margin = 2.0 * kTimeTolerance;  // An exit time may be met just short of it.
  return playing.to < playing.from ? playing.to <= margin : playing.to >= 1.0 - margin;
}

/// The frozen side goes on along the arc that it was on.
void add_frozen(const View& view, const LayerMix& mix, double seconds, RootSum& sum) {
  if (mix.frozen_weight == 0.0) return;
  const FrozenRoot& frozen = mix.table.frozen_root.in(view.state);
  const double yaw = frozen.turn_rate * seconds;
  sum.add({{rotate_by_yaw(frozen.velocity * seconds, 0.5 * yaw), yaw}, frozen.gravity_weight},
          mix.frozen_weight * frozen.weight);
}

}  // namespace

void blend_root_motion(const Update& update, const LayerMix& mix, RootMotion& motion) {
  RootSum own;
  own.add(update.leaves(mix.source.blend), mix.source.weight, mix.step.source.travel_from,
          mix.step.source.to);
  if (mix.destination.weight > 0.0) {
    own.add(update.leaves(mix.destination.blend), mix.destination.weight, mix.step.destination.travel_from,
            mix.step.destination.to);
  }
  add_frozen(update, mix, update.seconds, own);
  if (own.weight() == 0.0) return;
  own.fill_with(motion);

  const double weight = update.layer_weight(mix.layer);
  if (weight == 1.0) {
    motion = own.result();
    return;
  }
  RootSum layered;
  layered.add(own.result(), weight);
  layered.fill_with(motion);
  motion = layered.result();
}

void keep_remainder(const Update& update, const LayerMix& left, RootMotion& motion) {
  constexpr double kSway = 0.1;  // Of the remainder. An idle that moves less counts as standing still.
  const Playing& playing = left.step.source;
  if (!reaches_end(playing)) return;
  RootSum sum;
  for (const Leaf& leaf : update.leaves(left.source.blend)) {
    const Clip* clip = leaf.played->clip;
    if (clip == nullptr || clip->loop) continue;
    sum.add({root_travel(*clip, cycles_at(leaf, playing.travel_from), cycles_at(leaf, playing.to))},
            leaf.weight * update.layer_weight(left.layer));
  }
  sum.fill_with({});
  RootDelta kept = sum.result().delta;
  if (std::abs(motion.delta.yaw) >= kSway * std::abs(kept.yaw)) kept.yaw = 0.0;
  if (glm::length(motion.delta.translation) >= kSway * glm::length(kept.translation))
    kept.translation = glm::dvec3(0.0);
  motion.delta = {kept.translation + rotate_by_yaw(motion.delta.translation, kept.yaw),
                  kept.yaw + motion.delta.yaw};
}

FrozenRoot root_velocity(const View& view, const LayerMix& mix) {
  RootSum sum;
  const auto add_side = [&](const Side& side, const Playing& playing) {
    const double window = limited(playing.rate * kVelocityWindow, kMaxCyclesPerStep);
    sum.add(view.leaves(side.blend), side.weight, playing.to - window, playing.to);
  };
  add_side(mix.source, mix.step.source);
  add_side(mix.destination, mix.step.destination);
  add_frozen(view, mix, kVelocityWindow, sum);
  if (sum.weight() < kMinWeight) return {};

  const auto [delta, gravity_weight] = sum.result();
  return {rotate_by_yaw(delta.translation, -0.5 * delta.yaw) / (sum.weight() * kVelocityWindow),
          delta.yaw / kVelocityWindow, gravity_weight, sum.weight()};
}

glm::dvec3 mean_velocity(const View& view, const LayerMix& mix) {
  glm::dvec3 velocity{0.0};
  const auto add_side = [&](const Side& side, const Playing& playing) {
    for (const Leaf& leaf : view.leaves(side.blend))
      velocity += leaf.played->stride * (side.weight * leaf.weight * (leaf.reversed ? -1 : 1) * playing.rate);
  };
  add_side(mix.source, mix.step.source);
  add_side(mix.destination, mix.step.destination);
  const FrozenRoot& frozen = mix.table.frozen_root.in(view.state);
  return velocity + frozen.velocity * (mix.frozen_weight * frozen.weight);
}

RootDelta blended_travel(std::span<const Leaf> leaves, double from, double to) {
  RootSum sum;
  sum.add(leaves, 1.0, from, to);
  sum.fill_with({});
  return sum.result().delta;
}

}  // namespace footfall::anim
