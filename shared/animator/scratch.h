#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "shared/asset/recipe.h"

// What lives only for the length of one update.

namespace footfall::anim {

struct PlayedClip;

/// One child's share of a blend tree.
struct ChildWeight {
  std::size_t child = 0;
  double weight = 0.0;
};

/// One clip of a state's motion, with all that the trees above it contribute.
struct Leaf {
  const PlayedClip* played = nullptr;  ///< Overrides and mirroring applied.
  bool reversed = false;
  double weight = 0.0;  ///< Within the state.
  double offset = 0.0;  ///< Cycles, added to the state's time.
};

/// A state's motion at the present parameters.
struct Blend {
  std::uint32_t first = 0;  ///< Into `Scratch::leaves`.
  std::uint32_t count = 0;
  double seconds = 1.0;  ///< The length of one cycle, before the state's speed.
};

/// What a state did in this update. Times are normalised.
struct Playing {
  Index state = kNone;
  bool fresh = false;       ///< Its first interval, which includes `from`.
  Blend blend;              ///< In the layer that owns the state.
  double seconds = 1.0;     ///< For one cycle at speed 1, once synced layers have pulled at it.
  double speed = 1.0;       ///< Times its multiplier, so negative if the clock falls.
  double clock_from = 0.0;  ///< The clock that exit times use.
  double clock_to = 0.0;
  double from = 0.0;  ///< The time that is sampled: the clock, or the motion time parameter.
  double to = 0.0;
  double rate = 0.0;         ///< Of the sampled time, per second; 0 under motion time.
  double travel_from = 0.0;  ///< Where root motion starts: a whole step before `to`, even on entering.
};

/// What a layer's graph did in this update. Layers that are synced to it share this.
struct GraphStep {
  Playing source;
  Playing destination;  ///< Its state is kNone outside a transition, and the rest of it is then stale.
  double progress = 0.0;
  bool frozen = false;  ///< A still pose stands in for the source.
};

struct GraphSteps {
  GraphStep step;
  GraphStep left;  ///< The state that was left at once, up to that moment. Its source is kNone if none was.
};

/// What some entries contribute to one float curve.
template <typename Number>
struct CurveShare {
  Number sum = 0;      ///< Of weight times value, over the entries that animate the curve.
  Number covered = 0;  ///< Their weight.
  Number kept = 0;     ///< The weight of the entries that lack the curve, and keep its held value.
};

struct Scratch {
  std::vector<GraphSteps> graphs;  ///< By layer.
  std::vector<Leaf> leaves;
  std::vector<ChildWeight> child_weights;  ///< A stack, with one frame for each level of a tree.
  std::vector<Index> consumed_triggers;
  std::vector<RecipeEntry> entries;
  std::vector<RecipeEntry> held;
  std::vector<CurveShare<double>> shares;  ///< One for each curve, as is the next.
  std::vector<double> held_curves;
  Playing match_source;  ///< The state whose match a transition has cut short, if any.
};

}  // namespace footfall::anim
