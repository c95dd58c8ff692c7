#pragma once

#include <cstddef>
#include <span>

#include "server/world/entity.h"
#include "shared/math/prefetch.h"

// A backend's stream has more entities than the cache holds, and each pass over them would wait for memory at
// every one. These ask for what the pass will need of those soon after `index`. Items have an `entity`.

namespace footfall {

inline constexpr std::size_t kLookAhead = 4;  ///< Entities. What they point to is asked for at half that.

template <typename List>
[[gnu::always_inline]] inline void prefetch_inputs(const List& items, std::size_t index) {
  if (index + kLookAhead >= items.size()) return;
  const Entity& entity = *items[index + kLookAhead].entity;
  prefetch_all(std::span(&entity.inputs(), 1));
  prefetch_all(std::span(&entity.step_input(), 1));
  items[index + kLookAhead / 2].entity->inputs().prefetch();
}

template <typename List>
[[gnu::always_inline]] inline void prefetch_records(const List& items, std::size_t index) {
  if (index + kLookAhead >= items.size()) return;
  prefetch_all(std::span(&items[index + kLookAhead].entity->encoder(), 1));
  __builtin_prefetch(items[index + kLookAhead / 2].entity->encoder().update(PoseMode::kRecipe).words);
}

}  // namespace footfall
