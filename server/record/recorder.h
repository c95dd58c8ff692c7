#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

#include "server/world/room_settings.h"

namespace footfall {

class DiskWriter;
class Journal;

/// Writes rooms to files that `replay` can run again. One thread of its own does all the writing.
/// A disk that is full, or too slow, ends a recording with an error in the log, and never holds up a tick.
class Recorder {
 public:
  /// What may wait for the disk, over all rooms: a minute of 10,000 players.
  static constexpr std::size_t kDefaultBacklogBytes = std::size_t{128} << 20;

  /// Throws what the constructor would, as far as can be told without making the folder.
  static void check_folder(const std::filesystem::path& folder);

  /// Makes the folder if need be. Throws Error if it cannot, or if no file can be made there.
  explicit Recorder(const std::filesystem::path& folder, std::size_t backlog_bytes = kDefaultBacklogBytes);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// Waits until all is on the disk, unless that hangs. Destroy the rooms first, so that their files end.
  ~Recorder();

  /// The journal for a room that is about to be made from `settings`. It goes to a new file, which ends when
  /// the journal is destroyed. Any thread may call this.
  [[nodiscard]] std::shared_ptr<Journal> record(const RoomSettings& settings);

  /// Waits until the ticks so far are written, which otherwise takes a fifth of a second.
  void flush();

  /// How many recordings the disk has stopped.
  [[nodiscard]] std::size_t failures() const;

 private:
  std::filesystem::path folder_;
  std::shared_ptr<DiskWriter> writer_;
};

}  // namespace footfall
