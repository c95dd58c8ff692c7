#include "tools/import/rules/scanner.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/controls.h"

namespace footfall::rules {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

/// What people bring from other languages, and what to write here.
constexpr std::pair<std::string_view, std::string_view> kSlips[] = {
    {"=", "=="}, {"&", "&&"}, {"|", "||"}, {"and", "&&"}, {"or", "||"}};

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

/// Bytes past ASCII count as letters, so that names can be in any script.
bool is_word_letter(char letter) {
  return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         letter == '_' || static_cast<unsigned char>(letter) >= 0x80;
}

std::string_view leading_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_word_letter)};
}

}  // namespace

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && leading_word(text) == text;
}

std::optional<bool> spelled_bool(std::string_view word) {
  constexpr std::string_view kTrue[] = {"true", "True", "TRUE", "on", "On", "ON"};
  constexpr std::string_view kFalse[] = {"false", "False", "FALSE", "off", "Off", "OFF"};
  if (std::ranges::count(kTrue, word) > 0) return true;
  if (std::ranges::count(kFalse, word) > 0) return false;
  return std::nullopt;
}

Scanner::Scanner(std::string_view text, Place place) : text_(text), place_(std::move(place)) {}

std::size_t Scanner::offset() {
  at_ = std::min(text_.find_first_not_of(kSpace, at_), text_.size());
  return at_;
}

bool Scanner::sees(std::string_view symbol) {
  return text_from(offset()).starts_with(symbol);
}

bool Scanner::accept(std::string_view symbol) {
  if (!sees(symbol)) return false;
  at_ += symbol.size();
  return true;
}

void Scanner::expect(std::string_view symbol) {
  if (!accept(symbol)) fail_expecting(fmt::format("'{}'", symbol));
}

void Scanner::expect_end() {
  if (offset() < text_.size()) fail_expecting("an operator or the end");
}

std::optional<Name> Scanner::identifier() {
  const std::size_t start = offset();
  const std::string_view word = leading_word(text_from(start));
  if (!is_identifier(word)) return std::nullopt;
  at_ += word.size();
  return Name{std::string(word), start};
}

std::optional<double> Scanner::number() {
  const std::string_view rest = text_from(offset());
  const std::size_t first_digit = rest.starts_with('.') ? 1 : 0;
  if (rest.size() <= first_digit || !is_digit(rest[first_digit])) return std::nullopt;
  double value = 0.0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
  if (error != std::errc() || value > kMaxRuleMagnitude) {
    fail(at_, fmt::format("this number is out of range; the largest is {}", kMaxRuleMagnitude));
  }
  at_ += static_cast<std::size_t>(end - rest.data());
  return value;
}

Name Scanner::bracketed_name() {
  const std::size_t start = offset();
  if (sees("'") || sees("\"")) {
    const std::size_t close = text_.find(text_[start], start + 1);
    if (close == std::string_view::npos) fail(start, "this quote is never closed");
    at_ = close + 1;
    return {std::string(text_.substr(start + 1, close - start - 1)), start + 1};
  }
  const std::size_t end = std::min(text_.find_first_of(",()", start), text_.size());
  if (end == start) fail_expecting("a name");
  if (text_from(end).starts_with('(')) fail(start, "put a name that contains a bracket in quotes");
  at_ = text_.find_last_not_of(kSpace, end - 1) + 1;
  return {std::string(text_.substr(start, at_ - start)), start};
}

void Scanner::fail(std::size_t offset, std::string_view message) const {
  Place place = place_;
  if (place.column != 0) place.column += static_cast<int>(offset);
  fail_at(place, message);
}

void Scanner::fail_expecting(std::string_view wanted) {
  const std::string_view rest = text_from(offset());
  if (rest.empty()) {
    const bool is_cut_short = std::ranges::count(text_, '(') > std::ranges::count(text_, ')');
    fail(at_, fmt::format("expected {}, but the expression ends{}", wanted,
                          is_cut_short ? "; inside { }, put an expression with a comma in quotes" : ""));
  }
  const std::string_view found = is_word_letter(rest.front()) ? leading_word(rest) : rest.substr(0, 1);
  std::string message = fmt::format("expected {}, but found '{}'", wanted, found);
  for (const auto& [slip, mend] : kSlips) {
    if (found == slip && !rest.starts_with(mend)) message += fmt::format("; did you mean '{}'?", mend);
  }
  fail(at_, message);
}

}  // namespace footfall::rules
