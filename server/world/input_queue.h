#pragma once

#include <array>
#include <cstdint>

#include "server/world/limits.h"
#include "shared/motion/input.h"

namespace footfall {

struct NumberedInput {
  std::uint64_t sequence = 0;  ///< 0 before the first.
  double view_tick = 0.0;      ///< What the player says that they were being shown.
  Input input;
};

/// An entity's inputs, of which one applies in each tick however many arrive, so a burst buys no movement.
/// A newer stick replaces a waiting one, but each change of buttons gets a tick to itself.
class InputQueue {
 public:
  /// Ignores an input whose sequence does not rise.
  void push(const NumberedInput& input);

  /// The input for this tick: the next that waits, or else the last again.
  const Input& take();

  [[nodiscard]] const NumberedInput& applied() const { return applied_; }

 private:
  std::array<NumberedInput, kMaxQueuedInputs> waiting_;
  std::size_t count_ = 0;
  NumberedInput applied_;
};

}  // namespace footfall
