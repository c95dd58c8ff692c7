#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/motion/step.h"

// An entity's exact state, for the client that predicts it. Both ends keep the last one sent as a baseline,
// which starts empty. docs/protocol.md has the layout.

namespace footfall {

/// What the two ends compare. A difference that it misses is caught in the next tick.
[[nodiscard]] inline std::uint32_t short_hash(const EntityState& state) {
  return static_cast<std::uint32_t>(state.hash());
}

/// Appends how `state`, which is whole 8-byte words, differs from `baseline`, and makes it the baseline.
/// It appends a byte at least.
void write_state_delta(std::span<const std::byte> state, std::vector<std::byte>& baseline,
                       std::string& delta);

/// Brings `baseline` up to date. False if `delta` is malformed.
[[nodiscard]] bool read_state_delta(std::string_view delta, std::vector<std::byte>& baseline);

}  // namespace footfall
