#include "server/access/join_token.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include <fmt/core.h>
#include <jwt/jwt.hpp>

#include "server/world/limits.h"
#include "shared/asset/error.h"

// cpp-jwt signs, and lends its HMAC and base64 to the check. Its `decode` (1.4) is not fit for strangers'
// tokens: it compares signatures in variable time, reads claims before the signature, takes a token with no
// `exp`, throws on a header of the wrong type, and indexes a table with bytes that may be negative.

namespace footfall {
namespace {

using Json = nlohmann::json;

constexpr const char* kAudience = "footfall";

void require(bool condition, std::string_view fault) {
  if (!condition) throw Error(std::string(fault));
}

bool is_name(const std::string& name) {
  return !name.empty() && name.size() <= kMaxNameBytes;
}

bool has_three_parts(std::string_view token) {
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
  return token.find_first_not_of(kAllowed) == std::string_view::npos && std::ranges::count(token, '.') == 2;
}

Json decode_object(std::string_view part) {
  Json object = Json::parse(jwt::base64_uri_decode(part.data(), part.size()), nullptr, false);
  require(object.is_object(), "is not a JWT: its header and claims must be JSON objects");
  return object;
}

/// Empty if it is absent, or of another type.
std::string text_at(const Json& object, const char* name) {
  const auto found = object.find(name);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

double time_at(const Json& claims, const char* name) {
  const auto found = claims.find(name);
  require(found != claims.end() && found->is_number(),
          fmt::format("needs `{}` as a number of seconds since 1970", name));
  return found->get<double>();
}

std::string name_at(const Json& claims, const char* name) {
  std::string text = text_at(claims, name);
  require(is_name(text), fmt::format("needs `{}` as a string of 1 to {} bytes", name, kMaxNameBytes));
  return text;
}

const Secret& key_for(const Json& header, std::span<const Secret> keys) {
  require(text_at(header, "alg") == "HS256", "is not signed with HS256");
  require(!header.contains("crit"), "has `crit` in its header, and this server knows no extension");
  const std::string id = text_at(header, "kid");
  require(!id.empty(), "needs its key's id in its header, as the string `kid`");
  const auto key = std::ranges::find(keys, id, &Secret::id);
  require(key != keys.end(), "names a key that this server does not have");
  return *key;
}

std::string signature_of(std::string_view signed_part, const Secret& key) {
  const auto [mac, fault] = jwt::HMACSign<jwt::algo::HS256>::sign({key.value.data(), key.value.size()},
                                                                  {signed_part.data(), signed_part.size()});
  require(!fault, "could not be checked");
  std::string text = jwt::base64_encode(mac.data(), mac.size());
  text.resize(jwt::base64_uri_encode(text.data(), text.size()));
  return text;
}

/// The claims, which are not even parsed until the signature holds.
Json verified_claims(std::string_view token, std::span<const Secret> keys) {
  require(!token.empty(), "is missing, and this server needs one");
  require(token.size() <= kMaxTokenBytes, fmt::format("is over {} bytes long", kMaxTokenBytes));
  require(has_three_parts(token), "is not a JWT: three parts in base64url, with no padding or spaces");
  const std::size_t first_dot = token.find('.');
  const std::size_t last_dot = token.rfind('.');
  const Secret& key = key_for(decode_object(token.substr(0, first_dot)), keys);
  const std::string_view signed_part = token.substr(0, last_dot);
  require(same_secret(signature_of(signed_part, key), token.substr(last_dot + 1)), "has the wrong signature");
  return decode_object(signed_part.substr(first_dot + 1));
}

double check_dates(const Json& claims, double now) {
  const double expires = time_at(claims, "exp");
  require(now < expires + kClockLeewaySeconds, "has expired");
  require(expires <= now + kMaxTokenSeconds + kClockLeewaySeconds,
          fmt::format("lasts too long: `exp` is in seconds, and at most {} ahead", kMaxTokenSeconds));
  require(!claims.contains("nbf") || time_at(claims, "nbf") <= now + kClockLeewaySeconds, "is not valid yet");
  return expires;
}

void check_audience(const Json& claims) {
  const auto audience = claims.find("aud");
  if (audience == claims.end()) return;
  // A string iterates as a list of one.
  require(
      !audience->is_object() && std::find(audience->begin(), audience->end(), kAudience) != audience->end(),
      fmt::format("is for another service: `aud` must be absent, or name \"{}\"", kAudience));
}

JoinClaims read_claims(const Json& claims, double now) {
  const double expires = check_dates(claims, now);
  check_audience(claims);
  const auto role = join_roles().find(text_at(claims, "role"));
  require(role != join_roles().end(), R"(needs `role` as "player", "spectator" or "driver")");
  return {name_at(claims, "sub"), name_at(claims, "room"), role->second, expires};
}

}  // namespace

const std::map<std::string, JoinRole>& join_roles() {
  static const std::map<std::string, JoinRole> roles{
      {"player", JoinRole::kPlayer}, {"spectator", JoinRole::kSpectator}, {"driver", JoinRole::kDriver}};
  return roles;
}

double unix_time() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::string sign_token(const JoinClaims& claims, const Secret& key) {
  require(is_name(claims.player) && is_name(claims.room),
          fmt::format("the names of the player and the room must be 1 to {} bytes long", kMaxNameBytes));
  jwt::jwt_object token{jwt::params::algorithm(jwt::algorithm::HS256), jwt::params::secret(key.value)};
  token.header().add_header("kid", key.id);
  token.add_claim("sub", claims.player);
  token.add_claim("room", claims.room);
  token.add_claim("exp", std::llround(claims.expires));
  for (const auto& [word, role] : join_roles()) {
    if (role == claims.role) token.add_claim("role", word);
  }
  try {
    return token.signature();
  } catch (const Json::type_error&) {
    throw Error("the names of the player and the room must be UTF-8");
  }
}

Status verify_token(std::string_view token, std::span<const Secret> keys, double now, JoinClaims& claims) {
  try {
    claims = read_claims(verified_claims(token, keys), now);
    return {};
  } catch (const Error& error) {
    return {StatusCode::kUnauthenticated, fmt::format("the join token {}", error.what())};
  }
}

}  // namespace footfall
