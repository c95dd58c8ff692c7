#include "tools/cli/inspect.h"

#include <iostream>

#include "shared/asset/error.h"
#include "tools/import/inspect/inspection.h"

namespace footfall {

void run_inspect(const InspectArguments& arguments) {
  CharacterArgument character = arguments.character;
  if (arguments.pose && !is_lone_file(character.name))
    character.options.clip.reset();  // It names the pose's.
  const LoadedCharacter loaded = load_with_progress(character);
  Inspection inspection = inspect(loaded);
  if (arguments.pose) add_pose(inspection, loaded, arguments.character.options.clip, *arguments.pose);
  std::cout << (arguments.json ? to_json(inspection) : to_text(inspection)) << std::flush;
  if (!std::cout) throw Error("cannot write to standard output");
}

}  // namespace footfall
