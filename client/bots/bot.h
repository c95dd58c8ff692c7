#pragma once

#include <cstdint>

#include "shared/math/random.h"
#include "shared/motion/input.h"
#include "shared/wire/schema.h"

namespace footfall {

/// Metres a second, from which a character counts as moving. An idle clip may sway its root by less.
inline constexpr double kLeastMovingSpeed = 0.05;

/// A player who wanders, stops, runs, strafes and attacks, with a change of mind about once a second.
/// It stays near where it started, so that a crowd keeps its density, and turns away from what blocks it.
class Bot {
 public:
  /// Uses the buttons `run` and `attack`, if the character has them.
  Bot(std::uint64_t seed, const Schema& character, const glm::dvec3& home);

  /// Its input for the next `seconds`.
  [[nodiscard]] Input think(const glm::dvec3& position, double seconds);

 private:
  [[nodiscard]] bool is_stuck(const glm::dvec3& position, double seconds);
  void turn_away();
  void change_mind(const glm::dvec3& position);

  Random random_;
  glm::dvec3 home_;
  std::uint32_t run_button_;
  std::uint32_t attack_button_;
  double seconds_left_ = 0.0;
  glm::dvec3 last_progress_;    ///< Where it was when it last got somewhere, or did not try to,
  double stuck_seconds_ = 0.0;  ///< this long ago.
  Input input_;
};

}  // namespace footfall
