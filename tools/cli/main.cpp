// The command line. This is the one file that includes CLI11; each command runs from a file of its own.

#include <exception>
#include <iostream>

#include <CLI/CLI.hpp>

namespace footfall {
namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

int run(int argc, char** argv) {
  CLI::App app("Footfall, an authoritative animation server.", "footfall");
  app.set_version_flag("--version", "footfall " FOOTFALL_VERSION);
  app.require_subcommand(1);

  try {
    app.parse(argc, argv);  // Runs the chosen command.
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }
  return 0;
}

}  // namespace
}  // namespace footfall

int main(int argc, char** argv) {
  try {
    return footfall::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return footfall::kBadInput;
  }
}
