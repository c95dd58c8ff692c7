#include "tools/cli/inspect.h"

#include <iostream>

#include "shared/asset/error.h"
#include "tools/import/inspect/inspection.h"

namespace footfall {
namespace {

std::string describe(const InspectArguments& arguments) {
  CharacterArgument character = arguments.character;
  if (arguments.pose && !is_lone_file(character.name))
    character.options.clip.reset();  // It names the pose's.
  const LoadedCharacter loaded = load_with_progress(character);
  Inspection inspection = inspect(loaded);
  if (arguments.pose) add_pose(inspection, loaded, arguments.character.options.clip, *arguments.pose);
  return arguments.json ? to_json(inspection) : to_text(inspection);
}

}  // namespace

void run_inspect(const InspectArguments& arguments) {
  std::cout << (arguments.dot ? to_dot(load_and_warn(arguments.character).character) : describe(arguments))
            << std::flush;
  if (!std::cout) throw Error("cannot write to standard output");
}

}  // namespace footfall
