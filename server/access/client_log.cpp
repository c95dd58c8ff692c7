#include "server/access/client_log.h"

#include <chrono>
#include <mutex>

#include <spdlog/spdlog.h>

namespace footfall {
namespace {

constexpr int kMostWarningsInSecond = 20;

/// This one included.
int count_in_this_second() {
  static std::mutex mutex;
  static std::chrono::steady_clock::time_point second_end;
  static int count = 0;
  const std::lock_guard lock(mutex);
  if (const auto now = std::chrono::steady_clock::now(); now >= second_end) {
    second_end = now + std::chrono::seconds(1);
    count = 0;
  }
  return ++count;
}

}  // namespace

void warn_of_client(std::string_view text) {
  const int count = count_in_this_second();
  spdlog::log(count <= kMostWarningsInSecond ? spdlog::level::warn : spdlog::level::debug, "{}", text);
  if (count == kMostWarningsInSecond + 1)
    spdlog::warn("more clients were at fault in this second; -v logs them all");
}

void log_leaving(std::string_view address, const Status& status) {
  if (status.ok()) return spdlog::debug("{} left: it ended its stream", address);
  const std::string text = fmt::format("{} left: {:?}", address, status.message);  // It may quote the client.
  status.code == StatusCode::kUnavailable ? spdlog::debug("{}", text) : warn_of_client(text);
}

}  // namespace footfall
