#pragma once

#include <cstddef>
#include <span>

namespace footfall {

/// Asks for each cache line of `items`. Inlined by force: GCC drops a call to a function that only
/// prefetches.
template <typename Item>
[[gnu::always_inline]] inline void prefetch_all(std::span<Item> items) {
  constexpr std::size_t kLineBytes = 64;
  const std::span<const std::byte> bytes = std::as_bytes(items);
  if (bytes.empty()) return;
  for (std::size_t offset = 0; offset < bytes.size(); offset += kLineBytes)
    __builtin_prefetch(&bytes[offset]);
  __builtin_prefetch(&bytes.back());
}

}  // namespace footfall
