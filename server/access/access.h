#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/access/access_settings.h"
#include "server/access/tls_identity.h"
#include "server/world/join_request.h"

namespace footfall {

/// Decides who may join, fetch and command, the same for every transport.
/// Any thread may call it, and no call waits for a file. No refusal quotes a secret or a token.
class Access {
 public:
  /// Reads the secrets and the certificate. Throws Error.
  explicit Access(const AccessSettings& settings);
  ~Access();

  /// Whether joins need tokens. If so, show nobody a room's name, or anything else of it, without one.
  [[nodiscard]] bool has_keys() const;

  [[nodiscard]] const std::optional<TlsIdentity>& tls() const;

  /// Call it before binding each listener. `purpose` is for messages, such as "gRPC".
  /// Throws Error if the host is beyond loopback and should not be, and logs a warning if that is unwise.
  void check_listener(std::string_view purpose, std::string_view host) const;

  /// Checks a join against its token, and gives it the token's player, room and role.
  [[nodiscard]] Status admit(JoinRequest& request) const;

  /// Sets `room` to the one whose bundles the token opens. With no keys it is left empty, and all are open.
  [[nodiscard]] Status admit_fetch(std::string_view token, std::string& room) const;

  /// Checks a Backend call's `authorization` metadata, which is "Bearer SECRET".
  [[nodiscard]] Status admit_backend(std::string_view authorization) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace footfall
