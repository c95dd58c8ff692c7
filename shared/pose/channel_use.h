#pragma once

#include <vector>

#include "shared/asset/character.h"

namespace footfall::posing {

/// What a character's clips can do to one joint. It never depends on which joints were asked for.
struct ChannelUse {
  bool rotates = false;  ///< Each of the three: some clip moves the channel from its rest value.
  bool translates = false;
  bool scales = false;
  bool stretched = false;  ///< Its scale, or an ancestor's, is not a positive and uniform constant.
  float fold = 1.0f;       ///< The ancestors' scale, where the tables can multiply it in beforehand.
};

/// One for each joint.
[[nodiscard]] std::vector<ChannelUse> find_channel_use(const Character& character);

}  // namespace footfall::posing
