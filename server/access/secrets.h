#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "server/access/access_settings.h"

// The two files of secrets. Their errors name a line, and never quote it.

namespace footfall {

inline constexpr std::size_t kMinSecretBytes = 32;   ///< RFC 7518, section 3.2: as long as the hash.
inline constexpr std::size_t kMaxSecretBytes = 512;  ///< It must fit in a call's metadata.
inline constexpr std::size_t kMaxKeyIdBytes = 64;

/// A key that signs join tokens, or a backend's credential.
struct Secret {
  std::string id;     ///< Public; a backend's has none.
  std::string value;  ///< Printable ASCII, used as it stands and never decoded.

  bool operator==(const Secret&) const = default;
};

/// Reads lines of `HS256 ID SECRET`: one or more, oldest first. Throws Error.
[[nodiscard]] std::vector<Secret> read_keys(const SecretSource& source);

/// Reads one secret from each line: one or more. Throws Error.
[[nodiscard]] std::vector<Secret> read_backend_secrets(const SecretSource& source);

/// 256 random bits, in hexadecimal.
[[nodiscard]] std::string make_secret();

/// A line for a key file, with a new secret. An empty id gets a random one. Throws Error for a bad id.
[[nodiscard]] std::string make_key_line(std::string_view id);

/// How long it takes says nothing of where the two differ.
[[nodiscard]] bool same_secret(std::string_view a, std::string_view b);

}  // namespace footfall
