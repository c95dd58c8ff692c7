#pragma once

#include <cstdint>

#include "server/world/population.h"

namespace footfall {

/// Eight bytes that can say which entity of any number has changed, as the syndrome of an error-correcting
/// code does. Both sums are modulo 2^32.
struct HashSums {
  std::uint32_t plain = 0;  ///< Of each entity's hash.
  std::uint32_t by_id = 0;  ///< Of each entity's hash times its id.

  bool operator==(const HashSums&) const = default;
};

[[nodiscard]] HashSums hash_sums(const Population& entities);

/// The one entity whose change would turn `expected` into `found`; 0 if there is no such one.
[[nodiscard]] EntityId odd_one_out(const Population& entities, HashSums expected, HashSums found);

}  // namespace footfall
