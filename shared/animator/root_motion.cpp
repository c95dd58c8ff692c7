#include "shared/animator/root_motion.h"

#include <cmath>

#include <glm/geometric.hpp>

#include "shared/animator/motion_tree.h"
#include "shared/animator/playback.h"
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
  const RootDelta* key = played.root + before;
  return key[0].translation +
         (key[1].translation - key[0].translation) * (place - static_cast<double>(before));
}

/// The part of its clip that a leaf plays between two times of its state.
struct Passage {
  Passage(const Leaf& leaf, double from_time, double to_time)
      : from(cycles_at(leaf, from_time)), to(cycles_at(leaf, to_time)) {
    const double loop = leaf.played->loop ? whole_cycles(from) : 0.0;
    start = from - loop;
    end = to - loop;
    is_within_cycle = std::min(start, end) >= 0.0 && std::max(start, end) < 1.0;
  }

  double from;  ///< Cycles, as is the next.
  double to;
  double start;  ///< The same two, counted from the loop that it starts in.
  double end;
  bool is_within_cycle;
};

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

  void add(const View& view, const Side& side, double from, double to) {
    const std::span<const Leaf> leaves = view.leaves(side.blend);
    if (leaves.empty()) return;
    Passage passage(leaves.front(), from, to);
    for (const Leaf& leaf : leaves) {
      if (!side.in_step) passage = Passage(leaf, from, to);
      if (leaf.played->moves_body) add(*leaf.played, passage, side.weight * leaf.weight);
    }
  }

  /// Makes up a weight that is short of 1, rounding error aside.
  void fill_with(const RootMotion& below) {
    if (weight_ < 1.0 - kRoundingError) add(below, 1.0 - weight_);
  }

  /// Pulls the motion of the layers below toward this, which is that of a layer with this weight.
  void pull(RootMotion& below, double layer_weight) {
    if (weight_ == 0.0) return;
    fill_with(below);
    if (layer_weight != 1.0) {
      RootSum layered;
      layered.add(result(), layer_weight);
      layered.fill_with(below);
      *this = layered;
    }
    below = result();
  }

  [[nodiscard]] double weight() const { return weight_; }

  /// Needs some weight.
  [[nodiscard]] RootMotion result() const {
    return {{translation_, turning_weight_ == 0.0 ? 0.0 : yaw()}, std::min(gravity_ / weight_, 1.0)};
  }

 private:
  static constexpr double kRoundingError = 1e-12;

  /// Within one cycle, a clip that never turns needs only two positions.
  void add(const PlayedClip& played, const Passage& passage, double weight) {
    RootDelta delta;
    if (played.root != nullptr && (played.turns || !passage.is_within_cycle)) {
      delta = root_travel(*played.clip, passage.from, passage.to);
    } else if (played.root != nullptr) {
      delta.translation = position_at(played, passage.end) - position_at(played, passage.start);
    }
    add({delta, played.gravity_weight}, weight);
  }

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
  own.add(update, mix.source, mix.step.source.travel_from, mix.step.source.to);
  if (mix.destination.weight > 0.0)
    own.add(update, mix.destination, mix.step.destination.travel_from, mix.step.destination.to);
  add_frozen(update, mix, update.seconds, own);
  own.pull(motion, update.layer_weight(mix.layer));
}

// With all of it inlined, the sum stays in registers.
[[gnu::flatten]] void blend_root_motion(const Update& update, Index layer, const Side& side, double from,
                                        double to, RootMotion& motion) {
  RootSum own;
  own.add(update, side, from, to);
  own.pull(motion, update.layer_weight(layer));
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
    const double window = cycles_in(kVelocityWindow, playing.rate);
    sum.add(view, side, playing.to - window, playing.to);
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

RootDelta blended_travel(const View& view, const Blend& blend, double from, double to) {
  RootSum sum;
  sum.add(view, {blend, 1.0}, from, to);
  sum.fill_with({});
  return sum.result().delta;
}

}  // namespace footfall::anim
