#include "tools/cli/process.h"

#include <atomic>
#include <csignal>

#include <absl/synchronization/mutex.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

namespace footfall {
namespace {

std::atomic<bool> stop_signalled = false;

void request_stop(int signal) {
  stop_signalled = true;
  std::signal(signal, SIG_DFL);
}

/// The usual soft limit of 1,024 is a thousand players, or five hundred bots beside their server.
void raise_descriptor_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

void prepare_long_run(bool verbose) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("footfall"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  spdlog::set_level(verbose ? spdlog::level::debug : spdlog::level::info);
  raise_descriptor_limit();
  // Debian builds gRPC's mutexes with this debugging aid on, and it costs a tenth of each message.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  std::signal(SIGINT, request_stop);
  std::signal(SIGTERM, request_stop);
  std::signal(SIGPIPE, SIG_IGN);  // A closed log pipe must not end the game.
}

bool stop_requested() {
  return stop_signalled;
}

}  // namespace footfall
