#pragma once

#include "tools/import/rules/emitter.h"

namespace footfall::rules {

/// Compiles the whole of the emitter's text into code that leaves one value.
[[nodiscard]] Type compile_expression(const Emitter& out);

}  // namespace footfall::rules
