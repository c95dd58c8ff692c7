#pragma once

#include <filesystem>
#include <string>

namespace footfall {

/// What a listener needs to speak TLS, as PEM text.
struct TlsIdentity {
  std::string certificate_chain;  ///< The server's own certificate first.
  std::string private_key;
};

/// Throws Error if either file is unusable, the key is not the certificate's, or that is out of date.
[[nodiscard]] TlsIdentity load_tls_identity(const std::filesystem::path& certificate,
                                            const std::filesystem::path& key);

}  // namespace footfall
