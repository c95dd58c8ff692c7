#pragma once

#include <cstddef>
#include <cstdint>

#include "shared/asset/controls.h"

namespace footfall {

/// What a character answers to, as its rules tell. Buttons are bits of `Input::buttons`, and may be of both
/// kinds.
struct Repertoire {
  std::uint32_t held = 0;    ///< Buttons that matter for as long as they are down.
  std::uint32_t tapped = 0;  ///< Those that act on a press, and those that only the game reads.
  std::size_t axes = 0;
  bool moves = false;  ///< It reads the stick.
  bool pitches = false;
  bool locks_on = false;
};

[[nodiscard]] Repertoire learn_repertoire(const Controls& controls);

}  // namespace footfall
