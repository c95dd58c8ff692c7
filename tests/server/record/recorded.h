#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "server/record/recorder.h"
#include "server/record/replay.h"
#include "tests/support/served.h"
#include "tests/support/temp_folder.h"

namespace footfall {

inline std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

inline std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files(std::filesystem::recursive_directory_iterator(folder), {});
  std::ranges::sort(files);
  return files;
}

inline ReplayReport replay_bytes(const std::string& bytes, std::vector<std::uint64_t>* hashes = nullptr) {
  std::istringstream file(bytes);
  return replay(file, [&](const Room& room) {
    if (hashes != nullptr) hashes->push_back(room.hash());
  });
}

/// A character that takes a few hundred bytes.
inline RoomSettings small_room() {
  return room_of_yaml(R"(
joints: {Base: }
clips: {Slide: {length: 1, loop: true, root: Base, joints: {Base: {position: [[0, [0, 0, 0]], [1, [1, 0, 0]]]}}}}
states: {Slide: {clip: Slide}}
)");
}

/// A room that is recorded to a folder of its own.
struct Recorded {
  explicit Recorded(RoomSettings settings, std::size_t backlog = Recorder::kDefaultBacklogBytes)
      : recorder(folder.path(), backlog) {
    settings.journal = recorder.record(settings);
    room.emplace(std::move(settings));
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) room->tick();
  }

  /// Closes the room, and gives its file.
  std::string finish() {
    room.reset();
    recorder.flush();
    return contents_of(files_in(folder.path()).at(0));
  }

  TempFolder folder;
  Recorder recorder;
  std::optional<Room> room;
};

}  // namespace footfall
