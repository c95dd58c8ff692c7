// The command line. This is the one file that includes CLI11; each command runs from a file of its own.

#include <exception>
#include <iostream>
#include <limits>
#include <memory>

#include <CLI/CLI.hpp>

#include "tools/cli/import.h"
#include "tools/cli/inspect.h"
#include "tools/cli/simulate.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

constexpr const char* kCharacterHelp =
    "The word mannequin, a character file (.yaml), a bundle (.ffb), or a lone .fbx, .glb, .gltf or .bvh";

void add_character_options(CLI::App& command, CharacterOptions& options) {
  command.add_option("--clip", options.clip,
                     "The take that a lone animation file loops; by default its first");
  command.add_option("--unit", options.unit, "Metres in one unit of a lone animation file")
      ->check(CLI::PositiveNumber);
}

void add_character_argument(CLI::App& command, CharacterArgument& character) {
  command.add_option("CHARACTER", character.name, kCharacterHelp)->capture_default_str();
  add_character_options(command, character.options);
}

void add_simulate(CLI::App& app) {
  const auto arguments = std::make_shared<SimulateArguments>();
  CLI::App& command = *app.add_subcommand("simulate", "Run one entity offline, and print a trace");
  add_character_argument(command, arguments->character);
  command.add_option("--ticks", arguments->ticks, "How many steps to run")
      ->required()
      ->check(CLI::Range(0, std::numeric_limits<int>::max()));
  command.add_option("--rate", arguments->rate, "Ticks a second")
      ->capture_default_str()
      ->check(CLI::Range(double{kMinTickRate}, double{kMaxTickRate}));
  command.add_option("--script", arguments->script,
                     "Parameters, input and commands, as JSON Lines; - is standard input");
  command.add_flag("--joints", arguments->joints, "Add each joint's world position");
  command.callback([arguments] { run_simulate(*arguments); });
}

void add_inspect(CLI::App& app) {
  const auto arguments = std::make_shared<InspectArguments>();
  CLI::App& command =
      *app.add_subcommand("inspect", "Show what was understood of a character, and what was not");
  add_character_argument(command, arguments->character);
  command.add_flag("--json", arguments->json, "Print JSON");
  command.add_option("--pose", arguments->pose,
                     "Show the joints of --clip at this time, in seconds, in its source");
  command.callback([arguments] { run_inspect(*arguments); });
}

void add_import(CLI::App& app) {
  const auto arguments = std::make_shared<ImportArguments>();
  CLI::App& command = *app.add_subcommand("import", "Write a character as a bundle");
  add_character_argument(command, arguments->character);
  command.add_option("-o,--output", arguments->output, "The .ffb file to write")->required();
  command.callback([arguments] { run_import(*arguments); });
}

int run(int argc, char** argv) {
  CLI::App app("Footfall, an authoritative animation server.", "footfall");
  app.set_version_flag("--version", "footfall " FOOTFALL_VERSION);
  app.require_subcommand(1);
  add_simulate(app);
  add_inspect(app);
  add_import(app);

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
    std::cerr << "error: " << footfall::printable(error.what()) << '\n';
    return footfall::kBadInput;
  }
}
