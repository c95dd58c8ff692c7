#include "tools/import/source/names.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

namespace footfall {
namespace {

/// The length of the multi-byte UTF-8 character that starts `bytes`, or 0 if none does.
std::size_t multibyte_length(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes.front());
  const std::size_t length = lead >= 0xf8 ? 0 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 0;
  if (length == 0 || length > bytes.size()) return 0;

  char32_t code = lead & (0x7fu >> length);
  for (std::size_t i = 1; i < length; ++i) {
    const auto byte = static_cast<unsigned char>(bytes[i]);
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3fu);
  }
  constexpr char32_t kLeast[] = {0, 0, 0xa0, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code < 0xe000;
  return code < kLeast[length] || code > 0x10ffff || surrogate ? 0 : length;
}

}  // namespace

std::string printable(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    const std::size_t length = multibyte_length(bytes);
    if (length > 0) {
      text += bytes.substr(0, length);
    } else if (byte >= 0xa0) {
      text += static_cast<char>(0xc0 | byte >> 6);
      text += static_cast<char>(0x80 | (byte & 0x3f));
    } else {
      text += byte >= ' ' && byte < 0x7f ? bytes.front() : '_';
    }
    bytes.remove_prefix(length > 0 ? length : 1);
  }
  return text;
}

std::string excerpt(std::string_view bytes) {
  constexpr std::size_t kLongest = 60;
  return fmt::format("'{}{}'", printable(bytes.substr(0, kLongest)), bytes.size() > kLongest ? "..." : "");
}

std::vector<std::string> unique_names(std::vector<std::string> names, std::string_view stem) {
  for (std::string& name : names) name = printable(name);
  std::set<std::string> taken(names.begin(), names.end());  // A made-up name never displaces an authored one.
  std::set<std::string> used;
  std::map<std::string, int> repeats;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!names[i].empty() && used.insert(names[i]).second) continue;
    const std::string base = names[i].empty() ? fmt::format("{}_{}", stem, i) : names[i];
    names[i] = base;
    while (!taken.insert(names[i]).second) names[i] = fmt::format("{}_{}", base, ++repeats[base] + 1);
  }
  return names;
}

void append_utf8(char32_t code, std::string& text) {
  const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr char32_t kLeadMarks[] = {0x00, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(kLeadMarks[trailing] | code >> (6 * trailing));
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
}

std::string listed_briefly(const std::vector<std::string>& names) {
  constexpr std::size_t kMostShown = 8;
  std::string text;
  const std::size_t shown = std::min(names.size(), kMostShown);
  for (std::size_t i = 0; i < shown; ++i) text += (i == 0 ? "" : ", ") + names[i];
  return shown < names.size() ? fmt::format("{} and {} more", text, names.size() - shown) : text;
}

std::string lower_case(std::string_view ascii) {
  std::string lower(ascii);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

}  // namespace footfall
