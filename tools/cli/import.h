#pragma once

#include <string>

#include "tools/cli/character_argument.h"

namespace footfall {

struct ImportArguments {
  CharacterArgument character;
  std::string output;
};

void run_import(const ImportArguments& arguments);

}  // namespace footfall
