#include "server/record/new_file.h"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/chrono.h>
#include <unistd.h>

#include "shared/asset/error.h"

namespace footfall {
namespace {

constexpr std::size_t kMaxNamePart = 64;  // Well within the 255 bytes that file systems allow.

bool is_safe(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-';
}

[[noreturn]] void throw_system_error() {
  throw Error(std::generic_category().message(errno));
}

}  // namespace

std::string recording_stem(std::string_view room, std::time_t start) {
  std::string stem = fmt::format("{:%Y%m%d-%H%M%S}-", fmt::gmtime(start));
  for (const char c : room.substr(0, kMaxNamePart)) stem += is_safe(c) ? c : '_';
  return stem;
}

NewFile::NewFile(const std::filesystem::path& stem) {
  for (std::size_t count = 1; descriptor_ < 0; ++count) {
    path_ = stem;
    path_ += count == 1 ? ".ffr" : fmt::format(".{}.ffr", count);
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0 && errno != EEXIST && errno != EINTR) throw_system_error();
  }
}

NewFile::~NewFile() {
  ::close(descriptor_);
}

void NewFile::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      throw_system_error();
    }
  }
}

void NewFile::sync() const {
  if (::fsync(descriptor_) != 0) throw_system_error();
}

}  // namespace footfall
