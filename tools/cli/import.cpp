#include <filesystem>
#include <iostream>
#include <memory>
#include <string>

#include <fmt/core.h>

#include "shared/asset/bundle.h"
#include "shared/asset/error.h"
#include "tools/cli/character_argument.h"
#include "tools/cli/commands.h"
#include "tools/import/level/load_level.h"
#include "tools/import/source/files.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

struct ImportArguments {
  CharacterArgument character;
  std::string output;
};

void import_level(const std::string& name, const std::string& output) {
  const Level level = load_level(name);
  const Bundle bundle = encode_level(level);
  write_file(output, bundle.bytes);
  std::cout << fmt::format("wrote {}: spawns={} bytes={} hash={:016x}\n", printable(output),
                           level.spawns().size(), bundle.bytes.size(), bundle.hash);
}

void run_import(const ImportArguments& arguments) {
  // A bundle is known by its extension, and a slip here could otherwise replace a source file.
  const std::filesystem::path extension = std::filesystem::path(arguments.output).extension();
  if (extension == ".ffl") return import_level(arguments.character.name, arguments.output);
  if (extension != ".ffb") {
    throw Error(fmt::format("{}: a bundle's name must end in .ffb, or a level's in .ffl", arguments.output));
  }
  const Character character = load_and_warn(arguments.character).character;
  const Bundle bundle = encode_bundle(character);
  write_file(arguments.output, bundle.bytes);
  std::cout << fmt::format("wrote {}: joints={} clips={} bytes={} hash={:016x}\n",
                           printable(arguments.output), character.skeleton.size(), character.clips.size(),
                           bundle.bytes.size(), bundle.hash);
}

}  // namespace

void add_import(CommandLine& program) {
  const auto arguments = std::make_shared<ImportArguments>();
  Subcommand command =
      program.add("import", "Write a character as a bundle, or a level for a backend to upload");
  add_character_argument(command, arguments->character);
  command.text("-o,--output", arguments->output, "The .ffb file to write; with .ffl, CHARACTER is a level")
      .required();
  command.runs([arguments] { run_import(*arguments); });
}

}  // namespace footfall
