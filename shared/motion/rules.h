#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "shared/animator/animator.h"
#include "shared/motion/input.h"
#include "shared/motion/motor.h"

namespace footfall::rules {

/// A turn that a rule asks for.
struct Facing {
  double yaw = 0.0;   ///< Radians, world space.
  double rate = 0.0;  ///< Radians a second; not negative.
};

/// All that one entity's rules read and write in one tick.
struct Context {
  const Animator& animator;
  AnimatorState animator_state;
  std::span<RuleValue> variables;
  Body& body;
  const Level& level;
  const Input& input;
  std::uint32_t previous_buttons = 0;
  double seconds = 0.0;
  std::optional<Facing> facing;  ///< Written.
};

/// `controls` is validated.
void run(const Controls& controls, Context& context);

}  // namespace footfall::rules
