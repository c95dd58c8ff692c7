#include "tools/cli/common_options.h"

#include <cstdlib>

#include <fmt/core.h>

#include "server/ops/address.h"

namespace footfall {

Option as_address(Option option) {
  return option.type("HOST:PORT").checked_by([](const std::string& text) {
    static_cast<void>(parse_address(text));
  });
}

Option add_secrets(Subcommand& command, const std::string& flag, const char* variable, SecretSource& source,
                   const std::string& help) {
  source.name = variable;
  if (const char* text = std::getenv(variable)) source.text = text;
  return command.name(flag, source.file, "FILE",
                      fmt::format("{}; by default the text of ${}", help, variable));
}

void add_level(Subcommand& command, std::string& level) {
  command.text("--level", level, "The word flat or demo, a mesh (.gltf, .glb, .obj) or a level file (.yaml)")
      .type("LEVEL")
      .show_default();
}

void add_verbose(Subcommand& command, bool& verbose) {
  command.flag("-v,--verbose", verbose, "Log each connection too");
}

}  // namespace footfall
