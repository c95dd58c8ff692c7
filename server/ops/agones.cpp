#include "server/ops/agones.h"

#include <chrono>
#include <condition_variable>
#include <mutex>

#include <spdlog/spdlog.h>

#include "server/ops/sidecar.h"

namespace footfall {
namespace {

/// Agones wants a health call in each `periodSeconds`, which is at least 1.
constexpr std::chrono::milliseconds kReportInterval{500};

}  // namespace

Agones::Agones(std::uint16_t port, std::function<Vitals()> read_vitals)
    : port_(port),
      read_vitals_(std::move(read_vitals)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

Agones::~Agones() = default;

void Agones::run(const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable_any never;
  for (std::unique_lock lock(mutex); !stop.stop_requested();) {
    report(read_vitals_());
    never.wait_for(lock, stop, kReportInterval, [] { return false; });
  }
  if (!said_shutdown_) call("POST", "/shutdown");
}

void Agones::report(const Vitals& vitals) {
  if (vitals.is_ticking) call("POST", "/health");
  if (said_shutdown_) return;

  // If the answer to an earlier call was lost, another would hand a server that is in use to a second match.
  if (!said_ready_ && vitals.is_ticking && !vitals.is_used && call("POST", "/ready")) {
    said_ready_ = true;
    spdlog::info("Agones has been told that the server is ready");
  }
  set_counter("players", vitals.players);
  set_counter("rooms", vitals.rooms);
  if (vitals.is_over && call("POST", "/shutdown")) {
    said_shutdown_ = true;
    spdlog::info("the last room has closed, and Agones has been told to shut the server down");
  }
}

void Agones::set_counter(const std::string& name, std::size_t count) {
  if (const auto told = counters_.find(name); told != counters_.end() && told->second == count) return;
  counters_.erase(name);  // A call that fails may still have counted.
  if (call("PATCH", "/v1beta1/counters/" + name, fmt::format(R"({{"count": "{}"}})", count)))
    counters_[name] = count;
}

bool Agones::call(const std::string& method, const std::string& path, const std::string& json) {
  std::string fault;
  try {
    fault = call_sidecar(port_, method, path, json);
  } catch (const std::exception& error) {  // Such as having no descriptor to spare.
    fault = error.what();
  }
  if (fault.empty()) {
    failing_.erase(path);
  } else if (failing_.insert(path).second) {
    spdlog::warn("Agones's sidecar on port {} did not take {} {}: {:?}", port_, method, path, fault);
  }
  return fault.empty();
}

}  // namespace footfall
