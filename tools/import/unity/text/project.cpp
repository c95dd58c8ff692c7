#include "tools/import/unity/text/project.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "tools/import/source/names.h"

namespace footfall::unity {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMeta = ".meta";

bool is_there(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

bool is_folder(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

/// What Unity leaves out of a project.
bool is_hidden(std::string_view name) {
  return name.starts_with('.') || name.ends_with('~') || lower_case(name) == "cvs";
}

enum class AssetKind : std::uint8_t { kOther, kClipOrModel, kController, kMask };

AssetKind kind_of_file(const std::string& path) {
  const std::string extension = lower_case(fs::path(path).extension().string());
  if (extension == ".controller" || extension == ".overridecontroller") return AssetKind::kController;
  if (extension == ".mask") return AssetKind::kMask;
  const bool holds_clips =
      extension == ".anim" || extension == ".fbx" || extension == ".glb" || extension == ".gltf";
  return holds_clips ? AssetKind::kClipOrModel : AssetKind::kOther;
}

AssetKind kind_of_target(std::int64_t file_id) {
  if (file_id == 9'100'000 || file_id == 22'100'000) return AssetKind::kController;
  return file_id == 31'900'000 || file_id == 101'100'000 ? AssetKind::kMask : AssetKind::kClipOrModel;
}

/// Unity writes the guid on the second line. A merge conflict leaves two, and either may be in use.
std::vector<std::string> guids_in(const std::string& meta) {
  std::array<char, 512> buffer{};
  const int file = ::open(meta.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  const ssize_t size = ::read(file, buffer.data() + 1, buffer.size() - 1);
  ::close(file);
  buffer[0] = '\n';
  std::ranges::replace(buffer, '\r', '\n');
  const std::string_view head(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)) + 1);

  constexpr std::string_view kKey = "\nguid:";
  std::vector<std::string> guids;
  for (std::size_t at = head.find(kKey); at != std::string_view::npos; at = head.find(kKey, at + 1)) {
    const std::size_t start = std::min(head.find_first_not_of(" \t\"'", at + kKey.size()), head.size());
    std::string guid = lower_case(head.substr(start, head.find_first_of(" \t\"'\n", start) - start));
    if (!guid.empty() && std::ranges::count(guids, guid) == 0) guids.push_back(std::move(guid));
  }
  return guids;
}

/// A project from Windows or macOS may spell `Hero.FBX` and `Hero.fbx.meta` differently.
std::string as_spelled_on_disk(const fs::path& path) {
  if (is_there(path)) return path.string();
  const std::string wanted = lower_case(path.filename().string());
  std::error_code error;
  for (fs::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", error), end;
       entry != end; entry.increment(error)) {
    const fs::path name = entry->path().filename();
    if (lower_case(name.string()) == wanted) return (path.parent_path() / name).string();
  }
  return path.string();
}

void add_project(const fs::path& project, std::vector<fs::path>& roots) {
  for (const char* part : {"Assets", "Packages", "Library/PackageCache"}) {
    if (is_folder(project / part)) roots.push_back(project / part);
  }
}

/// The folders of the project that holds `folder`, if one does. `Assets` can also be any folder's name, so
/// those further out follow, up to one that is surely a project's.
std::vector<fs::path> enclosing_roots(const fs::path& folder) {
  std::vector<fs::path> roots;
  fs::path hidden;  // Such as `Samples~`, whose files refer to each other.
  for (fs::path at = folder; at.has_relative_path(); at = at.parent_path()) {
    const fs::path project = at.parent_path();
    if (at.filename() == "Assets" || (at.filename() == "Packages" && is_folder(project / "Assets"))) {
      if (roots.empty() && !hidden.empty()) roots.push_back(hidden);
      add_project(project, roots);
      if (is_folder(project / "ProjectSettings")) break;
    } else if (is_hidden(at.filename().string())) {
      hidden = at;
    }
  }
  return roots;
}

/// For each animation asset's guid, the nearest of the folders round `own` that holds it. This only serves a
/// hint, so it gives up early, and stays out of places such as `/tmp` and `/home/me` that hold anything.
std::map<std::string, fs::path> folders_nearby(const fs::path& own) {
  constexpr int kMostLevels = 3;
  constexpr std::ptrdiff_t kLeastParts = 4;  // The root counts as one.
  int entries_left = 10'000;
  std::map<std::string, fs::path> holders;
  fs::path inner = own;
  for (int level = 0; level < kMostLevels; ++level, inner = inner.parent_path()) {
    const fs::path outer = inner.parent_path();
    if (std::distance(outer.begin(), outer.end()) < kLeastParts) break;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(outer, fs::directory_options::skip_permission_denied, error),
         end;
         entry != end; entry.increment(error)) {
      if (entries_left-- == 0) return holders;
      const fs::path& path = entry->path();
      if (path == inner || is_hidden(path.filename().string())) {
        entry.disable_recursion_pending();
      } else if (path.extension() == kMeta && kind_of_file(path.stem().string()) != AssetKind::kOther &&
                 entry->is_regular_file(error)) {
        for (std::string& guid : guids_in(path.string())) holders.emplace(std::move(guid), outer);
      }
    }
  }
  return holders;
}

/// Messages show paths the way that the user gave `file`.
std::string shown_like(const std::string& file, const fs::path& path) {
  return (fs::path(file).is_absolute() ? path : path.lexically_proximate(fs::current_path())).string();
}

}  // namespace

