#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "server/access/secrets.h"
#include "server/world/join_request.h"

// Join tokens are JWTs (RFC 7519) signed with HS256. Times are seconds since 1970.

namespace footfall {

inline constexpr std::size_t kMaxTokenBytes =
    4096;                                       ///< It fits in an HTTP header, with claims of the game's.
inline constexpr int kMaxTokenSeconds = 3600;   ///< One cannot be revoked alone, so it must not last.
inline constexpr int kClockLeewaySeconds = 10;  ///< Between the signer's clock and the server's.

struct JoinClaims {
  std::string player;
  std::string room;
  JoinRole role = JoinRole::kPlayer;
  double expires = 0.0;
};

/// By the word that a token has for each.
[[nodiscard]] const std::map<std::string, JoinRole>& join_roles();

/// The present, by this machine's clock.
[[nodiscard]] double unix_time();

/// Throws Error for a name that no server would take.
[[nodiscard]] std::string sign_token(const JoinClaims& claims, const Secret& key);

/// Sets `claims` if one of the keys signed the token and it is in date. A refusal quotes none of it.
[[nodiscard]] Status verify_token(std::string_view token, std::span<const Secret> keys, double now,
                                  JoinClaims& claims);

}  // namespace footfall
