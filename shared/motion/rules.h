#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shared/animator/animator.h"
#include "shared/math/elementary.h"
#include "shared/motion/input.h"
#include "shared/motion/motor.h"
#include "shared/motion/rule_program.h"
#include "shared/motion/surroundings.h"

namespace footfall::rules {

/// All that one entity's rules read and write in one tick.
struct Context {
  const Character& character;  ///< Validated.
  const Animator& animator;
  AnimatorState animator_state;
  AnimatorOutput& workspace;  ///< For the animator to work in.
  std::span<RuleValue> variables;
  Body& body;
  const Surroundings& surroundings;
  const Input& input;
  std::uint32_t previous_buttons = 0;
  double seconds = 0.0;
  Intent intent;  ///< Written.

  [[nodiscard]] double look() const { return to_radians(input.look); }
};

/// `program` is of the context's character. `cells` is working memory.
void run(const Program& program, std::vector<RuleValue>& cells, Context& context);

/// Leaves in `variables` which of the clip events that rules ask about are among a tick's `events`.
void note_events(const Controls& controls, std::span<const AnimatorEvent> events,
                 std::span<RuleValue> variables);

}  // namespace footfall::rules
