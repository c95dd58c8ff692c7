#pragma once

#include <optional>

#include "tools/cli/character_argument.h"

namespace footfall {

struct InspectArguments {
  CharacterArgument character;
  bool json = false;
  bool dot = false;
  std::optional<double> pose;  ///< Seconds.
};

void run_inspect(const InspectArguments& arguments);

}  // namespace footfall
