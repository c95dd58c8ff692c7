#include "tools/cli/token.h"

#include <cerrno>
#include <cstring>
#include <iostream>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "server/access/small_file.h"
#include "shared/asset/error.h"
#include "shared/asset/suggest.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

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

}  // namespace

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

}  // namespace footfall
