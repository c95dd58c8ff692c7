#include "server/web/page_folder.h"

#include <algorithm>
#include <fstream>
#include <utility>

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <xxhash.h>

#include "server/web/limits.h"
#include "shared/asset/error.h"

namespace footfall::web {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kIndex = "index.html";

std::string_view type_of(const fs::path& file) {
  constexpr std::pair<std::string_view, std::string_view> kTypes[] = {
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".mjs", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".txt", "text/plain; charset=utf-8"},
      {".json", "application/json"},
      {".map", "application/json"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".jpg", "image/jpeg"},
      {".webp", "image/webp"},
      {".ico", "image/x-icon"},
      {".woff2", "font/woff2"},
      {".glb", "model/gltf-binary"}};
  for (const auto& [extension, type] : kTypes) {
    if (file.extension() == extension) return type;
  }
  return "application/octet-stream";
}

/// Names of letters, digits, '-', '_' and '.', none starting with a dot. So there is nothing to decode.
bool is_plain(std::string_view path) {
  const auto is_allowed = [](char letter) {
    return absl::ascii_isalnum(static_cast<unsigned char>(letter)) ||
           std::string_view("-_./").find(letter) != std::string_view::npos;
  };
  return path.starts_with('/') && std::ranges::all_of(path, is_allowed) &&
         path.find("/.") == std::string_view::npos && path.find("//") == std::string_view::npos;
}

bool holds_page(const fs::path& folder) {
  std::error_code fault;
  return fs::is_regular_file(folder / kIndex, fault);
}

}  // namespace

std::optional<fs::path> find_page(const fs::path& given) {
  if (!given.empty()) {
    if (holds_page(given)) return given;
    throw Error(fmt::format("{}: this is not a page's folder: it has no {}", given.string(), kIndex));
  }
  std::error_code fault;
  const fs::path program = fs::read_symlink("/proc/self/exe", fault);
  if (fault) return std::nullopt;
  for (const char* place : {"web", "../share/footfall/web"}) {
    if (fs::path folder = program.parent_path() / place; holds_page(folder)) return folder;
  }
  return std::nullopt;
}

Content make_content(std::string_view type, std::string bytes) {
  std::string tag = fmt::format("\"{:016x}\"", XXH3_64bits(bytes.data(), bytes.size()));
  return {type, std::move(tag), std::make_shared<const std::string>(std::move(bytes))};
}

PageFolder::PageFolder(const fs::path& folder) : folder_(fs::canonical(folder)) {}

const Content* PageFolder::find(std::string_view path) {
  if (!is_plain(path)) return nullptr;
  std::error_code fault;
  const fs::path name = fs::canonical(folder_ / (path == "/" ? kIndex : path.substr(1)), fault);
  const bool is_inside = std::ranges::mismatch(folder_, name).in1 == folder_.end();  // A link may lead out.
  if (fault || !is_inside) return nullptr;
  const std::uintmax_t size = fs::file_size(name, fault);  // It fails for all but a regular file.
  if (fault || size > kMaxPageFileBytes) return nullptr;
  const fs::file_time_type written = fs::last_write_time(name, fault);

  File& file = files_[name];
  if (!file.content.bytes || file.written != written || file.content.bytes->size() != size) {
    std::string bytes(size, '\0');
    if (!std::ifstream(name, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
      return nullptr;
    }
    file = {written, make_content(type_of(name), std::move(bytes))};
  }
  return &file.content;
}

}  // namespace footfall::web
