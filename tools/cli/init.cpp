#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <string>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "tools/cli/character_argument.h"
#include "tools/cli/commands.h"
#include "tools/import/source/files.h"
#include "tools/import/source/names.h"
#include "tools/import/starter/starter_file.h"

namespace footfall {
namespace {

struct InitArguments {
  CharacterArgument controller;
  std::optional<std::string> output;
};

void run_init(const InitArguments& arguments) {
  namespace fs = std::filesystem;
  const fs::path controller = arguments.controller.name;
  const std::string extension = lower_case(controller.extension().string());
  if (extension != ".controller" && extension != ".overridecontroller") {
    throw Error(
        fmt::format("{}: init takes a Unity .controller or .overrideController", controller.string()));
  }
  const fs::path file = arguments.output.value_or(controller.stem().string() + ".yaml");
  if (file.extension() != ".yaml" && file.extension() != ".yml") {
    throw Error(fmt::format("{}: a character file's name must end in .yaml", file.string()));
  }
  if (fs::exists(fs::symlink_status(file))) {
    throw Error(
        fmt::format("{}: it exists already; remove it, or choose another name with -o", file.string()));
  }
  const LoadedCharacter loaded = load_and_warn(arguments.controller);
  write_file(file, starter_file(loaded, {file, controller, arguments.controller.options.project}));
  std::cout << fmt::format("wrote {}; look over its controls, and then serve it\n", printable(file.string()));
}

}  // namespace

void add_init(CommandLine& program) {
  const auto arguments = std::make_shared<InitArguments>();
  Subcommand command = program.add("init", "Write a character file that wraps a Unity controller");
  command.text("CONTROLLER", arguments->controller.name, "A .controller or .overrideController").required();
  add_unity_options(command, arguments->controller.options);
  command.text("-o,--output", arguments->output, "By default the controller's name with .yaml, here");
  command.runs([arguments] { run_init(*arguments); });
}

}  // namespace footfall
