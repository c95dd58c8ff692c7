#include "server/record/disk_writer.h"

#include <chrono>
#include <csignal>
#include <optional>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/record/new_file.h"
#include "server/record/record_file.h"

namespace footfall {
namespace {

/// How much play a crash loses. Longer would spread the frame of a record over more ticks.
constexpr std::chrono::milliseconds kWriteInterval{200};

constexpr std::uint64_t kNoMoreFlushes = UINT64_MAX;

constexpr std::string_view kTooSlow = "the disk is too slow to keep up";

}  // namespace

struct DiskWriter::Recording {
  // Under the mutex.
  std::filesystem::path path;  ///< Only its stem, until there is a file.
  bool failed = false;
  std::string queue;
  bool closed = false;

  // The writer's own.
  std::function<std::string()> first_record;
  std::optional<NewFile> file;
  RecordFramer framer;
  std::string taken;  ///< It changes places with `queue`, so that both keep their memory.
  bool done = false;

  void begin() {
    std::string header;
    framer.begin(header);
    file->write(header);
    write(std::exchange(first_record, nullptr)());
  }

  void write(std::string_view content) {
    std::string record;
    framer.frame(content, record);
    file->write(record);
  }
};

std::shared_ptr<DiskWriter> DiskWriter::start(std::size_t backlog_limit) {
  std::shared_ptr<DiskWriter> writer(new DiskWriter(backlog_limit));
  writer->thread_ = std::thread([writer] { writer->run(); });
  return writer;
}

std::shared_ptr<DiskWriter::Recording> DiskWriter::open(std::filesystem::path stem,
                                                        std::function<std::string()> first_record) {
  auto recording = std::make_shared<Recording>();
  recording->path = std::move(stem);
  recording->first_record = std::move(first_record);

  std::unique_lock lock(mutex_);
  if (backlog_ < backlog_limit_) {
    recordings_.push_back(recording);
  } else {
    recording->closed = true;
    lock.unlock();
    fail(*recording, kTooSlow);
  }
  return recording;
}

bool DiskWriter::append(Recording& recording, std::string_view content) {
  std::unique_lock lock(mutex_);
  if (recording.closed || stopping_) return false;
  if (backlog_ < backlog_limit_) {
    recording.queue += content;
    backlog_ += content.size();
    return true;
  }
  recording.closed = true;
  lock.unlock();
  fail(recording, kTooSlow);
  return false;
}

void DiskWriter::close(Recording& recording) {
  const std::lock_guard lock(mutex_);
  recording.closed = true;
}

void DiskWriter::flush() {
  std::unique_lock lock(mutex_);
  const std::uint64_t ticket = ++flushes_asked_;
  changed_.notify_all();
  changed_.wait(lock, [&] { return flushes_done_ >= ticket; });
}

void DiskWriter::stop(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  for (const auto& recording : recordings_) recording->closed = true;
  changed_.notify_all();
  while (flushes_done_ != kNoMoreFlushes && !abandoned_) {
    const std::uint64_t turns = turns_;
    abandoned_ = !changed_.wait_for(lock, patience,
                                    [&] { return flushes_done_ == kNoMoreFlushes || turns_ != turns; });
  }
  lock.unlock();
  if (!abandoned_) return thread_.join();
  thread_.detach();
  spdlog::error("the disk has not answered for {} ms, so the last recordings may be cut short",
                patience.count());
}

void DiskWriter::run() {
  // A limit on the size of files then fails the write, and does not end the process.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  std::unique_lock lock(mutex_);
  for (bool last = false; !last;) {
    changed_.wait_for(lock, kWriteInterval, [&] { return stopping_ || flushes_asked_ > flushes_done_; });
    last = stopping_;
    const std::uint64_t asked = flushes_asked_;
    std::vector<std::shared_ptr<Recording>> round = recordings_;
    lock.unlock();
    for (const auto& recording : round) attend(*recording);
    lock.lock();
    std::erase_if(recordings_, [](const auto& recording) { return recording->done; });
    flushes_done_ = last ? kNoMoreFlushes : asked;
    changed_.notify_all();
  }
}

void DiskWriter::attend(Recording& recording) {
  std::unique_lock lock(mutex_);
  recording.taken.swap(recording.queue);
  recording.done = recording.closed;
  lock.unlock();

  try {
    if (!recording.file) create(recording);
    if (!recording.taken.empty()) recording.write(recording.taken);
    if (recording.done) recording.file->sync();
  } catch (const std::exception& error) {
    recording.done = true;
    fail(recording, error.what());
  }
  if (recording.done) recording.file.reset();

  lock.lock();
  backlog_ -= recording.taken.size();
  recording.taken.clear();
  if (recording.done) {
    recording.closed = true;
    backlog_ -= recording.queue.size();
    recording.queue.clear();
  }
  ++turns_;
  changed_.notify_all();
}

void DiskWriter::create(Recording& recording) {
  const std::filesystem::path& path = recording.file.emplace(recording.path).path();
  std::unique_lock lock(mutex_);
  recording.path = path;
  const bool may_log = !abandoned_;
  lock.unlock();
  if (may_log) spdlog::info("recording to {}", path.string());
  recording.begin();
}

void DiskWriter::fail(Recording& recording, std::string_view reason) {
  std::unique_lock lock(mutex_);
  if (std::exchange(recording.failed, true) || abandoned_) return;
  const std::string path = recording.path.string();
  lock.unlock();
  spdlog::error("the recording {} has stopped: {}. The room plays on, and what was written still replays",
                path, reason);
  ++failures_;
}

}  // namespace footfall
