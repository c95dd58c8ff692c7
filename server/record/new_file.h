#pragma once

#include <ctime>
#include <filesystem>
#include <string>
#include <string_view>

namespace footfall {

/// Such as 20260131-235959-main: the time in UTC, then as much of the room's name as is safe in any file
/// system, shell or log.
[[nodiscard]] std::string recording_stem(std::string_view room, std::time_t start);

/// A file that did not exist before. Each call throws Error with the system's reason if it fails.
class NewFile {
 public:
  /// Makes `stem`.ffr, or if that is taken `stem`.2.ffr, and so on.
  explicit NewFile(const std::filesystem::path& stem);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  /// Once this returns, the bytes outlast the process.
  void write(std::string_view bytes) const;

  /// Once this returns, they outlast the machine.
  void sync() const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace footfall
