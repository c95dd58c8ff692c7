#pragma once

#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "server/access/secrets.h"

namespace footfall {

/// Secrets that follow their file, on a thread of their own. While it is unusable, the last good ones stand.
class LiveSecrets {
 public:
  using Reader = std::vector<Secret> (*)(const SecretSource&);

  /// Throws Error if the source is given and unusable.
  LiveSecrets(SecretSource source, Reader read);

  /// If so, there is always at least one.
  [[nodiscard]] bool given() const { return source_.given(); }

  [[nodiscard]] std::vector<Secret> current() const;

 private:
  void follow(const std::stop_token& stop);
  void read_again();

  SecretSource source_;
  Reader read_;
  mutable std::mutex mutex_;
  std::vector<Secret> secrets_;
  std::string last_fault_;  ///< So that each is logged once.
  std::jthread follower_;
};

}  // namespace footfall
