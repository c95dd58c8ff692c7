#include "tools/cli/import.h"

#include <filesystem>
#include <iostream>

#include <fmt/core.h>

#include "shared/asset/bundle.h"
#include "shared/asset/error.h"
#include "tools/import/source/files.h"
#include "tools/import/source/names.h"

namespace footfall {

void run_import(const ImportArguments& arguments) {
  // A bundle is known by its extension, and a slip here could otherwise replace a source file.
  if (std::filesystem::path(arguments.output).extension() != ".ffb") {
    throw Error(fmt::format("{}: a bundle's name must end in .ffb", arguments.output));
  }
  const Character character = load_and_warn(arguments.character).character;
  const Bundle bundle = encode_bundle(character);
  write_file(arguments.output, bundle.bytes);
  std::cout << fmt::format("wrote {}: joints={} clips={} bytes={} hash={:016x}\n",
                           printable(arguments.output), character.skeleton.size(), character.clips.size(),
                           bundle.bytes.size(), bundle.hash);
}

}  // namespace footfall
