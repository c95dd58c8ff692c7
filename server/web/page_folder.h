#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "server/web/http.h"

namespace footfall::web {

/// `given`, or if that is empty the page that was built or installed with this program; none if there is
/// none. Throws Error if `given` holds no page.
[[nodiscard]] std::optional<std::filesystem::path> find_page(const std::filesystem::path& given);

/// Tagged by their hash.
[[nodiscard]] Content make_content(std::string_view type, std::string bytes);

/// The files of the page. Each is read when it is first asked for, and again when it has changed.
class PageFolder {
 public:
  explicit PageFolder(const std::filesystem::path& folder);

  /// The file at a request's path. Null if there is none, or it is hidden or lies outside the folder.
  [[nodiscard]] const Content* find(std::string_view path);

 private:
  struct File {
    std::filesystem::file_time_type written;
    Content content;
  };

  std::filesystem::path folder_;  ///< Canonical, as are the keys below.
  std::map<std::filesystem::path, File> files_;
};

}  // namespace footfall::web
