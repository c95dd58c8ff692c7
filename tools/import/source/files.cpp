#include "tools/import/source/files.h"

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include <fmt/core.h>
#include <unistd.h>

#include "shared/asset/error.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail(const fs::path& path, std::string_view cause) {
  throw Error(fmt::format("{}: {}", path.string(), cause));
}

std::string last_system_error() {
  return std::generic_category().message(errno);
}

std::size_t checked_size(const fs::path& path, std::uintmax_t most_bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found)
    fail(path, "no such file; check the path and its letter case");
  if (error) fail(path, "cannot read it: " + error.message());
  if (fs::is_directory(status)) fail(path, "this is a folder; name a file in it");
  if (!fs::is_regular_file(status)) fail(path, "this is a pipe or a device; save the data to a file");

  const std::uintmax_t size = fs::file_size(path, error);
  if (error) fail(path, "cannot read it: " + error.message());
  if (size == 0) fail(path, "the file is empty");
  if (size > most_bytes) {
    fail(path,
         fmt::format("the file is too large: {} MiB, and the limit is {} MiB", size >> 20, most_bytes >> 20));
  }
  return size;
}

std::string utf8_from_utf16(const fs::path& path, std::string_view bytes, bool big_endian) {
  if (bytes.size() % 2 != 0) fail(path, "the UTF-16 text is truncated; save it again as UTF-8");
  const auto unit_at = [&](std::size_t offset) -> char32_t {
    if (offset >= bytes.size()) return 0;
    const char32_t first = static_cast<unsigned char>(bytes[offset]);
    const char32_t second = static_cast<unsigned char>(bytes[offset + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };

  std::string text;
  for (std::size_t offset = 0; offset < bytes.size(); offset += 2) {
    char32_t code = unit_at(offset);
    if (code >= 0xd800 && code < 0xe000) {
      offset += 2;
      const char32_t low = unit_at(offset);
      if (code >= 0xdc00 || low < 0xdc00 || low >= 0xe000) {
        fail(path, "the UTF-16 text holds half of a character; save it again as UTF-8");
      }
      code = 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
    }
    append_utf8(code, text);
  }
  return text;
}

/// With two ASCII characters, as all our text formats do and none of the binary ones.
bool starts_as_utf16(std::string_view bytes) {
  const auto is_ascii = [](char letter, char zero) { return letter > 0 && zero == 0; };
  if (bytes.size() < 4) return false;
  return (is_ascii(bytes[0], bytes[1]) && is_ascii(bytes[2], bytes[3])) ||
         (is_ascii(bytes[1], bytes[0]) && is_ascii(bytes[3], bytes[2]));
}

bool write_and_sync(std::FILE* file, std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) return false;
  return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
}

}  // namespace

std::string read_file(const fs::path& path, std::uintmax_t most_bytes) {
  std::string bytes(checked_size(path, most_bytes), '\0');
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) fail(path, "cannot read it: " + last_system_error());
  if (std::fread(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
    fail(path,
         std::ferror(file.get()) ? "cannot read it: " + last_system_error() : "it shrank while being read");
  }
  if (bytes.starts_with("version https://git-lfs.github.com/spec/")) {
    fail(path, "this is a Git LFS pointer, not the file itself; run `git lfs pull`");
  }
  return bytes;
}

std::string read_text_file(const fs::path& path, std::uintmax_t most_bytes) {
  std::string bytes = read_file(path, most_bytes);
  if (bytes.starts_with("\xef\xbb\xbf")) return bytes.substr(3);
  const bool big_endian = bytes.starts_with("\xfe\xff");
  if (big_endian || bytes.starts_with("\xff\xfe")) {
    return utf8_from_utf16(path, std::string_view(bytes).substr(2), big_endian);
  }
  if (starts_as_utf16(bytes)) fail(path, "this looks like UTF-16 with no byte-order mark; save it as UTF-8");
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  if (fs::is_directory(path, error)) fail(path, "this is a folder; name a file to write");
  if (fs::is_other(path, error)) fail(path, "this is a pipe or a device; name a file to write");

  // Beside the target, because a rename is atomic only within one file system.
  const fs::path draft = path.parent_path() / fmt::format(".footfall-{:08x}", std::random_device{}());
  const File file(std::fopen(draft.c_str(), "wbx"));
  if (!file) {
    fail(path, "cannot write it: " + (errno == ENOENT ? "its folder does not exist" : last_system_error()));
  }
  if (!write_and_sync(file.get(), bytes) || std::rename(draft.c_str(), path.c_str()) != 0) {
    const std::string cause = last_system_error();
    fs::remove(draft, error);
    fail(path, "cannot write it: " + cause);
  }
}

}  // namespace footfall
