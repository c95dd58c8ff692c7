#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "shared/asset/index.h"

namespace footfall {

enum class ParameterType : std::uint8_t { kFloat, kInt, kBool, kTrigger };

/// Values of every type are held as doubles, which carry a float or a 32-bit integer exactly.
struct Parameter {
  std::string name;
  ParameterType type = ParameterType::kFloat;
  double initial = 0.0;

  bool operator==(const Parameter&) const = default;
};

enum class MotionKind : std::uint8_t {
  kClip,
  kLinear,
  kSimpleDirectional,
  kFreeformDirectional,
  kFreeformCartesian,
  kDirect,
};

struct BlendChild {
  Index motion = kNone;            ///< Earlier in `Controller::motions`; kNone is empty.
  glm::vec2 position{0.0f};        ///< In parameter space. A linear tree uses x, and is sorted by it.
  Index weight_parameter = kNone;  ///< Direct trees only.
  float time_scale = 1.0f;         ///< Not 0; negative plays backwards.
  float cycle_offset = 0.0f;
  bool mirror = false;

  bool operator==(const BlendChild&) const = default;
};

/// What a state plays: a clip, or a blend tree of other motions.
struct Motion {
  MotionKind kind = MotionKind::kClip;
  Index clip = kNone;
  Index x_parameter = kNone;
  Index y_parameter = kNone;
  bool normalise = false;  ///< Direct trees: divide the weights by their sum when it exceeds 1.
  std::vector<BlendChild> children;

  bool operator==(const Motion&) const = default;
};

enum class Comparison : std::uint8_t { kIsTrue, kIsFalse, kGreater, kLess, kEquals, kNotEqual };

struct Condition {
  Index parameter = kNone;  ///< kNone is a missing parameter: the condition is false.
  Comparison comparison = Comparison::kIsTrue;
  double threshold = 0.0;  ///< Rounded as the parameter's values are.

  bool operator==(const Condition&) const = default;
};

enum class TargetKind : std::uint8_t { kState, kMachine, kExit };

/// Where to go, if all the conditions hold. Entry and machine transitions are just this.
struct Route {
  TargetKind kind = TargetKind::kState;
  Index target = kNone;  ///< Into the layer's states or machines; unused for an exit.
  std::vector<Condition> conditions;

  bool operator==(const Route&) const = default;
};

/// Whose transitions may cut a running one short. Any State always may.
enum class Interruption : std::uint8_t { kNever, kCurrent, kNext, kCurrentThenNext, kNextThenCurrent };

/// Lists of these are in priority order, with solo and mute already applied.
struct Transition {
  Route route;
  std::optional<double> exit_time;  ///< Normalised time to cross.
  double duration = 0.0;
  bool fixed_duration = true;  ///< Seconds; otherwise a share of the source's duration.
  double offset = 0.0;         ///< The destination's starting normalised time.
  Interruption interruption = Interruption::kNever;
  bool ordered = true;
  bool to_self = true;  ///< Any State only.

  bool operator==(const Transition&) const = default;
};

struct State {
  std::string name;  ///< Short: unique within its machine.
  std::string tag;
  Index machine = 0;
  Index motion = kNone;  ///< kNone is an empty state.
  float speed = 1.0f;
  float cycle_offset = 0.0f;
  bool mirror = false;
  bool write_defaults = true;
  Index speed_parameter = kNone;         ///< Multiplies the speed.
  Index time_parameter = kNone;          ///< Replaces the clock for sampling.
  Index cycle_offset_parameter = kNone;  ///< Replaces `cycle_offset`.
  Index mirror_parameter = kNone;        ///< Replaces `mirror`.
  std::vector<Transition> transitions;
  std::vector<std::string> behaviours;  ///< Names of the engine's scripts on it, for its notifications.

  bool operator==(const State&) const = default;
};

/// A group of states. Machine 0 is the layer's own, and has no name or parent.
struct Machine {
  std::string name;
  Index parent = kNone;  ///< Earlier in the layer's list.
  Index default_state = kNone;
  std::vector<Route> entries;  ///< Tried on entering, before the default state.
  std::vector<Route> exits;    ///< Tried when a state inside goes to Exit.

  bool operator==(const Machine&) const = default;
};

/// What a layer may write. Float curves always pass.
struct Mask {
  std::vector<Index> joints;  ///< Rising.
  bool root_motion = false;

  bool operator==(const Mask&) const = default;
};

enum class LayerBlend : std::uint8_t { kOverride, kAdditive };

/// A layer that follows another's states, clocks and transitions, with motions of its own.
struct LayerSync {
  Index source = 0;            ///< A layer that is not itself synced.
  bool timing = false;         ///< Pulls the source's state lengths toward its own, by its weight.
  std::vector<Index> motions;  ///< One for each of the source's states; kNone is empty.
  std::vector<std::vector<std::string>> behaviours;  ///< Likewise, or no lists at all.

  bool operator==(const LayerSync&) const = default;
};

struct Layer {
  std::string name;
  LayerBlend blend = LayerBlend::kOverride;
  float weight = 1.0f;  ///< Initial. The first layer always weighs 1.
  std::optional<Mask> mask;
  std::optional<LayerSync> sync;  ///< When set, the three lists below are empty.
  std::vector<Machine> machines;
  std::vector<State> states;  ///< Of all its machines. A layer with none does nothing.
  std::vector<Transition> any_state;

  bool operator==(const Layer&) const = default;
};

/// An override controller: the same graph with other clips.
struct ClipOverride {
  std::string name;
  std::vector<Index> clips;  ///< For each of the character's clips, the one that plays in its place.

  bool operator==(const ClipOverride&) const = default;
};

struct Controller {
  std::vector<Parameter> parameters;
  std::vector<Motion> motions;  ///< Children before the trees that hold them.
  std::vector<Layer> layers;    ///< One or more, applied in order.
  std::vector<ClipOverride> overrides;
  Index initial_override = kNone;

  /// The layer whose states `layer` plays: its source if it is synced, otherwise itself.
  [[nodiscard]] const Layer& graph_of(std::size_t layer) const {
    return layers[layer].sync ? layers[layers[layer].sync->source] : layers[layer];
  }

  /// A synced layer has behaviours of its own.
  [[nodiscard]] std::span<const std::string> behaviours_of(std::size_t layer, std::size_t state) const {
    const std::optional<LayerSync>& sync = layers[layer].sync;
    if (!sync) return layers[layer].states[state].behaviours;
    return sync->behaviours.empty() ? std::span<const std::string>() : sync->behaviours[state];
  }

  bool operator==(const Controller&) const = default;
};

}  // namespace footfall
