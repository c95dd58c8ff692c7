#pragma once

#include <span>
#include <vector>

#include "shared/animator/animator.h"
#include "shared/wire/entry_pairs.h"

namespace footfall {

/// A part of a tick in which one of a weapon's windows is open.
struct Opening {
  Index weapon = 0;
  double from = 0.0;  ///< Fractions of the tick.
  double to = 1.0;
  bool is_new = true;  ///< The window was shut as the tick began, so this starts a swing.
};

/// An entity's last tick.
struct PlayedTick {
  ConstAnimatorState state;  ///< At its end.
  std::span<const AnimatorEvent> events;
  const Schema& schema;
  const Recipe& before;
  const Recipe& after;
};

/// What one entity remembers of its swings.
struct Swings {
  struct Strike {
    Index weapon = 0;
    EntityId victim = 0;

    bool operator==(const Strike&) const = default;
  };

  std::vector<Strike> struck;       ///< By the swings that are under way.
  std::vector<LayerStatus> layers;  ///< At the end of the last tick; empty unless a window was near.
  std::vector<float> curves;        ///< The value of each weapon's curve then.
};

/// Finds when a character's weapons strike. Immutable.
class WeaponWindows {
 public:
  /// Both outlive this.
  WeaponWindows(const Character& character, const Animator& animator);

  /// Whether `advance` would find nothing and change nothing, as it mostly would.
  [[nodiscard]] bool is_idle(ConstAnimatorState state, const Swings& swings) const;

  /// Call it in each tick in which that is false. `openings` come by their start, and are none for an entity
  /// that is not swinging.
  void advance(const PlayedTick& tick, Swings& swings, std::vector<Opening>& openings) const;

 private:
  struct ArmedLayer {
    Index layer = 0;
    std::vector<bool> states;  ///< Whether each has a window, or can play a clip that has.

    [[nodiscard]] bool is_near(const LayerStatus& status) const {
      return states[status.state] || (status.next != kNone && states[status.next]);
    }
  };

  void open_by_curves(ConstAnimatorState state, Swings& swings, std::vector<Opening>& openings) const;
  void open_by_layers(const PlayedTick& tick, Swings& swings, std::vector<Opening>& openings) const;

  const Character& character_;
  const Animator& animator_;
  std::vector<ArmedLayer> layers_;
  bool has_curves_ = false;
};

}  // namespace footfall
