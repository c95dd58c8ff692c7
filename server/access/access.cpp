#include "server/access/access.h"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/access/bearer.h"
#include "server/access/exposure.h"
#include "server/access/join_token.h"
#include "server/access/live_secrets.h"
#include "shared/asset/error.h"

namespace footfall {
namespace {

Status denied(std::string message) {
  return {StatusCode::kPermissionDenied, std::move(message)};
}

/// The answer does not depend on which rooms exist, so it gives none away.
Status check_against(const JoinRequest& request, const JoinClaims& claims) {
  if (!request.room.empty() && request.room != claims.room)
    return denied("the join token is for another room");
  if (!request.player.empty() && request.player != claims.player) {
    return denied("the join token is for another player");
  }
  // With no entity, a player could watch from anywhere.
  if (claims.role == JoinRole::kPlayer && request.characters.size() != 1) {
    return denied("a player's token joins with exactly one spawn");
  }
  if (claims.role == JoinRole::kSpectator && !request.characters.empty()) {
    return denied("a spectator's token joins with no spawn");
  }
  return {};
}

bool is_among(std::string_view offered, const std::vector<Secret>& secrets) {
  return std::ranges::any_of(secrets,
                             [&](const Secret& secret) { return same_secret(offered, secret.value); });
}

}  // namespace

struct Access::Parts {
  explicit Parts(const AccessSettings& settings)
      : keys(settings.keys, read_keys),
        backend_secrets(settings.backend_secret, read_backend_secrets),
        allow_anyone(settings.allow_anyone) {}

  [[nodiscard]] Status verify(std::string_view token, JoinClaims& claims) const {
    return verify_token(token, keys.current(), unix_time(), claims);
  }

  LiveSecrets keys;
  LiveSecrets backend_secrets;
  bool allow_anyone;
  std::optional<TlsIdentity> tls;
};

Access::Access(const AccessSettings& settings) : parts_(std::make_unique<Parts>(settings)) {
  for (const Secret& secret : parts_->backend_secrets.current()) {
    if (!is_among(secret.value, parts_->keys.current())) continue;
    throw Error("a backend's secret is also a key for tokens; `footfall key --backend` makes one of its own");
  }
  if (!settings.tls_certificate.empty() || !settings.tls_key.empty()) {
    parts_->tls = load_tls_identity(settings.tls_certificate, settings.tls_key);
  }
}

Access::~Access() = default;

bool Access::has_keys() const {
  return parts_->keys.given();
}

const std::optional<TlsIdentity>& Access::tls() const {
  return parts_->tls;
}

void Access::check_listener(std::string_view purpose, std::string_view host) const {
  const std::string warning = check_exposure(purpose, host,
                                             {.keys = has_keys(),
                                              .backend_secret = parts_->backend_secrets.given(),
                                              .tls = tls().has_value(),
                                              .allow_anyone = parts_->allow_anyone});
  if (!warning.empty()) spdlog::warn("{}", warning);
}

Status Access::admit(JoinRequest& request) const {
  const std::string token = std::exchange(request.token, "");
  if (!has_keys()) return {};

  JoinClaims claims;
  if (Status refusal = parts_->verify(token, claims); !refusal.ok()) return refusal;
  if (Status refusal = check_against(request, claims); !refusal.ok()) return refusal;
  request.player = claims.player;
  request.room = claims.room;
  request.role = claims.role;
  if (claims.role == JoinRole::kPlayer) request.focus = glm::dvec3(0.0);
  return {};
}

Status Access::admit_fetch(std::string_view token, std::string& room) const {
  JoinClaims claims;
  Status status = has_keys() ? parts_->verify(token, claims) : Status{};
  room = claims.room;
  return status;
}

Status Access::admit_backend(std::string_view authorization) const {
  if (!parts_->backend_secrets.given()) {
    // Letting anyone play is not letting anyone rule.
    if (!has_keys() && !parts_->allow_anyone) return {};
    return denied("the Backend service is closed, since the server was given no backend secret");
  }
  const std::string_view offered = bearer_of(authorization);
  if (offered.empty()) {
    return {StatusCode::kUnauthenticated, "the call needs the metadata `authorization: Bearer SECRET`"};
  }
  // Either file may have changed since the constructor compared them.
  if (is_among(offered, parts_->backend_secrets.current()) && !is_among(offered, parts_->keys.current()))
    return {};
  return {StatusCode::kUnauthenticated, "that is not the backend secret; a join token or a key will not do"};
}

}  // namespace footfall
