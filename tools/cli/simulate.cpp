#include "tools/cli/simulate.h"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>

#include "shared/asset/error.h"
#include "tools/import/level/load_level.h"
#include "tools/import/source/files.h"
#include "tools/import/source/names.h"
#include "tools/simulate/simulate.h"

namespace footfall {
namespace {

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

}  // namespace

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

}  // namespace footfall
