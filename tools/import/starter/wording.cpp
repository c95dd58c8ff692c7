#include "tools/import/starter/wording.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "tools/import/source/names.h"

namespace footfall::starter {
namespace {

bool is_upper(char letter) {
  return letter >= 'A' && letter <= 'Z';
}

bool is_letter(char letter) {
  return is_upper(letter) || (letter >= 'a' && letter <= 'z');
}

bool is_word_character(char letter) {
  return is_letter(letter) || (letter >= '0' && letter <= '9');
}

bool is_identifier(std::string_view text) {
  return !text.empty() && is_letter(text.front()) &&
         std::ranges::all_of(text, [](char letter) { return is_word_character(letter) || letter == '_'; });
}

/// In lower case: "moveX_axis" has three, and so has "LeftIKWeight".
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!is_word_character(name[i])) continue;
    const bool follows_gap = i == 0 || !is_word_character(name[i - 1]);
    const bool precedes_lower = i + 1 < name.size() && is_letter(name[i + 1]) && !is_upper(name[i + 1]);
    if (follows_gap || (is_upper(name[i]) && (!is_upper(name[i - 1]) || precedes_lower)))
      words.emplace_back();
    words.back() += lower_case(name.substr(i, 1));
  }
  return words;
}

}  // namespace

bool mentions(std::string_view name, std::initializer_list<std::string_view> stems) {
  return std::ranges::any_of(words_of(name), [&](const std::string& word) {
    return std::ranges::any_of(stems, [&](std::string_view stem) {
      return stem.size() == 1 ? word == stem : word.starts_with(stem);
    });
  });
}

std::string button_name(std::string_view name) {
  std::vector<std::string> words = words_of(name);
  if (words.size() > 1 && (words.front() == "is" || words.front() == "on")) words.erase(words.begin());
  const std::string joined = fmt::format("{}", fmt::join(words, "_"));
  return is_identifier(joined) ? joined : "";
}

std::string yaml_text(std::string_view text) {
  const auto is_plain = [](char letter) {
    return is_word_character(letter) || std::string_view("_./ ()*").find(letter) != std::string_view::npos;
  };
  if (!text.empty() && is_letter(text.front()) && text.back() != ' ' && std::ranges::all_of(text, is_plain) &&
      lower_case(text) != "null") {
    return std::string(text);
  }
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    const bool is_control = static_cast<unsigned char>(letter) < ' ';
    quoted += is_control ? fmt::format("\\x{:02x}", letter) : std::string(1, letter);
  }
  return quoted + '"';
}

std::string rule_name(std::string_view parameter) {
  // The language's own names are all in lower case.
  if (is_identifier(parameter)) {
    return std::ranges::any_of(parameter, is_upper) ? std::string(parameter)
                                                    : fmt::format("parameter({})", parameter);
  }
  const bool can_be_quoted =
      parameter.find('\'') == std::string_view::npos && printable(parameter) == parameter;
  return can_be_quoted ? fmt::format("parameter('{}')", parameter) : "";
}

}  // namespace footfall::starter
