#pragma once

#include <cstddef>
#include <vector>

#include "shared/asset/character.h"

namespace footfall {

/// A layer holds this many states. A byte numbers them, and one more that is fading out.
inline constexpr std::size_t kMaxGenerations = 255;

/// How many recipe entries a layer needs room for.
struct LayerRoom {
  std::size_t side = 0;    ///< On one side of a transition: a state, or a frozen pose.
  std::size_t frozen = 0;  ///< In the still pose of an interrupted transition.
  std::size_t held = 0;    ///< Left by earlier states; none if all write defaults.
  Index widest_state = kNone;
  bool has_direct_tree = false;

  /// A transition has two sides, and its source is held as well while it fades.
  [[nodiscard]] std::size_t total() const { return 2 * side + (held == 0 ? 0 : held + side); }
};

/// One for each layer. The controller's indices are valid.
[[nodiscard]] std::vector<LayerRoom> layer_rooms(const Controller& controller);

}  // namespace footfall
