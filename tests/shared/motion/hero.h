#pragma once

#include "tests/support/character_builder.h"

namespace footfall {

inline constexpr Index kSpeed = 0;
inline constexpr Index kJump = 1;
inline constexpr Index kCount = 2;

/// Move loops for 2 s, with a Step at 0.5 s. Jump fades for 0.5 s into Lunge, which lasts 1 s and is tagged
/// Rooted.
inline Character hero() {
  CharacterBuilder build;
  build.parameter("Speed");
  build.trigger("Jump");
  build.parameter("Count", ParameterType::kInt);
  const Index move = build.clip_state("Move", 2.0);
  build.animate_curve(0, build.curve("Reach"), 0.0f, 8.0f);
  build.event(0, "Step", 0.25);
  const Index lunge = build.state("Lunge", build.motion(build.clip("Lunge", 1.0, false)));
  build.state_at(lunge).tag = "Rooted";
  build.transition(move, lunge, when(kJump), 0.5);
  const Index arms = build.layer("Upper Body", 0.0f);
  const Index aim = build.clip_state("Aim", 1.0, arms);
  build.state_at(aim, arms).tag = "Armed";
  return build.character;
}

}  // namespace footfall
