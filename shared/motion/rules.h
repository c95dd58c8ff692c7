#pragma once

#include <cstdint>
#include <span>

#include "shared/animator/animator.h"
#include "shared/motion/input.h"
#include "shared/motion/motor.h"
#include "shared/motion/surroundings.h"

namespace footfall::rules {

/// All that one entity's rules read and write in one tick.
struct Context {
  const Animator& animator;
  AnimatorState animator_state;
  std::span<RuleValue> variables;
  Body& body;
  const Capsule& capsule;
  const Surroundings& surroundings;
  const Input& input;
  std::uint32_t previous_buttons = 0;
  double seconds = 0.0;
  Intent intent;  ///< Written.
};

/// `controls` is validated.
void run(const Controls& controls, Context& context);

}  // namespace footfall::rules
