#include "server/access/small_file.h"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/core.h>

#include "shared/asset/error.h"

namespace footfall {
namespace {

constexpr std::size_t kMaxFileBytes = 64 << 10;  // Ten times a long certificate chain.

}  // namespace

std::string read_small_file(const std::filesystem::path& path, std::string_view what) {
  std::ifstream file(path, std::ios::binary);
  std::string text(kMaxFileBytes + 1, '\0');
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (file.good()) {
    throw Error(
        fmt::format("{}: it is over {} KiB, so it is not {}", path.string(), kMaxFileBytes >> 10, what));
  }
  if (!file.eof()) {
    throw Error(
        fmt::format("{}: cannot read {}: {}", path.string(), what, std::generic_category().message(errno)));
  }
  text.resize(static_cast<std::size_t>(file.gcount()));
  return text;
}

}  // namespace footfall
