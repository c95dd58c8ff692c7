#include "tools/import/mesh/read_uri.h"

#include <algorithm>
#include <charconv>

#include <absl/strings/escaping.h>
#include <fmt/core.h>

#include "shared/asset/error.h"
#include "tools/import/source/find_file.h"
#include "tools/import/source/names.h"

namespace footfall::gltf {
namespace {

namespace fs = std::filesystem;

std::string read_data_uri(std::string_view uri) {
  constexpr std::string_view kMark = ";base64,";
  const std::size_t mark = uri.find(kMark);
  const std::string_view digits = mark == std::string_view::npos ? "" : uri.substr(mark + kMark.size());
  std::string bytes;
  if (digits.empty() || !absl::Base64Unescape({digits.data(), digits.size()}, &bytes)) {
    throw Error(fmt::format("{} is not base64", excerpt(uri)));
  }
  return bytes;
}

/// A '%' with no two digits after it stands for itself, as some exporters write it.
std::string percent_decoded(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char code = 0;
    const char* digits = uri.data() + i + 1;
    if (uri[i] == '%' && i + 2 < uri.size() &&
        std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2) {
      text += static_cast<char>(code);
      i += 2;
    } else {
      text += uri[i];
    }
  }
  return text;
}

}  // namespace

std::string read_uri(std::string_view uri, const fs::path& folder, FileReader read) {
  if (uri.starts_with("data:")) return read_data_uri(uri);
  const std::string name = percent_decoded(uri);
  std::error_code fault;
  const fs::path top = fs::canonical(folder.empty() ? "." : folder, fault);
  const auto inside = [&](const fs::path& path) {
    fs::path file = fs::weakly_canonical(path, fault);
    const bool is_inside = !fault && !top.empty() && std::ranges::mismatch(top, file).in1 == top.end();
    if (is_inside && name.find("://") == std::string::npos && name == printable(name)) return file;
    throw Error(
        fmt::format("{} is not in the model's folder; move it there, or export a .glb", excerpt(uri)));
  };
  inside(top / name);  // First as it is written, which gives the plainer message.
  return read(inside(find_file(top, name)));
}

}  // namespace footfall::gltf
