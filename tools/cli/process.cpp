#include "tools/cli/process.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

#include <absl/synchronization/mutex.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "tools/cli/command_line.h"

namespace footfall {
namespace {

constexpr std::chrono::milliseconds kPoll{50};

std::atomic<bool> stop_signalled = false;

void request_stop(int signal) {
  // Not by the default action, which a container's first process does not have.
  constexpr int kSignalledExit = 128;
  if (stop_signalled.exchange(true)) std::_Exit(kSignalledExit + signal);
}

/// The usual soft limit of 1,024 is a thousand players, or five hundred bots beside their server.
void raise_descriptor_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

void prepare_long_run(bool verbose, LogFormat format) {
  start_log(format, verbose);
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

bool wait_until(const std::function<bool()>& condition, double seconds) {
  const auto start = std::chrono::steady_clock::now();
  while (!condition()) {
    if (std::chrono::steady_clock::now() - start >= std::chrono::duration<double>(seconds)) return false;
    std::this_thread::sleep_for(kPoll);
  }
  return true;
}

void exit_within(double seconds) {
  std::thread([seconds] {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
    spdlog::error("the server has not stopped within {} s, and exits as it is", seconds);
    flush_log();
    std::_Exit(kExitFailure);
  }).detach();
}

}  // namespace footfall
