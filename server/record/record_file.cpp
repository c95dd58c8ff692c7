#include "server/record/record_file.h"

#include <algorithm>
#include <memory>
#include <new>

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>

#include "shared/asset/error.h"

namespace footfall {
namespace {

constexpr std::string_view kMagic = "\211FFR\r\n\032\n";
constexpr std::size_t kWordBytes = 4;

/// Buffers grow by this much at a time, so that a length alone cannot claim memory.
constexpr std::size_t kStepBytes = 64 << 10;

void append_word(std::string& bytes, std::uint32_t word) {
  for (std::size_t i = 0; i < kWordBytes; ++i) bytes.push_back(static_cast<char>(word >> (8 * i)));
}

std::uint32_t last_word(std::string_view bytes) {
  std::uint32_t word = 0;
  for (std::size_t i = 1; i <= kWordBytes; ++i) {
    word = word << 8 | static_cast<unsigned char>(bytes[bytes.size() - i]);
  }
  return word;
}

const Bytef* data_of(std::string_view bytes) {
  return reinterpret_cast<const Bytef*>(bytes.data());
}

/// Each checksum goes on from the one before, so a record that is lost, repeated or moved is noticed too.
std::uint32_t continued(std::uint32_t check, std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(check, data_of(bytes), bytes.size()));
}

void append_checked(std::string& bytes, std::string_view part, std::uint32_t& check) {
  check = continued(check, part);
  bytes += part;
  append_word(bytes, check);
}

std::string compressed(std::string_view content) {
  uLongf size = compressBound(content.size());
  std::string body(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(body.data()), &size, data_of(content), content.size(),
                Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  body.resize(size);
  return body;
}

/// False unless `body` is one whole zlib stream, of a record's size at most.
bool decompress(std::string_view body, std::string& content) {
  z_stream stream{.next_in = data_of(body), .avail_in = static_cast<uInt>(body.size())};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  int result = Z_OK;
  while (result == Z_OK && stream.total_out <= kMaxRecordBytes) {
    content.resize(stream.total_out + kStepBytes);
    stream.next_out = reinterpret_cast<Bytef*>(&content[stream.total_out]);
    stream.avail_out = kStepBytes;
    result = inflate(&stream, Z_NO_FLUSH);
  }
  content.resize(stream.total_out);
  return result == Z_STREAM_END && stream.avail_in == 0 && content.size() <= kMaxRecordBytes;
}

}  // namespace

void RecordFramer::begin(std::string& bytes) {
  std::string header(kMagic);
  append_word(header, kRecordingVersion);
  append_checked(bytes, header, check_);
}

void RecordFramer::frame(std::string_view content, std::string& bytes) {
  if (compressBound(content.size()) > kMaxRecordBytes) {
    throw Error(fmt::format("a record of {} bytes is more than a recording can hold", content.size()));
  }
  const std::string body = compressed(content);
  std::string length;
  append_word(length, static_cast<std::uint32_t>(body.size()));
  // The length has a checksum of its own, or a damaged one could pass for a file that was cut short.
  append_checked(bytes, length, check_);
  append_checked(bytes, body, check_);
}

RecordReader::RecordReader(std::istream& file) : file_(file) {
  const bool has_magic = read(kMagic.size());
  if (!kMagic.starts_with(bytes_)) {
    const auto offset = std::ranges::mismatch(bytes_, kMagic).in1 - bytes_.begin();
    if (bytes_ == std::string(bytes_.size(), '\0') && turns_to_zeros()) return;
    throw Error(
        fmt::format("this is not a Footfall recording, or it is damaged at byte {}; "
                    "`footfall serve --record` writes them",
                    offset));
  }
  check_ = continued(check_, kMagic);
  has_header_ = has_magic && read_checked(kWordBytes, "the header");
  if (!has_header_) return;
  if (const std::uint32_t version = last_word(bytes_); version != kRecordingVersion) {
    throw Error(fmt::format("the recording has format version {}, and this Footfall reads version {}{}",
                            version, kRecordingVersion,
                            version > kRecordingVersion ? "; update Footfall" : ""));
  }
}

bool RecordReader::next(std::string& content) {
  if (!has_header_) return false;
  offset_ = bytes_read_;
  if (!read_checked(kWordBytes, "the length of the record")) return false;
  const std::size_t length = last_word(bytes_);
  if (length > kMaxRecordBytes) {
    throw Error(fmt::format("the record at byte {} has {} bytes, and the most is {}", offset_, length,
                            kMaxRecordBytes));
  }
  if (!read_checked(length, "the record")) return false;
  if (!decompress(bytes_, content)) {
    throw Error(fmt::format("the record at byte {} is not a zlib stream of at most {} bytes", offset_,
                            kMaxRecordBytes));
  }
  return true;
}

void RecordReader::expect_end() {
  if (const std::uint64_t end = bytes_read_; read(1)) {
    throw Error(fmt::format("the recording is damaged: it ends at byte {}, but the file goes on", end));
  }
}

bool RecordReader::read_checked(std::size_t size, std::string_view what) {
  if (!read(size + kWordBytes)) return false;
  check_ = continued(check_, std::string_view(bytes_).substr(0, size));
  if (last_word(bytes_) != check_) {
    if (turns_to_zeros()) return false;
    throw Error(fmt::format("the recording is damaged: {} at byte {} fails its checksum; copy the file again",
                            what, offset_));
  }
  bytes_.resize(size);
  return true;
}

bool RecordReader::turns_to_zeros() {
  std::size_t zeros = bytes_.size() - (bytes_.find_last_not_of('\0') + 1);
  for (bool more = zeros > 0; more; zeros += bytes_.size()) {
    more = read(kStepBytes);
    if (bytes_.find_first_not_of('\0') != std::string::npos) return false;
  }
  return zeros >= kWordBytes;
}

bool RecordReader::read(std::size_t size) {
  bytes_.clear();
  while (bytes_.size() < size && file_) {
    const std::size_t had = bytes_.size();
    bytes_.resize(std::min(size, had + kStepBytes));
    file_.read(&bytes_[had], static_cast<std::streamsize>(bytes_.size() - had));
    bytes_.resize(had + static_cast<std::size_t>(file_.gcount()));
  }
  bytes_read_ += bytes_.size();
  if (file_.bad()) throw Error(fmt::format("the file cannot be read at byte {}", bytes_read_));
  return bytes_.size() == size;
}

}  // namespace footfall
