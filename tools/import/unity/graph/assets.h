#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

#include "tools/import/unity/text/project.h"

namespace footfall::unity {

/// What a reference points at, spelled the same from any file.
struct Address {
  std::string guid;  ///< Empty for a file with no `.meta`,
  std::string path;  ///< which only it can refer to.
  std::int64_t file_id = 0;

  auto operator<=>(const Address&) const = default;
};

/// An object, and the file that its own references are relative to.
struct Asset {
  const File* file = nullptr;
  const Object* object = nullptr;

  explicit operator bool() const { return object != nullptr; }
  [[nodiscard]] Node operator[](std::string_view key) const { return object->fields[key]; }
  [[nodiscard]] Place place() const { return object->fields.place(); }
};

/// An asset, or why there is none. A null reference gives neither.
struct Lookup {
  Asset asset;
  std::string missing;
};

[[nodiscard]] Address address_of(Project& project, const File& from, const Node& reference);

/// Unset if no `.meta` has the guid.
[[nodiscard]] std::optional<std::string> path_of(Project& project, const Address& address);

/// Follows a reference to a text asset's object of any class.
[[nodiscard]] Lookup look_up(Project& project, const File& from, const Node& reference);

/// The same for one class. What is missing is reported with `outcome`, which says what happens instead.
[[nodiscard]] Asset follow(Project& project, const File& from, const Node& reference, ClassId class_id,
                           const std::string& subject, std::string_view outcome);

/// A number, or `usual` if it is absent. The editor's own divisions by zero are reported, and also give that.
[[nodiscard]] float read_setting(Report& report, const Node& field, const std::string& subject,
                                 float usual = 0.0f);

/// "state 'Jump'"
[[nodiscard]] std::string subject_of(std::string_view kind, std::string_view name);

}  // namespace footfall::unity
