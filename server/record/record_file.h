#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

// The frame of a recording: a header, then records that are compressed and checked. docs/recording.md gives
// the layout, and recording.proto what is inside.

namespace footfall {

inline constexpr std::uint32_t kRecordingVersion = 1;

/// Of one record, compressed or not. The largest level takes about a fifth of this.
inline constexpr std::size_t kMaxRecordBytes = std::size_t{512} << 20;

/// Makes the bytes of one file, in order.
class RecordFramer {
 public:
  /// Appends the file's header to `bytes`.
  void begin(std::string& bytes);

  /// Appends a record. Throws Error if it would be too long.
  void frame(std::string_view content, std::string& bytes);

 private:
  std::uint32_t check_ = 0;
};

/// Reads the records of one file, in order.
class RecordReader {
 public:
  /// Throws Error if this is no recording, is damaged, or has another version.
  explicit RecordReader(std::istream& file);

  /// False where the file ends, which may be within a record, or where it turns to zeros for good, as a loss
  /// of power can leave it. Throws Error if the record is damaged.
  [[nodiscard]] bool next(std::string& content);

  /// Where the record that `next` last read, or tried to, starts. 0 if the header is not whole.
  [[nodiscard]] std::uint64_t offset() const { return offset_; }

  /// Throws Error if anything follows that record.
  void expect_end();

 private:
  /// Reads `size` bytes into `bytes_`, and the checksum after them. False if the file ends first.
  [[nodiscard]] bool read_checked(std::size_t size, std::string_view what);
  [[nodiscard]] bool read(std::size_t size);

  /// Whether `bytes_` ends in zeros, and the rest of the file is zeros too, a word of them at least in all.
  /// Fewer could be one flipped bit.
  [[nodiscard]] bool turns_to_zeros();

  std::istream& file_;
  bool has_header_ = false;
  std::string bytes_;
  std::uint32_t check_ = 0;
  std::uint64_t offset_ = 0;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace footfall
