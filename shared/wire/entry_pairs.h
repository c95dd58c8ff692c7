#pragma once

#include <optional>
#include <span>

#include "shared/wire/entity_view.h"
#include "shared/wire/schema.h"

namespace footfall {

/// Which entries of two recipes are one clip playing on, and how far each played from the first to the
/// second.
class EntryPairs {
 public:
  /// All outlive this. A loop is taken to have gone the shorter way round.
  EntryPairs(const Schema& schema, const Recipe& from, const Recipe& to)
      : schema_(schema), from_(from), to_(to) {}

  /// For views that lie `ticks` apart. Over several, a loop may go round and round, which its state's clock
  /// tells.
  EntryPairs(const Schema& schema, const EntityView& from, const EntityView& to, double ticks);

  /// The partner of an entry of `to`, or of `from`; null if it has none.
  [[nodiscard]] const RecipeEntry* before(const RecipeEntry& last) const;
  [[nodiscard]] const RecipeEntry* after(const RecipeEntry& first) const;

  /// The cycles from one partner to the other.
  [[nodiscard]] float step(const RecipeEntry& first, const RecipeEntry& last) const;

  /// The cycles for an entry with no partner: those of another in its state, since a blend plays in step.
  [[nodiscard]] float step_of_newcomer(const RecipeEntry& last) { return step_of_sibling(last, to_); }
  [[nodiscard]] float step_of_leaver(const RecipeEntry& first) { return step_of_sibling(first, from_); }

  /// An entry's phase after `cycles` more: round a loop, or up to the end of any other clip.
  [[nodiscard]] float played_on(const RecipeEntry& entry, float cycles) const;

 private:
  /// The last answer of `step_of_sibling`, which all of a state's entries share.
  struct SiblingStep {
    const Recipe* recipe = nullptr;
    std::uint8_t layer = 0;
    EntryRole role = EntryRole::kSource;
    float cycles = 0.0f;
  };

  [[nodiscard]] float step_of_sibling(const RecipeEntry& entry, const Recipe& recipe);
  [[nodiscard]] std::optional<double> clock_step(const RecipeEntry& last) const;

  const Schema& schema_;
  const Recipe& from_;
  const Recipe& to_;
  std::span<const LayerStatus> from_layers_;
  std::span<const LayerStatus> to_layers_;
  SiblingStep sibling_;
};

/// Whether the transition that a layer was in has ended in its destination.
[[nodiscard]] inline bool completed(const LayerStatus& from, const LayerStatus& to) {
  return from.next != kNone && to.state == from.next && to.next != from.next;
}

}  // namespace footfall
