#pragma once

#include <cstdint>
#include <vector>

#include "shared/asset/character.h"
#include "shared/asset/limits.h"

namespace footfall::rules {

/// A place in a program's memory: first the stack's slots, then the variables, then the constants.
using Cell = std::uint16_t;
inline constexpr Cell kFirstVariable = kMaxRuleStack;

/// An instruction that names its cells. Two of them change their meaning:
/// - `kVariable` copies `a`.
/// - `kRequire` is a branch. If the truth of `a` is `when`, it copies `b` and skips `operand` steps.
///
/// One with more than three arguments, or an action with more than one, finds them in a row from `a`.
struct Step {
  Op op{};
  bool when = false;
  Index operand = 0;
  Cell result = 0;
  Cell a = 0;
  Cell b = 0;
  Cell c = 0;
};

/// A character's rules in the form that runs fastest. Bundles keep stack code, which is simple to validate.
/// Here constants and variables take no step to read, and `&&`, `||` and `?:` skip what cannot matter.
struct Program {
  std::vector<Step> steps;
  std::vector<RuleValue> constants;
};

/// `character` is validated.
[[nodiscard]] Program lower(const Character& character);

}  // namespace footfall::rules
