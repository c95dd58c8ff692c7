#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tools/import/unity/text/file.h"
#include "tools/import/unity/text/report.h"

namespace footfall::unity {

/// The assets round a file, by guid. The index reads the head of each `.meta`, and nothing else.
///
/// It covers the `Assets` folder that encloses the file, else `folder`, else the file's own folder. A guid
/// that is not there is then sought in the project's packages, and in `folder`.
class Project {
 public:
  /// Reads nothing yet. `folder` may be empty. Throws Error if it is not a folder.
  Project(const std::string& file, const std::string& folder, Report& report);

  [[nodiscard]] Report& report() const { return report_; }

  /// The one that is being imported.
  [[nodiscard]] const std::string& file() const { return file_; }

  /// The path of the asset whose `.meta` has this guid. The asset itself may be absent.
  [[nodiscard]] std::optional<std::string> find(const std::string& guid);

  /// For a guid that `find` lacks: "no .meta file below ... has guid ...", with the likely mend. The
  /// reference's file id tells which kind of asset to suspect.
  [[nodiscard]] std::string why_missing(const std::string& guid, std::int64_t file_id = 0);

  /// The indexed assets that end in `extension` (".fbx", in any case), sorted. Some may be absent.
  [[nodiscard]] std::vector<std::string> assets_ending(std::string_view extension);

  /// A text asset, parsed once and kept. Throws Error. Use `File::read` for one that is large and needed
  /// once.
  [[nodiscard]] const File& open(const std::string& path);

  /// The `.meta` of any asset, in the project or not; null if it has none. Throws Error.
  [[nodiscard]] const File* meta_of(const std::string& path);

  /// The guid in that `.meta`, or empty. From then on `find` gives this path for it. Throws Error.
  std::string guid_of(const std::string& path);

 private:
  /// With no project: a folder a little further out that holds the guid. It is only named, never used.
  [[nodiscard]] std::optional<std::string> folder_nearby(const std::string& guid);

  bool index_next_root();
  void index_folder(const std::string& folder, std::vector<std::string>& pending);
  [[nodiscard]] std::string choose(const std::string& guid, std::vector<std::string> paths);

  Report& report_;
  std::string file_;
  std::vector<std::string> roots_;  ///< In the order that they are searched.
  std::size_t roots_indexed_ = 0;
  bool has_project_ = false;       ///< The roots are more than the file's own folder.
  std::set<std::string> visited_;  ///< Canonical folders, so that links cannot loop.
  std::unordered_map<std::string, std::vector<std::string>> assets_;  ///< By guid; one, unless it was copied.
  std::map<std::string, std::string> chosen_;                         ///< By guid.
  std::set<std::string> without_guid_;  ///< Animation assets whose `.meta` is absent or unreadable.
  std::optional<std::map<std::string, std::string>> nearby_;  ///< Folders by guid, once they are needed.
  std::map<std::string, File> files_;
};

}  // namespace footfall::unity
