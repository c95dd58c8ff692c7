#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "shared/asset/character.h"

namespace footfall {

/// Names a bundle by its content. Clients fetch and cache bundles by it.
using BundleHash = std::uint64_t;

/// A character as stored in an .ffb file and sent to clients.
struct Bundle {
  std::string bytes;
  BundleHash hash = 0;
};

/// The same character always gives the same bytes.
[[nodiscard]] Bundle encode_bundle(const Character& character);

/// Checks the format version, the hash and then `validate`. Throws Error.
[[nodiscard]] Character decode_bundle(std::string_view bytes);

/// The hash that `bytes` declare, which `decode_bundle` checks. Throws Error if they are no bundle.
[[nodiscard]] BundleHash bundle_hash(std::string_view bytes);

}  // namespace footfall
