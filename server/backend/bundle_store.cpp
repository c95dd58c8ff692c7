#include "server/backend/bundle_store.h"

#include <fmt/core.h>
#include <xxhash.h>

#include "server/backend/limits.h"
#include "server/backend/refusal.h"

namespace footfall {

StoredBundle::StoredBundle(std::string given_name, std::shared_ptr<const ServedCharacter> character)
    : name(std::move(given_name)), hash(character->bundle.hash), size(character->bundle.bytes.size()) {
  if (name.empty()) name = character->schema.name;
  content = std::move(character);
}

StoredBundle::StoredBundle(std::string given_name, const Level& level)
    : name(std::move(given_name)), content(level) {
  const Bundle bundle = encode_level(level);
  hash = bundle.hash;
  size = bundle.bytes.size();
}

StoredBundle read_bundle(BundleKind kind, std::string name, std::string_view bytes) {
  if (kind == BundleKind::kLevel) {
    return {std::move(name), decode_level(bytes, XXH3_64bits(bytes.data(), bytes.size()))};
  }
  StoredBundle bundle(std::move(name), std::make_shared<const ServedCharacter>(decode_bundle(bytes)));
  if (bundle.name.empty() || bundle.name.size() > kMaxGivenNameBytes) {
    throw Error(fmt::format("the character's own name is not of 1 to {} bytes; give the upload a name",
                            kMaxGivenNameBytes));
  }
  return bundle;
}

void BundleStore::put(StoredBundle bundle) {
  std::pair key(bundle.kind(), bundle.name);
  const std::lock_guard lock(mutex_);
  const auto old = bundles_.find(key);
  const bool is_new = old == bundles_.end();
  const std::size_t bytes = bytes_ + bundle.size - (is_new ? 0 : old->second.size);
  if (bytes > kMaxStoredBytes || (is_new && bundles_.size() == kMaxStoredBundles)) {
    throw Refusal(StatusCode::kResourceExhausted,
                  fmt::format("the server holds {} of {} bundles, and {} of {} MiB; delete some",
                              bundles_.size(), kMaxStoredBundles, bytes_ >> 20, kMaxStoredBytes >> 20));
  }
  bytes_ = bytes;
  bundles_.insert_or_assign(std::move(key), std::move(bundle));
}

void BundleStore::remove(BundleKind kind, const std::string& name) {
  const std::lock_guard lock(mutex_);
  bytes_ -= at(kind, name).size;
  bundles_.erase({kind, name});
}

std::shared_ptr<const ServedCharacter> BundleStore::character(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  return std::get<std::shared_ptr<const ServedCharacter>>(at(BundleKind::kCharacter, name).content);
}

Level BundleStore::level(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  return std::get<Level>(at(BundleKind::kLevel, name).content);
}

std::vector<StoredBundle> BundleStore::list() const {
  const std::lock_guard lock(mutex_);
  std::vector<StoredBundle> bundles;
  for (const auto& [key, bundle] : bundles_) bundles.push_back(bundle);
  return bundles;
}

const StoredBundle& BundleStore::at(BundleKind kind, const std::string& name) const {
  if (const auto found = bundles_.find({kind, name}); found != bundles_.end()) return found->second;
  std::vector<std::string> names;
  for (const auto& [key, bundle] : bundles_) {
    if (key.first == kind) names.push_back(key.second);
  }
  const Status status = not_found(kind == BundleKind::kLevel ? "level" : "character", name, names);
  throw Refusal(status.code, status.message);
}

}  // namespace footfall
