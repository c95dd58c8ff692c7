#include <iostream>
#include <memory>
#include <optional>

#include "shared/asset/error.h"
#include "tools/cli/character_argument.h"
#include "tools/cli/commands.h"
#include "tools/import/inspect/inspection.h"

namespace footfall {
namespace {

struct InspectArguments {
  CharacterArgument character;
  bool json = false;
  bool dot = false;
  std::optional<double> pose;  ///< Seconds.
};

std::string describe(const InspectArguments& arguments) {
  CharacterArgument character = arguments.character;
  if (arguments.pose && !is_lone_file(character.name))
    character.options.clip.reset();  // It names the pose's.
  const LoadedCharacter loaded = load_with_progress(character);
  Inspection inspection = inspect(loaded);
  if (arguments.pose) add_pose(inspection, loaded, arguments.character.options.clip, *arguments.pose);
  return arguments.json ? to_json(inspection) : to_text(inspection);
}

void run_inspect(const InspectArguments& arguments) {
  std::cout << (arguments.dot ? to_dot(load_and_warn(arguments.character).character) : describe(arguments))
            << std::flush;
  if (!std::cout) throw Error("cannot write to standard output");
}

}  // namespace

void add_inspect(CommandLine& program) {
  const auto arguments = std::make_shared<InspectArguments>();
  Subcommand command = program.add("inspect", "Show what was understood of a character, and what was not");
  add_character_argument(command, arguments->character);
  const Option json = command.flag("--json", arguments->json, "Print JSON");
  const Option pose = command.number("--pose", arguments->pose,
                                     "Show the joints of --clip at this time, in seconds, in its source");
  command.flag("--dot", arguments->dot, "Print the state graph, for Graphviz").excludes(json).excludes(pose);
  command.runs([arguments] { run_inspect(*arguments); });
}

}  // namespace footfall
