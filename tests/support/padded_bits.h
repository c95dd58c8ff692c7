#pragma once

#include <string>

#include "shared/wire/bits.h"

namespace footfall {

/// The bits alone, padded to a byte.
[[nodiscard]] inline std::string padded(BitSpan bits) {
  std::string bytes;
  BitWriter writer(bytes);
  writer.bits(bits);
  writer.finish();
  return bytes;
}

}  // namespace footfall
