#include "tools/import/source/find_file.h"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/suggest.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error); !error && entry != fs::end(entry);
       entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

/// What `name` means in `folder`. Files written on Windows and macOS often have the letter case wrong.
fs::path child_named(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::status(folder / name, error).type() != fs::file_type::not_found) return folder / name;
  const std::vector<std::string> names = names_in(folder);
  std::vector<std::string> alike;
  std::ranges::copy_if(names, std::back_inserter(alike), [&](const std::string& other) {
    return lower_case(other) == lower_case(name.string());
  });
  if (alike.size() == 1) return folder / alike.front();
  throw Error(fmt::format("{}: no such file or folder: {}", (folder / name).string(),
                          unknown_name("name", name.string(), alike.empty() ? names : alike)));
}

}  // namespace

fs::path find_file(const fs::path& folder, std::string path,
                   const std::function<void(std::string_view)>& warn) {
  std::error_code error;
  if (fs::exists(folder / path, error)) return folder / path;
  if (path.find_first_of("\n\t") != std::string::npos) {
    throw Error(
        "this path holds a line break or a tab: in double quotes a backslash is an escape, so use single "
        "quotes");
  }
  std::ranges::replace(path, '\\', '/');
  if (path.size() > 2 && path[1] == ':' && path[2] == '/') {
    throw Error(
        fmt::format("{}: this is a Windows drive; give a path relative to the file that names it", path));
  }
  fs::path found = folder;
  for (const fs::path& part : fs::path(path)) found = child_named(found, part);
  if (warn && found != folder / path)
    warn(fmt::format("{}: the letter case differs; reading {}", path, found.string()));
  return found;
}

}  // namespace footfall
