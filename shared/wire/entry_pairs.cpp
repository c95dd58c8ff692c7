#include "shared/wire/entry_pairs.h"

#include <algorithm>
#include <cmath>

namespace footfall {
namespace {

/// A phase that moves further than this between snapshots has jumped: its clip was restarted.
constexpr float kLongestPhaseStep = 0.5f;

/// Cycles. A phase that ends this near to where its state's clock would take it has followed that clock.
constexpr double kClockTolerance = 0.05;

bool loops(const Schema& schema, const RecipeEntry& entry) {
  return entry.clip != kNone && schema.clips[entry.clip].loop;
}

/// How far the phase moved; for a looping clip, by the shorter way round.
float shortest_step(const Schema& schema, const RecipeEntry& from, const RecipeEntry& to) {
  const float step = to.phase - from.phase;
  return loops(schema, from) ? step - std::floor(step + 0.5f) : step;
}

/// The entry among `candidates` that plays the same clip at the nearest phase. Roles are no guide: they
/// change as a transition starts, ends or is interrupted.
const RecipeEntry* counterpart(const Schema& schema, const RecipeEntry& entry,
                               const std::vector<RecipeEntry>& candidates) {
  const RecipeEntry* nearest = nullptr;
  float nearest_step = kLongestPhaseStep;
  for (const RecipeEntry& other : candidates) {
    if (other.clip != entry.clip || other.layer != entry.layer || other.keeps != entry.keeps ||
        other.role == EntryRole::kHeld) {
      continue;
    }
    const float step = std::abs(shortest_step(schema, entry, other));
    if (step < nearest_step) {
      nearest = &other;
      nearest_step = step;
    }
  }
  return nearest;
}

/// The counterpart of `entry`, if the choice is mutual.
const RecipeEntry* partner(const Schema& schema, const RecipeEntry& entry, const Recipe& own,
                           const Recipe& other) {
  const RecipeEntry* found = counterpart(schema, entry, other.entries);
  return found != nullptr && counterpart(schema, *found, own.entries) == &entry ? found : nullptr;
}

}  // namespace

EntryPairs::EntryPairs(const Schema& schema, const EntityView& from, const EntityView& to, double ticks)
    : EntryPairs(schema, from.posture.recipe, to.posture.recipe) {
  if (ticks <= 1.0) return;  // The server rewinds between neighbouring ticks without clocks, and must agree.
  from_layers_ = from.layers;
  to_layers_ = to.layers;
}

const RecipeEntry* EntryPairs::before(const RecipeEntry& last) const {
  return partner(schema_, last, to_, from_);
}

const RecipeEntry* EntryPairs::after(const RecipeEntry& first) const {
  return partner(schema_, first, from_, to_);
}

std::optional<double> EntryPairs::clock_step(const RecipeEntry& last) const {
  if (to_layers_.empty()) return std::nullopt;
  const LayerStatus& from = from_layers_[last.layer];
  const LayerStatus& to = to_layers_[last.layer];
  if (last.role == EntryRole::kSource && completed(from, to)) return to.time - from.next_time;
  if (last.role == EntryRole::kSource && from.state == to.state) return to.time - from.time;
  if (last.role == EntryRole::kDestination && from.next == to.next) return to.next_time - from.next_time;
  return std::nullopt;
}

float EntryPairs::step(const RecipeEntry& first, const RecipeEntry& last) const {
  const float shortest = shortest_step(schema_, first, last);
  const double clock = clock_step(last).value_or(0.0);
  if (clock < kLongestPhaseStep || !loops(schema_, last)) return shortest;
  for (const double cycles : {clock, -clock}) {  // A blend may play a child backwards.
    const double whole = std::round(cycles - shortest);
    if (std::abs(shortest + whole - cycles) < kClockTolerance) return shortest + static_cast<float>(whole);
  }
  return shortest;
}

float EntryPairs::step_of_sibling(const RecipeEntry& entry, const Recipe& recipe) {
  if (sibling_.recipe == &recipe && sibling_.layer == entry.layer && sibling_.role == entry.role)
    return sibling_.cycles;
  sibling_ = {&recipe, entry.layer, entry.role};
  for (const RecipeEntry& other : recipe.entries) {
    if (other.layer != entry.layer || other.role != entry.role) continue;
    const RecipeEntry* first = &recipe == &from_ ? &other : before(other);
    const RecipeEntry* last = &recipe == &from_ ? after(other) : &other;
    if (first == nullptr || last == nullptr) continue;
    sibling_.cycles = step(*first, *last);
    break;
  }
  return sibling_.cycles;
}

float EntryPairs::played_on(const RecipeEntry& entry, float cycles) const {
  const float phase = entry.phase + cycles;
  if (phase >= 0.0f && phase <= 1.0f) return phase;
  return loops(schema_, entry) ? phase - std::floor(phase) : std::clamp(phase, 0.0f, 1.0f);
}

}  // namespace footfall
