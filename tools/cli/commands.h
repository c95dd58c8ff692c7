#pragma once

#include "tools/cli/command_line.h"

// Each is in the file of its name, where it declares its options and what it runs.

namespace footfall {

void add_bench(CommandLine& program);
void add_bots(CommandLine& program);
void add_demo(CommandLine& program);
void add_import(CommandLine& program);
void add_init(CommandLine& program);
void add_inspect(CommandLine& program);
void add_key(CommandLine& program);  ///< In token.cpp.
void add_replay(CommandLine& program);
void add_serve(CommandLine& program);
void add_simulate(CommandLine& program);
void add_token(CommandLine& program);

}  // namespace footfall
