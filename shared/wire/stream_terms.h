#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "shared/wire/protocol.h"

namespace footfall {

/// What a Join asked for and its Welcome granted: how one stream's snapshots are made.
struct StreamTerms {
  PoseMode pose = PoseMode::kRecipe;
  Encoding encoding = Encoding::kPacked;
  int tick_rate = 1;              ///< Hz.
  std::uint32_t interval = 1;     ///< Ticks from one snapshot to the next.
  std::uint32_t byte_budget = 0;  ///< Bytes of snapshots in a second; 0 for no limit.

  /// Half a second.
  [[nodiscard]] std::uint32_t longest_interval() const { return static_cast<std::uint32_t>(tick_rate / 2); }

  /// A power of two. However tight the budget, an entity is sent in every 8/15 s: 16 ticks at 30 Hz.
  [[nodiscard]] std::uint32_t longest_stride() const {
    return std::bit_floor(std::max(static_cast<std::uint32_t>(tick_rate) * 8 / 15 / interval, 1U));
  }

  [[nodiscard]] bool has_snapshot(Tick tick) const { return tick % interval == 0; }

  /// Whether a snapshot holds an entity that is sent in one of every `stride`. Ids spread the load evenly.
  [[nodiscard]] bool is_due(Tick tick, EntityId entity, std::uint32_t stride) const {
    return stride == 1 || (tick / interval + entity) % stride == 0;
  }

  /// Ticks from one record of such an entity to the next.
  [[nodiscard]] std::uint32_t period(std::uint32_t stride) const { return interval * stride; }
};

}  // namespace footfall
