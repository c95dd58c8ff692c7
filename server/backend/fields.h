#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "footfall/v1/backend.pb.h"
#include "server/backend/bundle_store.h"
#include "server/backend/limits.h"
#include "server/backend/refusal.h"
#include "shared/math/elementary.h"
#include "shared/wire/plain.h"

// What the Backend service's messages have in common. Private to this folder: it includes protobuf.

namespace footfall {

/// Throws Error.
template <typename Message>
[[nodiscard]] Message parse_request(const std::optional<std::string>& bytes) {
  Message message;
  if (!bytes) throw Error("the call has no request");
  if (!message.ParseFromString(*bytes)) throw Error("the message is not a " + message.GetTypeName());
  return message;
}

/// Throws Error unless a count or a length is within its limit.
inline void check_size(std::string_view field, std::size_t size, std::size_t most, std::string_view unit) {
  if (size > most) throw Error(fmt::format("{} has {} {}, and the most is {}", field, size, unit, most));
}

/// Throws Error unless the name is safe in a log, a URL and a file's name.
inline void check_name(std::string_view name) {
  check_size("name", name.size(), kMaxGivenNameBytes, "bytes");
  const auto is_plain = [](char letter) {
    return ('a' <= letter && letter <= 'z') || ('A' <= letter && letter <= 'Z') ||
           ('0' <= letter && letter <= '9');
  };
  const auto is_allowed = [&](char letter) {
    return is_plain(letter) || letter == '-' || letter == '_' || letter == '.';
  };
  if (name.empty() || !is_plain(name.front()) || !std::ranges::all_of(name, is_allowed)) {
    throw Error(fmt::format(
        "the name '{}' must start with a letter or a digit, and have only those, '-', '_' and '.'", name));
  }
}

/// Throws Error for a number that is no kind.
[[nodiscard]] inline BundleKind read_kind(v1::BundleKind kind) {
  if (!v1::BundleKind_IsValid(kind)) throw Error("kind must be BUNDLE_KIND_CHARACTER or BUNDLE_KIND_LEVEL");
  return kind == v1::BUNDLE_KIND_LEVEL ? BundleKind::kLevel : BundleKind::kCharacter;
}

[[nodiscard]] inline v1::BundleInfo bundle_info(const StoredBundle& bundle) {
  v1::BundleInfo info;
  info.set_kind(bundle.kind() == BundleKind::kLevel ? v1::BUNDLE_KIND_LEVEL : v1::BUNDLE_KIND_CHARACTER);
  info.set_name(bundle.name);
  info.set_hash(bundle.hash);
  info.set_size(static_cast<std::uint32_t>(bundle.size));
  return info;
}

[[nodiscard]] inline Root read_place(const v1::Place& place) {
  return {read_plain(place.position()), to_radians(place.yaw())};
}

inline void write_place(const Root& root, v1::Place& place) {
  write_plain(root.position, *place.mutable_position());
  place.set_yaw(to_degrees(root.yaw));
}

}  // namespace footfall
