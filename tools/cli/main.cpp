#include <exception>
#include <iostream>

#include "tools/cli/commands.h"
#include "tools/import/source/names.h"

int main(int argc, char** argv) {
  using namespace footfall;
  try {
    CommandLine program("footfall", FOOTFALL_VERSION, "Footfall, an authoritative animation server.");
    // In the order of `--help`.
    for (const auto add : {add_demo, add_serve, add_bots, add_bench, add_simulate, add_inspect, add_import,
                           add_init, add_replay, add_token, add_key}) {
      add(program);
    }
    return program.run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "error: " << printable(error.what()) << '\n';
    return kExitFailure;
  }
}
