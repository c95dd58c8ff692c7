#include "server/world/hash_sums.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace footfall {

HashSums HashSums::of(const Entity& entity) {
  const std::uint64_t hash = entity.state().hash();
  const auto low = static_cast<std::uint32_t>(hash);
  return {XXH3_64bits_withSeed(&hash, sizeof(hash), entity.id()), low, low * entity.id()};
}

HashSums& HashSums::operator+=(const HashSums& other) {
  return *this = {mixed + other.mixed, plain + other.plain, by_id + other.by_id};
}

HashSums& HashSums::operator-=(const HashSums& other) {
  return *this = {mixed - other.mixed, plain - other.plain, by_id - other.by_id};
}

EntityId odd_one_out(const Population& entities, const HashSums& difference) {
  if (difference.plain == 0) return 0;
  EntityId suspect = 0;
  for (std::size_t i = 0; i < entities.size(); ++i) {
    if (entities.id_at(i) * difference.plain != difference.by_id) continue;
    if (suspect != 0) return 0;
    suspect = entities.id_at(i);
  }
  return suspect;
}

}  // namespace footfall
