#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/motion/step.h"

// An entity's exact state, for the client that predicts it. Both ends keep the last one sent as a baseline,
// which starts empty. docs/protocol.md has the layout.

namespace footfall {

/// Raise it in any release whose step gives other bits, or whose state has another layout: that is, when the
/// determinism test's states or roots change. A client predicts only for a server with the same.
inline constexpr std::uint64_t kStepVersion = 1;

/// What the two ends compare. A difference that it misses is caught in the next tick.
[[nodiscard]] inline std::uint32_t short_hash(const EntityState& state) {
  return static_cast<std::uint32_t>(state.hash());
}

/// Appends how `state`, which is whole 8-byte words, differs from `baseline`, and makes it the baseline.
/// It appends a byte at least.
void write_state_delta(std::span<const std::byte> state, std::vector<std::byte>& baseline,
                       std::string& delta);

/// The `kStepVersion` of whoever wrote the first delta of a baseline. None if it is malformed.
[[nodiscard]] std::optional<std::uint64_t> step_version_of(std::string_view first_delta);

/// Brings `baseline` up to date. False if `delta` is malformed.
[[nodiscard]] bool read_state_delta(std::string_view delta, std::vector<std::byte>& baseline);

}  // namespace footfall
