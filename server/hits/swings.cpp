#include "server/hits/swings.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "server/hits/guards.h"
#include "server/hits/played_clips.h"
#include "server/hits/source_counts.h"

namespace footfall {
namespace {

constexpr int kMostCycles = 8;  // Of a loop, that strike in one tick.

/// How a state's time or a clip's phase moved over the tick.
struct Passage {
  std::optional<double> from;  ///< Nothing if it began in this tick: then only the tick's end counts.
  double to = 0.0;
  bool loops = false;
};

void open_window(Index weapon, double low, double high, const Passage& passage,
                 std::vector<Opening>& openings) {
  const double from = passage.from.value_or(passage.to);
  const double first_cycle = passage.loops ? std::ceil(std::min(from, passage.to) - high) : 0.0;
  for (int cycle = 0; cycle < (passage.loops ? kMostCycles : 1); ++cycle) {
    const double opens = low + first_cycle + cycle;
    const double shuts = high + first_cycle + cycle;
    if (std::max(from, passage.to) < opens || std::min(from, passage.to) > shuts) return;
    if (from == passage.to) {
      openings.push_back({weapon, passage.from ? 0.0 : 1.0, 1.0, !passage.from});
      continue;
    }
    const double step = passage.to - from;
    const auto [start, end] = std::minmax({(opens - from) / step, (shuts - from) / step});
    openings.push_back({weapon, std::max(start, 0.0), std::min(end, 1.0), start > 0.0});
  }
}

/// A layer's current state, or the one that it is heading for.
struct Side {
  Index layer = 0;
  EntryRole role = EntryRole::kSource;
  Index state = 0;
  Passage time;
};

/// The clip that speaks for a blend; null for an empty state.
const RecipeEntry* heaviest(const Recipe& recipe, const Side& side) {
  const RecipeEntry* found = nullptr;
  for (const RecipeEntry& entry : recipe.entries) {
    if (entry.layer != side.layer || entry.role != side.role || entry.clip == kNone) continue;
    if (found == nullptr || entry.weight > found->weight) found = &entry;
  }
  return found;
}

void open_side(const Character& character, const PlayedTick& tick, Side side,
               std::vector<Opening>& openings) {
  const RecipeEntry* entry = heaviest(tick.after, side);
  Passage phase;
  if (entry != nullptr) {
    phase = {.to = entry->phase, .loops = character.clips[entry->clip].loop};
    const EntryPairs pairs(tick.schema, tick.before, tick.after);
    const RecipeEntry* before = side.time.from ? pairs.before(*entry) : nullptr;
    if (before != nullptr) {
      // From the very phase that the last tick ended on, so that no rounding opens a window twice.
      const double cycles = std::round(before->phase + pairs.step(*before, *entry) - entry->phase);
      phase.from = before->phase - cycles;
    }
  }
  side.time.loops = phase.loops;
  const bool has_ended = !phase.loops && phase.from == 1.0 && phase.to == 1.0;

  for (Index weapon = 0; weapon < static_cast<Index>(character.weapons.size()); ++weapon) {
    for (const StateWindow& window : character.weapons[weapon].states) {
      if (window.layer == side.layer && window.state == side.state)
        open_window(weapon, window.from, window.to, side.time, openings);
    }
    if (entry == nullptr || has_ended) continue;
    for (const ClipWindow& window : character.weapons[weapon].clips) {
      if (window.clip == entry->clip) open_window(weapon, window.from, window.to, phase, openings);
    }
  }
}

void open_layer(const Character& character, const PlayedTick& tick, Index layer, const LayerStatus& before,
                const LayerStatus& after, std::vector<Opening>& openings) {
  const bool entered = std::ranges::any_of(tick.events, [&](const AnimatorEvent& event) {
    return event.kind == EventKind::kStateEnter && event.layer == layer;
  });
  Side source{layer, EntryRole::kSource, after.state, {.to = after.time}};
  if (after.next != kNone || !entered) {
    if (before.state == after.state) source.time.from = before.time;
    if (completed(before, after)) source.time.from = before.next_time;
  }
  if (source_counts(after, layer, tick.after)) open_side(character, tick, source, openings);
  if (after.next == kNone) return;

  Side destination{layer, EntryRole::kDestination, after.next, {.to = after.next_time}};
  if (!entered && before.next == after.next) destination.time.from = before.next_time;
  open_side(character, tick, destination, openings);
}

}  // namespace

WeaponWindows::WeaponWindows(const Character& character, const Animator& animator)
    : character_(character), animator_(animator) {
  if (character.weapons.empty()) return;
  std::vector<bool> strikes(character.clips.size());
  for (const Weapon& weapon : character.weapons) {
    for (const ClipWindow& window : weapon.clips) strikes[window.clip] = true;
    has_curves_ = has_curves_ || weapon.curve != kNone;
  }
  for (Index layer = 0; layer < static_cast<Index>(character.controller.layers.size()); ++layer) {
    ArmedLayer armed{layer};
    for (const Index motion : motions_of_layer(character.controller, layer)) {
      armed.states.push_back(std::ranges::any_of(clips_played_by(character, {&motion, 1}),
                                                 [&](Index clip) -> bool { return strikes[clip]; }));
    }
    for (const Weapon& weapon : character.weapons) {
      for (const StateWindow& window : weapon.states) {
        if (window.layer == layer) armed.states[window.state] = true;
      }
    }
    if (std::count(armed.states.begin(), armed.states.end(), true) > 0) layers_.push_back(std::move(armed));
  }
}

bool WeaponWindows::is_idle(ConstAnimatorState state, const Swings& swings) const {
  return !has_curves_ && swings.layers.empty() && swings.struck.empty() &&
         std::ranges::none_of(layers_, [&](const ArmedLayer& armed) {
           return armed.is_near(animator_.layer(state, armed.layer));
         });
}

void WeaponWindows::advance(const PlayedTick& tick, Swings& swings, std::vector<Opening>& openings) const {
  openings.clear();
  if (has_curves_) open_by_curves(tick.state, swings, openings);
  open_by_layers(tick, swings, openings);
  if (openings.empty()) return swings.struck.clear();

  std::ranges::sort(openings, {}, [](const Opening& each) {
    return std::tie(each.from, each.weapon, each.is_new, each.to);
  });
  for (std::size_t i = openings.size() - 1; i > 0; --i) {  // Windows that open together start one swing.
    const Opening& earlier = openings[i - 1];
    if (earlier.is_new && earlier.weapon == openings[i].weapon && earlier.from == openings[i].from)
      openings[i].is_new = false;
  }
  std::erase_if(swings.struck, [&](const Swings::Strike& strike) {
    return std::ranges::count(openings, strike.weapon, &Opening::weapon) == 0;
  });
}

void WeaponWindows::open_by_curves(ConstAnimatorState state, Swings& swings,
                                   std::vector<Opening>& openings) const {
  const bool is_first = swings.curves.empty();
  swings.curves.resize(character_.weapons.size());
  for (Index i = 0; i < static_cast<Index>(character_.weapons.size()); ++i) {
    const Weapon& weapon = character_.weapons[i];
    if (weapon.curve == kNone) continue;
    const float after = animator_.curves(state)[weapon.curve];
    const float before = is_first ? after : swings.curves[i];
    swings.curves[i] = after;
    const bool was_open = before > weapon.threshold;
    const bool is_open = after > weapon.threshold;
    if (!was_open && !is_open) continue;
    const double crossing = was_open == is_open ? 0.0 : (weapon.threshold - before) / (after - before);
    openings.push_back({i, was_open ? 0.0 : crossing, is_open ? 1.0 : crossing, !was_open});
  }
}

void WeaponWindows::open_by_layers(const PlayedTick& tick, Swings& swings,
                                   std::vector<Opening>& openings) const {
  bool is_near = false;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    const Index layer = layers_[i].layer;
    const LayerStatus status = animator_.layer(tick.state, layer);
    if (!layers_[i].is_near(status)) {
      if (!swings.layers.empty()) swings.layers[i] = {};
      continue;
    }
    is_near = true;
    swings.layers.resize(layers_.size());
    const LayerStatus before = std::exchange(swings.layers[i], status);
    if (animator_.layer_weight(tick.state, layer) >= kTellingWeight)
      open_layer(character_, tick, layer, before, status, openings);
  }
  if (!is_near) swings.layers.clear();
}

}  // namespace footfall