Project::Project(const std::string& file, const std::string& folder, Report& report) : report_(report) {
  if (!folder.empty() && !is_folder(folder)) {
    fail_at({folder}, "no such folder; the project is the folder that holds Assets, or any with .meta files");
  }
  const fs::path whole = fs::absolute(file).lexically_normal();
  std::vector<fs::path> roots = enclosing_roots(whole.parent_path());
  if (!folder.empty()) {
    const fs::path given = fs::absolute(folder).lexically_normal();
    add_project(given, roots);
    if (!is_folder(given / "ProjectSettings")) roots.push_back(given);  // A project's Library is huge.
  }
  has_project_ = !roots.empty();
  if (roots.empty() || !folder.empty()) roots.push_back(whole.parent_path());

  file_ = shown_like(file, whole);
  for (const fs::path& root : roots) roots_.push_back(shown_like(file, root));
}

std::optional<std::string> Project::find(const std::string& guid) {
  if (const auto chosen = chosen_.find(guid); chosen != chosen_.end()) return chosen->second;
  while (!assets_.contains(guid)) {
    if (!index_next_root()) return std::nullopt;
  }
  return chosen_[guid] = choose(guid, assets_[guid]);
}

std::string Project::why_missing(const std::string& guid, std::int64_t file_id) {
  std::string text = fmt::format("no .meta file below '{}' has guid {}; ", roots_.front(), guid);
  if (const std::optional<std::string> folder = folder_nearby(guid))
    return text + fmt::format("one below '{}' does, so name that folder with --project", *folder);

  std::vector<std::string> suspects;
  for (const std::string& path : without_guid_) {
    if (path != file_ && kind_of_file(path) == kind_of_target(file_id)) suspects.push_back(path);
  }
  text += suspects.empty() ? "restore the asset with its .meta"
                           : "restore the missing or unreadable .meta of " + listed_briefly(suspects);
  return text + (has_project_ ? ", or assign another in Unity" : ", or name its folder with --project");
}

std::vector<std::string> Project::assets_ending(std::string_view extension) {
  if (roots_indexed_ == 0) index_next_root();
  const std::string ending = lower_case(extension);
  std::set<std::string> found;
  for (const auto& [guid, paths] : assets_) {
    for (const std::string& path : paths) {
      if (lower_case(path).ends_with(ending)) found.insert(path);
    }
  }
  return {found.begin(), found.end()};
}

