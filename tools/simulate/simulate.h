#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include "shared/motion/step.h"

namespace footfall {

struct SimulateOptions {
  std::int64_t ticks = 0;
  double rate = kDefaultTickRate;      ///< Hz.
  std::string script;                  ///< JSON Lines, as docs/simulate.md describes.
  std::string script_name = "script";  ///< For messages.
  bool joints = false;
  std::function<void(std::string_view)> warn = [](std::string_view) {};  ///< Told of what had no effect.
  Level level;                                                           ///< Flat ground by default.
};

/// Runs one entity of a validated character from the first spawn point, and writes a line of JSON for each
/// tick. The whole script is checked before the first line is written. Throws Error.
void simulate(std::shared_ptr<const Character> character, const SimulateOptions& options, std::ostream& out);

}  // namespace footfall
