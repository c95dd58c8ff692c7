#pragma once

#include <string>

#include "server/access/access_settings.h"
#include "server/access/join_token.h"

namespace footfall {

inline constexpr const char* kKeysVariable = "FOOTFALL_KEYS";
inline constexpr const char* kBackendSecretVariable = "FOOTFALL_BACKEND_SECRET";

inline constexpr const char* kDefaultRoom = "main";
inline constexpr int kDefaultTokenSeconds = 300;  ///< Enough to load a game, join and fetch its bundles.

struct TokenArguments {
  SecretSource keys;
  std::string key_id;  ///< Empty for the last key.
  std::string player;
  std::string room = kDefaultRoom;
  JoinRole role = JoinRole::kPlayer;
  int seconds = kDefaultTokenSeconds;
};

struct KeyArguments {
  std::string id;  ///< Empty for a random one.
  bool backend = false;
  std::string output;  ///< A file to add it to; empty to print it.
};

/// Prints a join token.
void run_token(const TokenArguments& arguments);

/// Makes a key for join tokens, or a backend's secret.
void run_key(const KeyArguments& arguments);

}  // namespace footfall
