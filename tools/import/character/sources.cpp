#include "tools/import/character/sources.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/suggest.h"
#include "tools/import/bake/tracks.h"
#include "tools/import/formats/open_source.h"
#include "tools/import/mannequin/mannequin.h"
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

std::vector<std::size_t> Source::useful_takes() const {
  std::vector<std::size_t> takes = moving_takes(*file);
  if (takes.empty()) {
    takes.resize(file->takes.size());
    std::iota(takes.begin(), takes.end(), 0);
  }
  return takes;
}

Index Source::find_take(std::string_view take) const {
  const Index index = index_by_name(file->takes, take);
  if (index != kNone || fs::path(name).stem().string() != take) return index;
  const std::vector<std::size_t> useful = useful_takes();
  return useful.size() == 1 ? static_cast<Index>(useful.front()) : kNone;
}

std::size_t Source::take_named(std::string_view take) const {
  const Index index = find_take(take);
  if (index == kNone)
    throw Error(fmt::format("{}: {}", name, unknown_name("take", take, names_of(file->takes))));
  return index;
}

Sources::Sources(fs::path folder, Report progress, Report warn)
    : folder_(std::move(folder)), progress_(std::move(progress)), warn_(std::move(warn)) {}

fs::path Sources::resolve(std::string path) const {
  std::error_code error;
  if (fs::exists(folder_ / path, error)) return folder_ / path;
  if (path.find_first_of("\n\t") != std::string::npos) {
    throw Error(
        "this path holds a line break or a tab: in double quotes a backslash is an escape, so use single "
        "quotes");
  }
  std::ranges::replace(path, '\\', '/');
  if (path.size() > 2 && path[1] == ':' && path[2] == '/') {
    throw Error(fmt::format("{}: this is a Windows drive; give a path relative to the character file", path));
  }
  fs::path found = folder_;
  for (const fs::path& part : fs::path(path)) found = child_named(found, part);
  if (found != folder_ / path)
    warn_(fmt::format("{}: the letter case differs; reading {}", path, found.string()));
  return found;
}

Source& Sources::open(const std::string& path, std::optional<double> unit) {
  const bool built_in = path == kMannequin;
  const fs::path found = built_in ? fs::path(path) : resolve(path);
  std::error_code error;
  const std::pair key(built_in ? fs::path() : fs::canonical(found, error), built_in ? std::nullopt : unit);
  if (const auto known = open_.find(key); known != open_.end() && !error) return known->second;

  if (!built_in) progress_(fmt::format("reading {}", found.string()));
  Source source{found.string(), built_in ? make_mannequin_source() : open_source(found, {.unit = unit}),
                nullptr, unit};
  for (const std::string& warning : source.file->warnings) warn_(fmt::format("{}: {}", source.name, warning));
  return open_.emplace(key, std::move(source)).first->second;
}

std::vector<Source> Sources::opened() const {
  std::vector<Source> sources;
  sources.reserve(open_.size());
  for (const auto& [key, source] : open_) sources.push_back(source);
  return sources;
}

Footage Sources::footage(Source& source, std::size_t take, const Skeleton& skeleton) const {
  try {
    if (!source.binding) source.binding = std::make_shared<const Binding>(source.file->skeleton, skeleton);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", source.name, error.what()));
  }
  for (const std::string& warning : source.binding->warnings(source.file->takes[take])) {
    warn_(fmt::format("{}: {}", source.name, warning));
  }
  return whole_take(source.file, take, source.binding);
}

}  // namespace footfall
