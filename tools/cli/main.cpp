#include <csignal>
#include <cstdlib>
#include <exception>
#include <iostream>

#include "tools/cli/commands.h"
#include "tools/cli/log.h"

int main(int argc, char** argv) {
  using namespace footfall;
  std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, and what it began is removed.
  try {
    CommandLine program("footfall", FOOTFALL_VERSION, "Footfall, an authoritative animation server.");
    // In the order of `--help`.
    for (const auto add : {add_demo, add_serve, add_bots, add_bench, add_simulate, add_inspect, add_import,
                           add_init, add_replay, add_token, add_key}) {
      add(program);
    }
    const int exit_code = program.run(argc, argv);
    if (flush_log()) return exit_code;
    std::cout.flush();
    std::_Exit(exit_code);  // The usual way out would wait for whoever is not reading the log.
  } catch (const std::exception& error) {
    report_failure(error.what());
    return kExitFailure;
  }
}
