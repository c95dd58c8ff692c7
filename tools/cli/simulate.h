#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "shared/motion/step.h"
#include "tools/cli/character_argument.h"

namespace footfall {

struct SimulateArguments {
  CharacterArgument character;
  std::string level = "flat";
  std::int64_t ticks = 0;
  double rate = kDefaultTickRate;     ///< Hz.
  std::optional<std::string> script;  ///< A file, or "-" for standard input.
  bool joints = false;
};

void run_simulate(const SimulateArguments& arguments);

}  // namespace footfall
