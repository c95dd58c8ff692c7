#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace footfall {

/// Where secrets come from: a file, or the text that one would hold.
struct SecretSource {
  std::filesystem::path file;       ///< Read again every second, so that secrets change with no restart.
  std::optional<std::string> text;  ///< Used if there is no file.
  std::string name = "the text";    ///< What errors call `text`, such as an environment variable.

  [[nodiscard]] bool given() const { return !file.empty() || text.has_value(); }
};

/// Who may reach a server. docs/access.md has the formats. The defaults suit a server on loopback.
struct AccessSettings {
  SecretSource keys;            ///< With these, every join needs a token.
  SecretSource backend_secret;  ///< With this, every Backend call needs it.

  std::filesystem::path tls_certificate;  ///< PEM. With both, every listener speaks TLS.
  std::filesystem::path tls_key;

  bool allow_anyone = false;  ///< A server with no keys may listen beyond loopback.
};

}  // namespace footfall
