#pragma once

#include "shared/asset/op.h"
#include "shared/motion/rules.h"

namespace footfall::rules {

/// Carries out an instruction that writes to the animator or the motor, other than kSetParameter.
/// `arguments` are the values that it pops, the deepest first.
void act(Op op, Index operand, const RuleValue* arguments, Context& context);

}  // namespace footfall::rules
