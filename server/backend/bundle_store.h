#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "server/world/served_character.h"

namespace footfall {

enum class BundleKind : std::uint8_t { kCharacter, kLevel };

/// A character or a level, ready for a room.
struct StoredBundle {
  StoredBundle(std::string given_name, std::shared_ptr<const ServedCharacter> character);
  StoredBundle(std::string given_name, const Level& level);

  [[nodiscard]] BundleKind kind() const { return static_cast<BundleKind>(content.index()); }

  std::string name;
  std::variant<std::shared_ptr<const ServedCharacter>, Level> content;
  BundleHash hash = 0;
  std::size_t size = 0;  ///< Bytes, as clients fetch it.
};

/// Checks the bytes of an upload. A character with no `name` takes its own. Throws Error.
[[nodiscard]] StoredBundle read_bundle(BundleKind kind, std::string name, std::string_view bytes);

/// What new rooms can be made of, by kind and name. Any thread may call it. It throws Refusal.
class BundleStore {
 public:
  /// Replaces any of the same kind and name.
  void put(StoredBundle bundle);
  void remove(BundleKind kind, const std::string& name);

  [[nodiscard]] std::shared_ptr<const ServedCharacter> character(const std::string& name) const;
  [[nodiscard]] Level level(const std::string& name) const;

  /// By kind, and then by name.
  [[nodiscard]] std::vector<StoredBundle> list() const;

 private:
  /// The mutex is held.
  [[nodiscard]] const StoredBundle& at(BundleKind kind, const std::string& name) const;

  mutable std::mutex mutex_;
  std::map<std::pair<BundleKind, std::string>, StoredBundle> bundles_;
  std::size_t bytes_ = 0;
};

}  // namespace footfall
