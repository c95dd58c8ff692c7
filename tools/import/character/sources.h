#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/asset/character.h"
#include "tools/import/bake/footage.h"

namespace footfall {

/// An open model or animation file.
struct Source {
  std::string name;  ///< For messages.
  std::shared_ptr<const SourceFile> file;
  std::shared_ptr<const Binding> binding;  ///< Made when a clip first needs it.
  std::optional<double> unit;              ///< As it was opened with.

  /// The takes that animate something; exporters often leave an empty one beside them. All, if none does.
  [[nodiscard]] std::vector<std::size_t> useful_takes() const;

  /// kNone if there is none. A file's only useful take also goes by the file's stem.
  [[nodiscard]] Index find_take(std::string_view take) const;

  /// The same, but throws an Error that lists the takes.
  [[nodiscard]] std::size_t take_named(std::string_view take) const;
};

/// Opens each of a character's files once.
class Sources {
 public:
  using Report = std::function<void(std::string_view)>;

  /// Paths are relative to `folder`.
  Sources(std::filesystem::path folder, Report progress, Report warn);

  /// `path` is as a character file gives it, or is the mannequin's name. Throws Error.
  Source& open(const std::string& path, std::optional<double> unit);

  /// A whole take, on the character's skeleton. Throws Error.
  [[nodiscard]] Footage footage(Source& source, std::size_t take, const Skeleton& skeleton) const;

  [[nodiscard]] std::vector<Source> opened() const;

  /// The file that a character file means by `path`, whatever its slashes and letter case. Throws Error.
  [[nodiscard]] std::filesystem::path resolve(const std::string& path) const;

 private:
  std::filesystem::path folder_;
  Report progress_;
  Report warn_;
  std::map<std::pair<std::filesystem::path, std::optional<double>>, Source> open_;
};

}  // namespace footfall
