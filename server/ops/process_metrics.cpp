#include "server/ops/process_metrics.h"

#include <ctime>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>
#include <unistd.h>

namespace footfall {
namespace {

std::string series(std::string_view name, std::string_view type, std::string_view help, double value) {
  return fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n{0} {3}\n", name, help, type, value);
}

}  // namespace

std::string process_metrics() {
  std::string text = series("process_cpu_seconds_total", "counter", "User and system time.",
                            static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  double all_pages = 0.0;
  double resident_pages = 0.0;
  if (std::ifstream("/proc/self/statm") >> all_pages >> resident_pages) {
    text += series("process_resident_memory_bytes", "gauge", "Memory in use.",
                   resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE)));
  }
  std::error_code fault;
  const auto descriptors = std::distance(std::filesystem::directory_iterator("/proc/self/fd", fault), {});
  if (!fault)
    text +=
        series("process_open_fds", "gauge", "Open files and connections.", static_cast<double>(descriptors));
  return text;
}

}  // namespace footfall
