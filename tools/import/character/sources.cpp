#include "tools/import/character/sources.h"

#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/suggest.h"
#include "tools/import/bake/tracks.h"
#include "tools/import/formats/open_source.h"
#include "tools/import/mannequin/mannequin.h"
#include "tools/import/source/find_file.h"

namespace footfall {

namespace fs = std::filesystem;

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

fs::path Sources::resolve(const std::string& path) const {
  return find_file(folder_, path, warn_);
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
