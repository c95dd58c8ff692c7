#include "tools/import/gltf/document.h"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>

#include "tools/import/source/limits.h"
#include "tools/import/source/malformed.h"
#include "tools/import/source/names.h"

namespace footfall::gltf {
namespace {

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

/// A GLB file is a 12-byte header, then chunks that each start with a length and a type.
Chunks split_glb(std::string_view bytes) {
  const auto require = [&](std::size_t size) {
    if (size <= bytes.size()) return;
    throw Malformed(fmt::format(
        "the file is truncated or damaged: it has {} bytes and needs {}; copy it again", bytes.size(), size));
  };
  require(20);
  if (word_at(bytes, 4) != 2) {
    throw Malformed(fmt::format("this is GLB version {}; export it again as glTF 2.0", word_at(bytes, 4)));
  }
  const std::size_t length = word_at(bytes, 8);
  require(length);

  Chunks chunks;
  for (std::size_t offset = 12; offset + 8 <= length;) {
    const std::size_t size = word_at(bytes, offset);
    require(offset + 8 + size);
    const std::string_view type = bytes.substr(offset + 4, 4);
    if (type == "JSON") chunks.json = bytes.substr(offset + 8, size);
    if (type == std::string_view("BIN\0", 4)) chunks.binary = bytes.substr(offset + 8, size);
    offset += 8 + size;
  }
  if (chunks.json.empty()) throw Malformed("the file is damaged: it has no JSON chunk; export it again");
  return chunks;
}

void check_depth(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      in_string = !in_string;
    } else if (!in_string && (text[i] == ']' || text[i] == '}')) {
      --depth;
    } else if (!in_string && (text[i] == '[' || text[i] == '{')) {
      if (++depth > kMaxFileDepth)
        throw Malformed("the file is damaged: its JSON nests too deeply; export it again");
    }
  }
}

Json parse_json(std::string_view text, bool has_lines) {
  check_depth(text);
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    const std::string_view read = text.substr(0, error.byte > 0 ? error.byte - 1 : 0);
    const int line = has_lines ? 1 + static_cast<int>(std::ranges::count(read, '\n')) : 0;
    if (read.size() == text.size()) throw Malformed("the file is truncated; copy it again", line);
    throw Malformed(fmt::format("the file is damaged, or is not glTF: its JSON is invalid at {}",
                                excerpt(text.substr(read.size()))),
                    line);
  }
}

void check_version(const Json& document) {
  if (!document.contains("asset")) throw Malformed("this JSON is not glTF: it has no \"asset\"");
  const std::string version = document["asset"].value("version", "1.0");
  if (!version.starts_with("2.")) {
    throw Malformed(fmt::format("this is glTF {}; export it again as glTF 2.0", excerpt(version)));
  }
}

}  // namespace

Document read_document(std::string_view bytes) {
  const bool is_glb = std::string_view("glTF").starts_with(bytes.substr(0, 4));
  const Chunks chunks = is_glb ? split_glb(bytes) : Chunks{.json = bytes};
  Document document{parse_json(chunks.json, !is_glb), chunks.binary};
  check_version(document.json);
  return document;
}

Json::array_t& list(Json& object, const char* name) {
  if (!object.contains(name)) object[name] = Json::array();
  return object[name].get_ref<Json::array_t&>();
}

void fail_invalid(std::string_view detail) {
  if (detail.starts_with("[json.")) detail.remove_prefix(detail.find(' ') + 1);
  detail = detail.substr(0, std::min<std::size_t>(detail.find('\n'), 120));
  throw Malformed(fmt::format("this is not valid glTF ({}); export it again", printable(detail)));
}

}  // namespace footfall::gltf
