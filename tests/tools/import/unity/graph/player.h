#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shared/animator/animator.h"

namespace footfall {

/// One animator at 30 ticks a second, driven by names.
class Player {
 public:
  /// What the root did over some ticks.
  struct Travel {
    double forward = 0.0;  ///< Metres along its own +Z.
    double left = 0.0;     ///< Metres along its own +X.
    double turn = 0.0;     ///< Radians to the left.
  };

  /// Validates the character. Throws Error.
  explicit Player(Character character);

  void set(const std::string& parameter, double value);
  Travel run(int ticks);

  [[nodiscard]] std::string state(Index layer = 0) const;

  /// Over all layers, as of the last tick.
  [[nodiscard]] double weight(const std::string& clip) const;

  /// Sets parameters at random for `ticks`. False if anything stopped being finite.
  [[nodiscard]] bool survives(int ticks, std::uint64_t seed);

 private:
  Character character_;
  Animator animator_;
  std::vector<std::byte> state_;
  AnimatorOutput output_;
};

}  // namespace footfall
