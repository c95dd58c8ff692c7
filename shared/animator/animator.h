#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "shared/animator/output.h"
#include "shared/asset/character.h"

namespace footfall {

/// All that changes in one entity's animator: a flat block with no pointers and no padding, so that copying
/// saves it and hashing compares it. It has `Animator::state_size()` bytes, aligned to 8.
using AnimatorState = std::span<std::byte>;
using ConstAnimatorState = std::span<const std::byte>;

/// Runs a character's controller. Immutable: one serves any number of entities, on any threads.
class Animator {
 public:
  /// `character` is validated, and outlives this.
  explicit Animator(const Character& character);
  ~Animator();

  /// A multiple of 8.
  [[nodiscard]] std::size_t state_size() const;

  /// Default states, parameters and weights.
  void reset(AnimatorState state) const;

  /// Advances by `seconds`. It moves nothing: `root` only places world-space IK goals and match targets.
  void update(AnimatorState state, const Root& root, double seconds, AnimatorOutput& output) const;

  [[nodiscard]] std::span<const double> parameters(ConstAnimatorState state) const;

  /// Rounds to the parameter's type. A trigger is set by any value but 0, and reset by 0. Does nothing to a
  /// parameter that a curve drives, or with a value that is not finite.
  void set_parameter(AnimatorState state, Index parameter, double value) const;

  /// One blended value for each of the character's curves.
  [[nodiscard]] std::span<const float> curves(ConstAnimatorState state) const;

  [[nodiscard]] LayerStatus layer(ConstAnimatorState state, Index layer) const;

  /// The entity's size, which scales its root motion; 1 by default.
  [[nodiscard]] double scale(ConstAnimatorState state) const;
  void set_scale(AnimatorState state, double scale) const;

  void set_layer_weight(AnimatorState state, Index layer, double weight) const;

 private:
  struct Tables;
  std::unique_ptr<const Tables> tables_;
};

}  // namespace footfall
