#pragma once

#include <string>

#include "server/access/access_settings.h"
#include "tools/cli/command_line.h"
#include "tools/load/limits.h"

// What several commands take. Those for a character are in character_argument.h.

namespace footfall {

inline constexpr const char* kDefaultGrpcAddress = "127.0.0.1:7470";
inline constexpr const char* kKeysVariable = "FOOTFALL_KEYS";
inline constexpr const char* kBackendSecretVariable = "FOOTFALL_BACKEND_SECRET";
inline constexpr const char* kDefaultRoom = "main";
inline constexpr int kDefaultTokenSeconds = 300;  ///< Enough to load a game, join and fetch its bundles.

using load::kMostPlayers;
using load::kMostSeconds;

/// Makes an option take only HOST:PORT.
Option as_address(Option option);

/// A file of secrets, or else the text of an environment variable. A secret is never a flag's value, which
/// other users of the machine can read.
Option add_secrets(Subcommand& command, const std::string& flag, const char* variable, SecretSource& source,
                   const std::string& help);

void add_level(Subcommand& command, std::string& level);
void add_verbose(Subcommand& command, bool& verbose);

}  // namespace footfall
