#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "shared/animator/commands.h"
#include "shared/animator/output.h"
#include "shared/asset/character.h"

namespace footfall {

namespace anim {
struct Tables;
}

/// All that changes in one entity's animator: a flat block with no pointers and no padding, so that copying
/// saves it and hashing compares it. It has `Animator::state_size()` bytes, aligned to 8.
using AnimatorState = std::span<std::byte>;
using ConstAnimatorState = std::span<const std::byte>;

/// Runs a character's controller. Immutable: one serves any number of entities, on any threads.
/// A call with an index out of range, or a number that is not finite, changes nothing.
class Animator {
 public:
  /// `character` is validated, and outlives this.
  explicit Animator(const Character& character);
  ~Animator();

  /// A multiple of 8.
  [[nodiscard]] std::size_t state_size() const;

  /// Default states, parameters and weights.
  void reset(AnimatorState state) const;

  /// Whether bytes from elsewhere, such as the network, are safe to use as a state of this animator.
  [[nodiscard]] bool is_valid(ConstAnimatorState state) const;

  /// Advances by `seconds`. It moves nothing: `root` only places world-space IK goals and match targets.
  void update(AnimatorState state, const Root& root, double seconds, AnimatorOutput& output) const;

  /// Starts loading what an update reads into the cache, and changes nothing. In a crowd, call it for the
  /// next entity before updating this one.
  void prefetch(ConstAnimatorState state) const;

  /// Fills `output.recipe` from the state as it stands, and leaves the rest of `output` alone.
  void current_recipe(ConstAnimatorState state, const Root& root, AnimatorOutput& output) const;

  /// Metres a second at which the first layer covers level ground, over a whole cycle of what it plays at the
  /// present parameters. The entity's speed and scale are left out. Uses only the scratch memory of `output`.
  [[nodiscard]] double ground_speed(ConstAnimatorState state, AnimatorOutput& output) const;

  // Names. What is not found is kNone, or a StateId that is false.

  [[nodiscard]] Index find_parameter(std::string_view name) const;
  [[nodiscard]] Index find_parameter(NameHash hash) const;

  /// By full path (`Layer.Machine.State`) or short name. In a synced layer it finds the source's states.
  [[nodiscard]] StateId find_state(std::string_view name, Index layer = kAnyLayer) const;
  [[nodiscard]] StateId find_state(NameHash hash, Index layer = kAnyLayer) const;

  [[nodiscard]] std::string_view full_path(StateId id) const;
  [[nodiscard]] bool has_tag(StateId id, NameHash tag) const;

  // Parameters and curves.

  [[nodiscard]] std::span<const double> parameters(ConstAnimatorState state) const;

  /// Rounds to the parameter's type. A trigger is set by any value but 0, and reset by 0. Does nothing to a
  /// parameter that a curve drives.
  void set_parameter(AnimatorState state, Index parameter, double value) const;

  /// Moves a float parameter toward `target`, as a step of `seconds` does with a lag of `damp_seconds`.
  void damp_parameter(AnimatorState state, Index parameter, double target, double damp_seconds,
                      double seconds) const;

  /// One blended value for each of the character's curves, as of the last update.
  [[nodiscard]] std::span<const float> curves(ConstAnimatorState state) const;

  // Layers.

  [[nodiscard]] LayerStatus layer(ConstAnimatorState state, Index layer) const;

  /// Whether the current state has `tag`, or the one that a transition is heading for.
  [[nodiscard]] bool is_playing_tag(ConstAnimatorState state, NameHash tag, Index layer = kAnyLayer) const;

  /// In [0, 1]. The first layer always weighs 1.
  [[nodiscard]] double layer_weight(ConstAnimatorState state, Index layer) const;
  void set_layer_weight(AnimatorState state, Index layer, double weight) const;

  // Settings of one entity.

  /// The entity's size, which scales its root motion; positive, and 1 by default.
  [[nodiscard]] double scale(ConstAnimatorState state) const;
  void set_scale(AnimatorState state, double scale) const;

  /// Multiplies time; not negative, and 1 by default.
  [[nodiscard]] double speed(ConstAnimatorState state) const;
  void set_speed(AnimatorState state, double speed) const;

  /// The animator only zeroes the delta when this is off. Whoever moves the entity tells the others apart.
  [[nodiscard]] RootMotionMode root_motion(ConstAnimatorState state) const;
  void set_root_motion(AnimatorState state, RootMotionMode mode) const;

  /// Into `Controller::overrides`; kNone plays the controller's own clips. Swapping keeps states and clocks.
  [[nodiscard]] Index clip_override(ConstAnimatorState state) const;
  void set_clip_override(AnimatorState state, Index clip_override) const;

  // Direct control. These act in the next update, where a layer's last request wins.

  /// Jumps to a state. Without a time it starts from 0, unless it is the current state, which plays on.
  void play(AnimatorState state, StateId id, std::optional<double> time = std::nullopt,
            TimeUnit unit = TimeUnit::kNormalised) const;

  void cross_fade(AnimatorState state, StateId id, const CrossFade& fade) const;

  /// False if it is dropped: another is running, the first layer is in a transition, or root motion is off.
  bool match_target(AnimatorState state, const MatchTarget& target) const;
  [[nodiscard]] bool is_matching(ConstAnimatorState state) const;
  void cancel_match(AnimatorState state) const;

  // Inverse kinematics.

  /// Replaces the chain's own goal until it is cleared.
  void set_goal(AnimatorState state, Index chain, const Goal& goal) const;
  void clear_goal(AnimatorState state, Index chain) const;

  /// Writes `recipe.goals` again for an entity that stands at `root`. An update expects the root delta to be
  /// applied as it is, so call this if the entity ended up elsewhere.
  void place_goals(ConstAnimatorState state, const Root& root, Recipe& recipe) const;

 private:
  std::unique_ptr<const anim::Tables> tables_;
};

}  // namespace footfall
