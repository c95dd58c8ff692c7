#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "client/core/own_entities.h"

namespace footfall::sdk {

/// Bundles and levels by hash: one room's in memory, and all that it has seen in a folder.
class BundleCache {
 public:
  /// With an empty `folder` it keeps no file. `writer` tells its unfinished files from another process's.
  /// Throws Error if the folder cannot be made.
  BundleCache(std::filesystem::path folder, std::uint64_t writer);

  /// Starts to gather a room's assets, and forgets any other's. Returns those that must be fetched.
  [[nodiscard]] std::vector<BundleHash> want(std::span<const Schema> characters, BundleHash level);

  [[nodiscard]] bool awaits(BundleHash hash) const;

  /// Takes one that it awaits. Throws Error if the bytes are not what the hash names.
  void add(BundleHash hash, std::string_view bytes);

  /// The room's, once it has them all.
  [[nodiscard]] std::optional<RoomAssets> assets() const;

 private:
  [[nodiscard]] const Schema* schema_of(BundleHash hash) const;
  [[nodiscard]] std::filesystem::path path_of(BundleHash hash) const;
  void decode(BundleHash hash, std::string_view bytes);
  void load(BundleHash hash);
  void store(BundleHash hash, std::string_view bytes) const;

  std::filesystem::path folder_;
  std::uint64_t writer_;
  std::vector<Schema> schemas_;
  BundleHash level_hash_ = 0;
  std::map<BundleHash, std::shared_ptr<const PosableCharacter>> characters_;
  std::optional<Level> level_;
};

}  // namespace footfall::sdk
