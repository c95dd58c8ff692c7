#pragma once

#include <optional>
#include <string>

#include "tools/cli/character_argument.h"

namespace footfall {

struct InitArguments {
  CharacterArgument controller;
  std::optional<std::string> output;
};

/// Writes a character file that wraps a Unity controller. It replaces no file.
void run_init(const InitArguments& arguments);

}  // namespace footfall
