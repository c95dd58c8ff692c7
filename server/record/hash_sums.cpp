#include "server/record/hash_sums.h"

namespace footfall {

HashSums hash_sums(const Population& entities) {
  HashSums sums;
  for (std::size_t i = 0; i < entities.size(); ++i) {
    const auto hash = static_cast<std::uint32_t>(entities[i].state().hash());
    sums.plain += hash;
    sums.by_id += hash * entities[i].id();
  }
  return sums;
}

EntityId odd_one_out(const Population& entities, HashSums expected, HashSums found) {
  if (found.plain == expected.plain) return 0;
  EntityId suspect = 0;
  for (std::size_t i = 0; i < entities.size(); ++i) {
    if (entities[i].id() * (found.plain - expected.plain) != found.by_id - expected.by_id) continue;
    if (suspect != 0) return 0;
    suspect = entities[i].id();
  }
  return suspect;
}

}  // namespace footfall
