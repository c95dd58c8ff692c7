#pragma once

#include <cstddef>

#include "shared/asset/index.h"
#include "shared/wire/bits.h"

// Codes that the encoder and the decoder of entity records share.

namespace footfall {

inline constexpr int kTeleportOrder = 16;  ///< Of the root's steps after a teleport.
inline constexpr int kLockOrder = 16;      ///< Of the corrections that lock a clock.
inline constexpr std::size_t kRoleCount = 4;

/// An index into a list of `count`, or kNone.
inline void write_optional_index(BitWriter& writer, Index index, std::size_t count) {
  writer.index(index == kNone ? count : index, count + 1);
}

inline Index read_optional_index(BitReader& reader, std::size_t count) {
  const std::size_t index = reader.index(count + 1);
  return index == count ? kNone : static_cast<Index>(index);
}

}  // namespace footfall
