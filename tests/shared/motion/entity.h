#pragma once

#include <cmath>
#include <memory>

#include "shared/asset/validate.h"
#include "shared/math/elementary.h"
#include "shared/motion/step.h"
#include "tests/support/rule_text.h"

namespace footfall {

/// One entity of a character with these rules, and a clock to step it by.
struct Entity {
  explicit Entity(Character character, const std::vector<RuleText>& rules = {},
                  const RuleText& variables = {})
      : archetype(with_rules(std::move(character), controls_source(rules, variables))) {}

  static std::shared_ptr<const Character> with_rules(Character character, const ControlsSource& source) {
    character.controls = compile_controls(source, character);
    validate(character);
    return std::make_shared<const Character>(std::move(character));
  }

  void tick(const Input& input = {}) {
    Surroundings surroundings(level);
    surroundings.target = target;
    step(archetype, state, input, surroundings, 1.0 / rate, output);
  }

  void run(double seconds, const Input& input = {}) {
    for (long ticks = std::lround(seconds * rate); ticks > 0; --ticks) tick(input);
  }

  [[nodiscard]] const Animator& animator() const { return archetype.animator(); }
  [[nodiscard]] glm::dvec3 position() const { return state.root().position; }
  [[nodiscard]] double yaw() const { return to_degrees(state.root().yaw); }
  [[nodiscard]] double variable(std::size_t index) const { return state.variables()[index].x; }
  [[nodiscard]] double parameter(Index index) const { return animator().parameters(state.animator())[index]; }

  Archetype archetype;
  EntityState state{archetype, Root{}};
  Level level;
  std::optional<glm::dvec3> target;
  int rate = kDefaultTickRate;
  StepOutput output;
};

}  // namespace footfall
