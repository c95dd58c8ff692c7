#pragma once

#include <cstddef>
#include <string>

#include "shared/motion/step.h"
#include "tools/cli/character_argument.h"

namespace footfall {

struct BenchArguments {
  CharacterArgument character;
  std::string level = "flat";
  std::size_t entities = 5000;
  std::size_t ticks = 100;      ///< That are timed.
  int rate = kDefaultTickRate;  ///< Hz.
  bool json = false;
};

void run_bench(const BenchArguments& arguments);

}  // namespace footfall
