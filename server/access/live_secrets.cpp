#include "server/access/live_secrets.h"

#include <chrono>
#include <condition_variable>
#include <utility>

#include <spdlog/spdlog.h>

#include "shared/asset/error.h"

namespace footfall {
namespace {

constexpr std::chrono::seconds kReadInterval{1};

}  // namespace

LiveSecrets::LiveSecrets(SecretSource source, Reader read) : source_(std::move(source)), read_(read) {
  if (given()) secrets_ = read_(source_);

  std::error_code ignored;
  const std::filesystem::file_status file = std::filesystem::status(source_.file, ignored);
  if (!is_regular_file(file)) return;  // A pipe can be read only once.
  if ((file.permissions() & std::filesystem::perms::others_read) != std::filesystem::perms::none) {
    spdlog::warn("{}: every user of this machine can read it; `chmod o-r` stops that", source_.file.string());
  }
  follower_ = std::jthread([this](const std::stop_token& stop) { follow(stop); });
}

std::vector<Secret> LiveSecrets::current() const {
  const std::lock_guard lock(mutex_);
  return secrets_;
}

void LiveSecrets::follow(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleep;
  while (!sleep.wait_for(lock, stop, kReadInterval, [&] { return stop.stop_requested(); })) read_again();
}

void LiveSecrets::read_again() {
  try {
    const std::vector<Secret> secrets = read_(source_);
    if (secrets == current() && last_fault_.empty()) return;
    last_fault_.clear();
    {
      const std::lock_guard lock(mutex_);
      secrets_ = secrets;
    }
    spdlog::info("{} has changed; secrets in force: {}", source_.file.string(), secrets.size());
  } catch (const Error& error) {
    if (std::exchange(last_fault_, error.what()) == error.what()) return;
    spdlog::error("{}. The secrets that were read before stay in force.", error.what());
  }
}

}  // namespace footfall
