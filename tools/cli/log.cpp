#include "tools/cli/log.h"

#include <chrono>
#include <iostream>
#include <thread>

#include <absl/strings/str_replace.h>
#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "tools/import/source/names.h"

namespace footfall {
namespace {

constexpr std::size_t kQueuedLines = 4096;
constexpr std::chrono::seconds kFlushPatience{1};

constexpr const char* kTextPattern = "%Y-%m-%d %H:%M:%S.%e %^%l%$ %*";
constexpr const char* kJsonPattern = R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":"%*"})";

/// The message, with nothing in it that could end its line, or its JSON string.
class SafeMessage final : public spdlog::custom_flag_formatter {
 public:
  explicit SafeMessage(LogFormat format) : format_(format) {}

  void format(const spdlog::details::log_msg& entry, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    // Some readers also end a line at Unicode's separators.
    const std::string message = absl::StrReplaceAll(printable({entry.payload.data(), entry.payload.size()}),
                                                    {{"\u2028", "_"}, {"\u2029", "_"}});
    for (const char letter : message) {
      if (format_ == LogFormat::kJson && (letter == '"' || letter == '\\')) line.push_back('\\');
      line.push_back(letter);
    }
  }

  [[nodiscard]] std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<SafeMessage>(format_);
  }

 private:
  LogFormat format_;
};

struct Log {
  LogFormat format = LogFormat::kText;
  std::shared_ptr<spdlog::details::thread_pool> writer;
};

/// Never destroyed: that would wait for a writer that may be stuck.
Log& the_log() {
  static Log& log = *new Log;
  return log;
}

}  // namespace

void start_log(LogFormat format, bool verbose) {
  Log& log = the_log() = {format, std::make_shared<spdlog::details::thread_pool>(kQueuedLines, 1)};
  const bool is_json = format == LogFormat::kJson;
  auto formatter = std::make_unique<spdlog::pattern_formatter>(is_json ? spdlog::pattern_time_type::utc
                                                                       : spdlog::pattern_time_type::local);
  formatter->add_flag<SafeMessage>('*', format).set_pattern(is_json ? kJsonPattern : kTextPattern);

  const auto logger = std::make_shared<spdlog::async_logger>(
      "footfall", std::make_shared<spdlog::sinks::stderr_color_sink_mt>(), log.writer,
      spdlog::async_overflow_policy::overrun_oldest);
  logger->set_formatter(std::move(formatter));
  logger->set_level(verbose ? spdlog::level::debug : spdlog::level::info);
  spdlog::set_default_logger(logger);
}

bool flush_log() {
  const auto& writer = the_log().writer;
  if (!writer) return true;
  spdlog::default_logger()->flush();  // It queues behind the lines, so they are written once it has gone.
  const auto deadline = std::chrono::steady_clock::now() + kFlushPatience;
  while (writer->queue_size() > 0 && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return writer->queue_size() == 0;
}

void report_failure(std::string_view cause) {
  const bool is_json = the_log().format == LogFormat::kJson;
  if (is_json) spdlog::error("{}", cause);
  flush_log();
  if (!is_json) std::cerr << "error: " << printable(cause) << '\n';
}

}  // namespace footfall
