#include "tools/simulate/simulate.h"

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "shared/asset/error.h"
#include "shared/motion/step.h"
#include "tools/cli/character_argument.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_options.h"
#include "tools/import/level/load_level.h"
#include "tools/import/source/files.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

struct SimulateArguments {
  CharacterArgument character;
  std::string level = "flat";
  std::int64_t ticks = 0;
  double rate = kDefaultTickRate;     ///< Hz.
  std::optional<std::string> script;  ///< A file, or "-" for standard input.
  bool joints = false;
};

std::string read_to_end(std::istream& stream) {
  return {std::istreambuf_iterator<char>(stream), {}};
}

/// Unlike an asset, a script may be empty, and is often piped in.
std::string read_script(const std::string& name) {
  namespace fs = std::filesystem;
  if (name == "-" || name == "/dev/stdin") return read_to_end(std::cin);
  std::error_code ignored;
  if (name == "/dev/null" || fs::file_size(name, ignored) == 0) return {};
  if (!fs::is_fifo(name, ignored)) return read_text_file(name);
  std::ifstream pipe(name, std::ios::binary);
  if (!pipe) throw Error(name + ": cannot open the pipe");
  return read_to_end(pipe);
}

void run_simulate(const SimulateArguments& arguments) {
  SimulateOptions options{
      .ticks = arguments.ticks,
      .rate = arguments.rate,
      .script = arguments.script ? read_script(*arguments.script) : "",
      .script_name = arguments.script == "-" ? "standard input" : arguments.script.value_or(""),
      .joints = arguments.joints,
      .warn = [](std::string_view text) { std::cerr << "warning: " << printable(text) << '\n'; }};
  options.level = load_level(arguments.level);
  if (arguments.script && options.script.empty()) options.warn(options.script_name + ": the script is empty");
  simulate(std::make_shared<const Character>(load_and_warn(arguments.character).character), options,
           std::cout);
}

}  // namespace

void add_simulate(CommandLine& program) {
  const auto arguments = std::make_shared<SimulateArguments>();
  Subcommand command = program.add("simulate", "Run one entity offline, and print a trace");
  add_character_argument(command, arguments->character);
  add_level(command, arguments->level);
  command.number("--ticks", arguments->ticks, 0, std::numeric_limits<int>::max(), "How many steps to run")
      .required();
  command.number("--rate", arguments->rate, kMinTickRate, kMaxTickRate, "Ticks a second").show_default();
  command.text("--script", arguments->script,
               "Parameters, input and commands, as JSON Lines; - is standard input");
  command.flag("--joints", arguments->joints, "Add each joint's world position");
  command.runs([arguments] { run_simulate(*arguments); });
}

}  // namespace footfall
