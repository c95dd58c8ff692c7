#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace footfall {

/// The thread that compresses and writes every recording, and the bounded queue in front of it.
/// Only `flush` and `stop` wait for the disk. Any thread may call anything.
class DiskWriter {
 public:
  struct Recording;

  /// Its thread shares it, and runs until `stop`.
  [[nodiscard]] static std::shared_ptr<DiskWriter> start(std::size_t backlog_limit);

  /// Starts a file at `stem`. `first_record` runs on the writer's thread, since a level can be large.
  [[nodiscard]] std::shared_ptr<Recording> open(std::filesystem::path stem,
                                                std::function<std::string()> first_record);

  /// Adds to the file's next record, which takes all that has come by the time that it is written.
  /// False once the recording has stopped. What came before stays good.
  bool append(Recording& recording, std::string_view content);

  /// Nothing more will be appended.
  void close(Recording& recording);

  /// Waits until all that has been appended is written, or has failed to be.
  void flush();

  /// Flushes, and takes nothing more. If one file keeps it waiting for `patience`, it logs an error and
  /// leaves the thread behind, since nothing can interrupt a write. Call it once.
  void stop(std::chrono::milliseconds patience);

  [[nodiscard]] std::size_t failures() const { return failures_; }

 private:
  explicit DiskWriter(std::size_t backlog_limit) : backlog_limit_(backlog_limit) {}

  void run();
  void attend(Recording& recording);
  void create(Recording& recording);
  void fail(Recording& recording, std::string_view reason);

  const std::size_t backlog_limit_;
  std::atomic<std::size_t> failures_ = 0;

  std::mutex mutex_;  ///< Guards those below, and each recording's queue. Never held over I/O.
  std::condition_variable changed_;
  std::vector<std::shared_ptr<Recording>> recordings_;
  std::size_t backlog_ = 0;  ///< Bytes that are appended and not yet written.
  std::uint64_t flushes_asked_ = 0;
  std::uint64_t flushes_done_ = 0;
  std::uint64_t turns_ = 0;  ///< How often a recording has been attended to.
  bool stopping_ = false;
  bool abandoned_ = false;  ///< By `stop`. The log may be gone by the time that the thread wakes.

  std::thread thread_;
};

}  // namespace footfall
