#pragma once

#include <cstdint>

namespace footfall {

/// Where the range of an FBX file's take comes from.
enum class TakeRanges : std::uint8_t {
  kGuessed,   ///< The declared span, unless it misses most of a lone take's keys.
  kDeclared,  ///< The declared span, unless it misses them all.
  kUnused,    ///< Guessed, with no warning: the caller names its own frames.
};

struct FbxOptions {
  TakeRanges ranges = TakeRanges::kGuessed;
  bool custom_properties = true;  ///< They are named curves, as blend shapes are.
};

}  // namespace footfall
