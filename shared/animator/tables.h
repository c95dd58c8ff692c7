#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shared/animator/blend_weights.h"
#include "shared/animator/lookups.h"
#include "shared/animator/state.h"
#include "shared/animator/watch.h"
#include "shared/asset/layer_room.h"

namespace footfall::anim {

struct StateNames {
  std::string path;
  NameHash path_hash = 0;
  NameHash name_hash = 0;
  NameHash tag_hash = 0;
};

/// A state as one layer plays it.
struct StateTable {
  Branch trunk;
  double speed = 1.0;  ///< Not negative: the trunk is reversed instead.
  Index speed_parameter = kNone;
  Index time_parameter = kNone;
  Index offset_parameter = kNone;  ///< kNone under motion time.
  Index mirror_parameter = kNone;
  bool keeps = false;      ///< Write Defaults is off.
  bool blank = false;      ///< It has no motion and writes defaults, so it shows nothing.
  bool in_step = false;    ///< Its clips are always at one phase, whichever of them play.
  CycleMarks event_times;  ///< Under any override, offset or mirroring.
  Watch transitions;
};

[[nodiscard]] inline bool is_two_dimensional(const Motion& motion) {
  return motion.kind == MotionKind::kSimpleDirectional || motion.kind == MotionKind::kFreeformDirectional ||
         motion.kind == MotionKind::kFreeformCartesian;
}

/// One bit for each channel: three for every joint, then one for every curve.
using ChannelSet = std::vector<std::uint64_t>;

/// What is known of a layer in advance, and where its state lies. What it cannot use takes no room.
struct LayerTable {
  const Layer* layer = nullptr;
  const Layer* graph = nullptr;  ///< The layer whose states it plays,
  Index owner = 0;               ///< and the index of that.
  std::vector<Index> followers;  ///< The layers that play this one's states, itself among them.
  std::vector<Index> timers;     ///< Those of them that are synced with timing.
  std::vector<Index> motions;    ///< One for each state.
  std::vector<Index> curves;     ///< Those that any of its clips animate.
  std::vector<StateTable> states;
  Watch any_state;
  std::vector<StateNames> names;
  bool has_direct_tree = false;
  bool can_settle = false;  ///< It is not synced, has no layer synced to it, and holds nothing.
  ChannelSet writable;      ///< What its mask passes; only if it holds.

  Slot<GraphState> graph_state;  ///< Shared with the owner. Absent if there are no states.
  Slot<WeightMemo> memo;         ///< Present if it is not synced, and a state's motion is a 2D tree.
  Slot<Request> request;
  Slice<StoredEntry> frozen;
  Slot<FrozenRoot> frozen_root;            ///< Present if the layer has a say in root motion.
  Slice<CurveShare<float>> frozen_curves;  ///< One for each of `curves`.
  Slice<StoredEntry> held;                 ///< Present if a state has Write Defaults off, as is the next.
  Slice<StoredEntry> last_shown;           ///< The source's entries, which are held when it is left.
};

/// All that an animator works out once for its character.
struct Tables {
  explicit Tables(const Character& source);

  /// kNone gives the controller's own clips.
  [[nodiscard]] Cast cast_of(Index clip_override) const {
    return casts[static_cast<Index>(clip_override + 1)].data();
  }

  const Character& character;
  const Controller& controller;
  std::vector<LayerTable> layers;
  std::vector<Index> playing_layers;  ///< Those that have states to play.
  std::vector<BlendSpace> spaces;     ///< One for each motion, as is the next.
  std::vector<std::vector<Branch>> children;
  std::vector<PlayedClip> played_clips;               ///< By slot.
  std::vector<std::vector<const PlayedClip*>> casts;  ///< One for no override, and then one for each.
  std::vector<NameHash> parameter_hashes;
  std::vector<bool> curve_driven;         ///< One for each parameter.
  std::vector<Index> driving_curves;      ///< Those that have a parameter.
  std::vector<float> curve_rests;         ///< One for each curve.
  std::vector<ChannelSet> clip_channels;  ///< One for each clip, if any layer holds.
  std::uint64_t own_goals = 0;            ///< Bit i: the goal of chain i can have weight by itself.
  std::size_t usual_entry_count = 0;      ///< Enough for a transition in every layer at once.
  std::size_t scratch_size = 0;  ///< No less than that, the layers, curves, goals or stacked child weights.

  Slot<Settings> settings;
  Slice<double> parameters;
  Slice<float> layer_weights;
  Slice<float> curves;
  Slot<MatchState> match;  ///< Present if the first layer has states.
  Slice<GoalState> goals;
  std::size_t busy_size = 0;  ///< Bytes at the front, which nearly every update touches.
  std::size_t state_size = 0;
};

/// What is needed to sample a state.
struct View {
  const Tables& tables;
  ConstAnimatorState state;
  Scratch& scratch;
  const Settings& settings = tables.settings.in(state);
  std::span<const double> parameters = tables.parameters.in(state);
  Cast cast = tables.cast_of(settings.clip_override);

  [[nodiscard]] float layer_weight(Index layer) const { return tables.layer_weights.in(state)[layer]; }
  [[nodiscard]] bool moves_root(const LayerTable& table) const {
    return table.frozen_root && settings.root_motion != RootMotionMode::kOff;
  }
  [[nodiscard]] std::span<const Leaf> leaves(const Blend& blend) const {
    return {scratch.leaves.data() + blend.first, blend.count};
  }
};

/// What is needed to advance it.
struct Update : View {
  AnimatorState block;  ///< The same bytes as `state`.
  std::vector<AnimatorEvent>& events;
  double seconds = 0.0;  ///< After the animator's speed.

  /// Null if the layer has none.
  [[nodiscard]] WeightMemo* memo_of(const LayerTable& table) const {
    return table.memo ? &table.memo.in(block) : nullptr;
  }
};

}  // namespace footfall::anim
