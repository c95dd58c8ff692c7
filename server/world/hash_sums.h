#pragma once

#include <cstdint>

#include "server/world/population.h"

namespace footfall {

/// Sums over the hashes of entities' states, which wrap. They can be added up in any order, and so on any
/// threads. The last two can say which entity of any number has changed, as the syndrome of an
/// error-correcting code does.
struct HashSums {
  std::uint64_t mixed = 0;  ///< Of a hash of each entity's hash and its id.
  std::uint32_t plain = 0;  ///< Of each entity's hash.
  std::uint32_t by_id = 0;  ///< Of each entity's hash times its id.

  [[nodiscard]] static HashSums of(const Entity& entity);

  HashSums& operator+=(const HashSums& other);
  HashSums& operator-=(const HashSums& other);
  bool operator==(const HashSums&) const = default;
};

/// The one entity whose change would add `difference` to the last two sums; 0 if there is no such one.
[[nodiscard]] EntityId odd_one_out(const Population& entities, const HashSums& difference);

}  // namespace footfall
