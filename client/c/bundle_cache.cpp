#include "client/c/bundle_cache.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"

namespace footfall::sdk {

BundleCache::BundleCache(std::filesystem::path folder, std::uint64_t writer)
    : folder_(std::move(folder)), writer_(writer) {
  std::error_code error;
  if (!folder_.empty()) std::filesystem::create_directories(folder_, error);
  if (error)
    throw Error(fmt::format("cannot make the cache folder '{}': {}", folder_.string(), error.message()));
}

std::vector<BundleHash> BundleCache::want(std::span<const Schema> characters, BundleHash level) {
  schemas_.assign(characters.begin(), characters.end());
  std::erase_if(characters_, [&](const auto& entry) { return schema_of(entry.first) == nullptr; });
  if (std::exchange(level_hash_, level) != level) level_.reset();

  std::vector<BundleHash> missing;
  const auto look_for = [&](BundleHash hash) {
    if (awaits(hash)) load(hash);
    if (awaits(hash) && std::ranges::count(missing, hash) == 0) missing.push_back(hash);
  };
  look_for(level);
  for (const Schema& schema : schemas_) look_for(schema.bundle_hash);
  return missing;
}

bool BundleCache::awaits(BundleHash hash) const {
  return hash == level_hash_ ? !level_ : schema_of(hash) != nullptr && !characters_.contains(hash);
}

void BundleCache::add(BundleHash hash, std::string_view bytes) {
  decode(hash, bytes);
  store(hash, bytes);
}

std::optional<RoomAssets> BundleCache::assets() const {
  if (!level_) return std::nullopt;
  RoomAssets assets{.level = *level_};
  for (const Schema& schema : schemas_) {
    const auto found = characters_.find(schema.bundle_hash);
    if (found == characters_.end()) return std::nullopt;
    assets.characters.push_back(found->second);
  }
  return assets;
}

const Schema* BundleCache::schema_of(BundleHash hash) const {
  const auto found = std::ranges::find(schemas_, hash, &Schema::bundle_hash);
  return found == schemas_.end() ? nullptr : &*found;
}

std::filesystem::path BundleCache::path_of(BundleHash hash) const {
  return folder_ / fmt::format("{:016x}.{}", hash, hash == level_hash_ ? "ffl" : "ffb");
}

void BundleCache::decode(BundleHash hash, std::string_view bytes) {
  if (hash == level_hash_) {
    level_ = decode_level(bytes, hash);
  } else {
    characters_.emplace(hash, std::make_shared<const PosableCharacter>(bytes, *schema_of(hash)));
  }
}

void BundleCache::load(BundleHash hash) {
  std::error_code error;
  if (folder_.empty() || !std::filesystem::is_regular_file(path_of(hash), error)) return;
  std::ostringstream bytes;
  bytes << std::ifstream(path_of(hash), std::ios::binary).rdbuf();
  try {
    decode(hash, bytes.view());
  } catch (const Error&) {
    std::filesystem::remove(path_of(hash), error);  // It is damaged, and will be fetched again.
  }
}

/// A full or read-only disk costs only another download, so it is no reason to stop a game.
void BundleCache::store(BundleHash hash, std::string_view bytes) const {
  if (folder_.empty()) return;
  const std::filesystem::path unfinished = folder_ / fmt::format("{:016x}.part", writer_);
  std::ofstream file(unfinished, std::ios::binary);
  file << bytes;
  file.close();
  std::error_code error;
  if (file) std::filesystem::rename(unfinished, path_of(hash), error);
  if (!file || error) std::filesystem::remove(unfinished, error);
}

}  // namespace footfall::sdk
