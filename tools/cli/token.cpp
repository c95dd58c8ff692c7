#include <cerrno>
#include <cstring>
#include <iostream>
#include <memory>
#include <string>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "server/access/access_settings.h"
#include "server/access/join_token.h"
#include "server/access/small_file.h"
#include "shared/asset/error.h"
#include "shared/asset/suggest.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_options.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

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

Secret choose_key(const std::vector<Secret>& keys, const std::string& id) {
  if (id.empty()) return keys.back();
  std::vector<std::string> ids;
  for (const Secret& key : keys) {
    if (key.id == id) return key;
    ids.push_back(key.id);
  }
  throw Error(unknown_name("key", id, ids));
}

void print_line(const std::string& line) {
  if (!(std::cout << line << '\n' << std::flush)) throw Error("cannot write to standard output");
}

/// In one write, since a server may be reading the file. A new file is for its owner alone.
void append_privately(const std::string& path, const std::string& text) {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
  errno = file < 0 ? errno : ENOSPC;  // A short write sets none.
  const bool written = file >= 0 && write(file, text.data(), text.size()) == std::ssize(text);
  const bool closed = file >= 0 && close(file) == 0;
  if (!written || !closed) throw Error(fmt::format("{}: cannot add to it: {}", path, std::strerror(errno)));
}

/// Refuses a file that would not load with the line added, such as one of another kind.
void add_line(const std::string& path, const std::string& line, bool backend) {
  const std::string before =
      std::filesystem::is_regular_file(path) ? read_small_file(path, "a file of secrets") : "";
  const std::string addition = (before.empty() || before.ends_with('\n') ? "" : "\n") + line + '\n';
  const SecretSource after{.text = before + addition, .name = path};
  const std::vector<Secret> secrets = backend ? read_backend_secrets(after) : read_keys(after);
  append_privately(path, addition);
  print_line(fmt::format("added {} to {}", backend ? "a backend secret" : "the key " + secrets.back().id,
                         printable(path)));
}

void run_token(const TokenArguments& arguments) {
  if (!arguments.keys.given()) {
    throw Error(fmt::format("there is no key to sign with; give --key-file, or set {}", kKeysVariable));
  }
  print_line(sign_token({arguments.player, arguments.room, arguments.role, unix_time() + arguments.seconds},
                        choose_key(read_keys(arguments.keys), arguments.key_id)));
}

void run_key(const KeyArguments& arguments) {
  const std::string line = arguments.backend ? make_secret() : make_key_line(arguments.id);
  if (arguments.output.empty()) {
    print_line(line);
  } else {
    add_line(arguments.output, line, arguments.backend);
  }
}

}  // namespace

void add_token(CommandLine& program) {
  const auto arguments = std::make_shared<TokenArguments>();
  Subcommand command = program.add("token", "Sign a join token");
  command.name("--player", arguments->player, "NAME", "Who may join").required();
  command.name("--room", arguments->room, "NAME", "Where").show_default();
  command.choice("--role", arguments->role, join_roles(),
                 "A player (the default) drives one entity, a spectator none, and a driver any number");
  command.number("--seconds", arguments->seconds, 1, kMaxTokenSeconds, "How long it can be used to join")
      .show_default();
  add_secrets(command, "--key-file", kKeysVariable, arguments->keys, "The server's keys");
  command.name("--key-id", arguments->key_id, "ID", "Which of them signs; by default the last");
  command.runs([arguments] { run_token(*arguments); });
}

void add_key(CommandLine& program) {
  const auto arguments = std::make_shared<KeyArguments>();
  Subcommand command = program.add("key", "Make a key for join tokens, or a backend's secret");
  const Option id = command.name("--id", arguments->id, "ID", "Its public name; by default a random one");
  command.flag("--backend", arguments->backend, "Make a backend's secret").excludes(id);
  command.name("-o,--output", arguments->output, "FILE", "Add it to this file, and do not print it");
  command.runs([arguments] { run_key(*arguments); });
}

}  // namespace footfall