const File& Project::open(const std::string& path) {
  const std::string key = fs::absolute(path).lexically_normal().string();
  auto found = files_.find(key);
  if (found == files_.end()) found = files_.emplace(key, File::read(path)).first;
  return found->second;
}

const File* Project::meta_of(const std::string& path) {
  const std::string meta = as_spelled_on_disk(path + std::string(kMeta));
  return is_there(meta) ? &open(meta) : nullptr;
}

std::string Project::guid_of(const std::string& path) {
  const File* const meta = meta_of(path);
  std::string guid = meta == nullptr ? "" : lower_case(meta->root()["guid"].name());
  if (!guid.empty()) chosen_.emplace(guid, path);
  return guid;
}

std::optional<std::string> Project::folder_nearby(const std::string& guid) {
  if (has_project_) return std::nullopt;
  if (!nearby_) {
    nearby_.emplace();
    for (const auto& [held, folder] : folders_nearby(fs::absolute(file_).lexically_normal().parent_path()))
      nearby_->emplace(held, shown_like(file_, folder));
  }
  const auto found = nearby_->find(guid);
  return found == nearby_->end() ? std::nullopt : std::optional(found->second);
}

bool Project::index_next_root() {
  if (roots_indexed_ == roots_.size()) return false;
  std::vector<std::string> pending{roots_[roots_indexed_++]};
  while (!pending.empty()) {
    const std::string folder = std::move(pending.back());
    pending.pop_back();
    std::error_code error;
    if (visited_.insert(fs::canonical(folder, error).string()).second) index_folder(folder, pending);
  }
  return true;
}

void Project::index_folder(const std::string& folder, std::vector<std::string>& pending) {
  std::vector<std::string> metas;
  std::set<std::string> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (is_hidden(name)) continue;
    std::string path = folder == "." ? name : entry->path().string();
    std::error_code broken_link;
    if (entry->is_directory(broken_link)) {
      pending.push_back(std::move(path));
    } else if (!name.ends_with(kMeta)) {
      files.insert(std::move(path));
    } else if (entry->is_regular_file(broken_link)) {
      metas.push_back(std::move(path));
    }
  }
  if (error)
    report_.warn({folder}, "", "cannot list this folder, so its assets are missing: " + error.message());

  std::map<std::string, std::string> by_lower_case;
  for (const std::string& file : files) by_lower_case.emplace(lower_case(file), file);
  std::set<std::string> unidentified = files;
  for (const std::string& meta : metas) {
    std::string asset = meta.substr(0, meta.size() - kMeta.size());
    const auto alike = files.contains(asset) ? by_lower_case.end() : by_lower_case.find(lower_case(asset));
    if (alike != by_lower_case.end()) asset = alike->second;
    for (const std::string& guid : guids_in(meta)) {
      assets_[guid].push_back(asset);
      unidentified.erase(asset);
    }
  }
  for (const std::string& asset : unidentified) {
    if (kind_of_file(asset) != AssetKind::kOther) without_guid_.insert(asset);
  }
}

/// Of the assets that share a guid, one that exists, and then the nearest to the file being imported.
std::string Project::choose(const std::string& guid, std::vector<std::string> paths) {
  std::ranges::sort(paths, {}, [&](const std::string& path) {
    const auto shared_start = std::ranges::mismatch(path, file_).in1 - path.begin();
    return std::tuple(!is_there(path), -shared_start, path);
  });
  for (std::size_t i = 1; i < paths.size() && is_there(paths[i]); ++i) {
    report_.warn({paths[i] + std::string(kMeta)}, "guid " + guid,
                 fmt::format("'{}' has the same guid, and is used in its place; delete the copy's .meta, and "
                             "Unity will give it a guid of its own",
                             paths.front()));
  }
  return paths.front();
}

}  // namespace footfall::unity
