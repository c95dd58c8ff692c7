#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include <glm/vec2.hpp>

#include "shared/animator/animator.h"
#include "shared/animator/bounds.h"

// The parts of an entity's state. Each spells out its spare bytes, so that none is left to chance, and goes
// back to its default when out of use, so that equal states have equal bytes.

namespace footfall::anim {

/// Where a list lies in the block.
template <typename Item>
struct Slice {
  std::size_t offset = 0;
  std::size_t count = 0;

  [[nodiscard]] std::span<Item> in(AnimatorState state) const {
    return {reinterpret_cast<Item*>(state.data() + offset), count};
  }
  [[nodiscard]] std::span<const Item> in(ConstAnimatorState state) const {
    return {reinterpret_cast<const Item*>(state.data() + offset), count};
  }
};

/// Where a single item lies, if the character needs it.
template <typename Item>
struct Slot {
  Slice<Item> slice;

  explicit operator bool() const { return slice.count != 0; }
  [[nodiscard]] Item& in(AnimatorState state) const { return slice.in(state).front(); }
  [[nodiscard]] const Item& in(ConstAnimatorState state) const { return slice.in(state).front(); }
};

/// What a parameter of this type stores. Adding 0 turns a negative zero into the plain one, which has other
/// bits.
[[nodiscard]] inline double rounded_to(ParameterType type, double value) {
  using IntLimits = std::numeric_limits<std::int32_t>;
  switch (type) {
    case ParameterType::kFloat: return saturated(value) + 0.0;
    case ParameterType::kInt:
      return std::clamp<double>(std::round(value), IntLimits::min(), IntLimits::max()) + 0.0;
    case ParameterType::kBool:
    case ParameterType::kTrigger: break;
  }
  return value == 0.0 ? 0.0 : 1.0;
}

struct Settings {
  double scale = 1.0;
  double speed = 1.0;
  std::uint64_t goals_set = 0;  ///< Bit i: the game has set the goal of chain i.
  Index clip_override = kNone;
  RootMotionMode root_motion = RootMotionMode::kApply;
  bool started = false;  ///< The default states have been announced.
  bool matching = false;
  std::array<std::uint8_t, 3> spare{};
};
static_assert(sizeof(Settings) == 3 * 8 + 2 + 3 + 3);

/// One instance of a state.
struct Playback {
  double time = 0.0;         ///< Normalised, not wrapped.
  float motion_time = 0.0f;  ///< What its motion time parameter held in the last update.
  Index state = kNone;
  bool fresh = false;  ///< The events at its starting time are still to fire.
  std::uint8_t spare = 0;
};
static_assert(sizeof(Playback) == 8 + 4 + 2 + 2);

/// Names one of a layer's transitions. The default names none, as for a cross-fade.
struct TransitionId {
  Index owner = kNone;  ///< The state in whose list it is; kNone for Any State.
  Index position = kNone;
};

struct GraphState {
  Playback current;
  Playback next;          ///< Its state is kNone outside a transition.
  double elapsed = 0.0;   ///< Seconds into the transition,
  double duration = 0.0;  ///< of this many.
  TransitionId running;
  bool frozen = false;
  bool requested = false;
  std::array<std::uint8_t, 2> spare{};

  [[nodiscard]] bool in_transition() const { return next.state != kNone; }
  [[nodiscard]] double progress() const { return in_transition() ? elapsed / duration : 0.0; }
};
static_assert(sizeof(GraphState) == 2 * sizeof(Playback) + 2 * 8 + 4 + 4);

/// The weights of the 2D tree that a layer last played, which stand until its parameters change.
struct WeightMemo {
  static constexpr std::size_t kRoom = 6;  ///< A point that more children share is weighed every time.

  glm::dvec2 point{0.0};
  std::array<double, kRoom> weights{};
  std::array<Index, kRoom> children{};
  Index tree = kNone;
  std::uint16_t count = 0;
};
static_assert(sizeof(WeightMemo) == 2 * 8 + WeightMemo::kRoom * (8 + 2) + 2 + 2);

/// A play or cross-fade that waits for the next update. A play is a fade that takes no time.
struct Request {
  double duration = 0.0;
  double offset = 0.0;
  float progress = 0.0f;
  Index state = kNone;
  TimeUnit unit = TimeUnit::kNormalised;
  bool restart = false;  ///< Enter the state even if it is the current one.
};
static_assert(sizeof(Request) == 2 * 8 + 4 + 2 + 2);

/// A recipe entry, without its padding. Lists of these end at the first with no weight.
struct StoredEntry {
  float phase = 0.0f;
  float weight = 0.0f;
  Index clip = kNone;
  bool keeps = false;
  std::uint8_t generation = 0;
};
static_assert(sizeof(StoredEntry) == 2 * 4 + 2 + 2);

/// How the root was moving when a pose was frozen.
struct FrozenRoot {
  glm::dvec3 velocity{0.0};  ///< Metres per second, in the character's frame.
  double turn_rate = 0.0;    ///< Radians per second.
  double gravity_weight = 0.0;
  double weight = 0.0;  ///< The share of the pose that had a say in root motion.
};
static_assert(sizeof(FrozenRoot) == 6 * 8);

struct MatchState {
  glm::dvec3 position{0.0};
  double start = 0.0;  ///< On the state's clock, so not wrapped.
  double end = 0.0;
  glm::quat rotation{1.0f, 0.0f, 0.0f, 0.0f};
  glm::vec3 position_weight{0.0f};
  float rotation_weight = 0.0f;
  Index joint = kNone;
  bool complete_if_interrupted = false;
  std::array<std::uint8_t, 5> spare{};
};
static_assert(sizeof(MatchState) == 5 * 8 + 8 * 4 + 2 + 1 + 5);

struct GoalState {
  glm::dvec3 position{0.0};
  glm::dvec3 hint{0.0};
  glm::quat rotation{1.0f, 0.0f, 0.0f, 0.0f};
  glm::vec3 weights{0.0f};  ///< Of position, rotation and hint.
  Index joint = kNone;
  bool in_world = false;
  std::uint8_t spare = 0;
};
static_assert(sizeof(GoalState) == 6 * 8 + 7 * 4 + 2 + 2);

}  // namespace footfall::anim
