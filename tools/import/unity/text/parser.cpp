#include "tools/import/unity/text/parser.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

#include <fmt/core.h>

#include "tools/import/source/limits.h"
#include "tools/import/source/names.h"
#include "tools/import/source/place.h"

namespace footfall::unity {
namespace {

constexpr int kEnd = -1;  ///< The indent of a document's header, and of the end of the file.

bool is_space(char c) {
  return c == ' ' || c == '\t' || c == '\r';
}

/// Recursive descent by indent. Between block values, the cursor is at the first character of a line's
/// content.
class Parser {
 public:
  explicit Parser(Tree& tree) : tree_(tree), text_(tree.text) {}

  void parse_documents() {
    find_content();
    while (!at_end()) {
      Tree::Document document{.cell = static_cast<std::uint32_t>(tree_.cells.size())};
      if (indent_ == kEnd) read_header(document);
      const std::size_t cell = open({});
      if (indent_ != kEnd) read_block();
      close(cell);
      if (indent_ != kEnd) fail("this line does not line up with those above it");
      tree_.documents.push_back(document);
    }
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    fail_at(
        {tree_.file, static_cast<int>(line_)},
        fmt::format("{}; the file is damaged or not Unity's: restore it, or save it again in Unity", cause));
  }

  [[nodiscard]] bool at_end() const { return at_ >= text_.size(); }

  /// The end of the file reads as the end of a line.
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n';
  }

  [[nodiscard]] bool blank_at(std::size_t ahead) const {
    return is_space(peek(ahead)) || peek(ahead) == '\n';
  }
  [[nodiscard]] bool at_item() const { return peek() == '-' && blank_at(1); }
  [[nodiscard]] bool at_quote() const { return peek() == '"' || peek() == '\''; }

  [[nodiscard]] std::string_view rest_of_line() const {
    std::string_view rest = text_.substr(at_, text_.find('\n', at_) - at_);
    while (!rest.empty() && is_space(rest.back())) rest.remove_suffix(1);
    return rest;
  }

  [[nodiscard]] static Tree::Span span(std::size_t start, std::size_t end) {
    return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
  }

  void skip_spaces() {
    while (is_space(peek())) ++at_;
  }

  /// Skips spaces and line breaks, and counts the breaks.
  int skip_blanks() {
    int breaks = 0;
    for (skip_spaces(); !at_end() && peek() == '\n'; skip_spaces()) {
      line_start_ = ++at_;
      ++line_;
      ++breaks;
    }
    return breaks;
  }

  /// Moves on to the next content, past comments and directives.
  void find_content() {
    for (skip_blanks(); peek() == '#' || (peek() == '%' && at_ == line_start_); skip_blanks()) {
      at_ += rest_of_line().size();
    }
    indent_ = static_cast<int>(at_ - line_start_);
    if (at_end() || (indent_ == 0 && text_.substr(at_).starts_with("---") && blank_at(3))) indent_ = kEnd;
  }

  void finish_line() {
    skip_spaces();
    if (peek() != '\n' && peek() != '#') fail(fmt::format("{} follows a value", excerpt(rest_of_line())));
    find_content();
  }

  std::size_t open(Tree::Span key) {
    if (++depth_ > kMaxFileDepth) fail(fmt::format("values are nested more than {} deep", kMaxFileDepth));
    tree_.cells.push_back({.key = key, .scalar = {}, .line = line_});
    return tree_.cells.size() - 1;
  }

  void close(std::size_t cell) {
    --depth_;
    tree_.cells[cell].end = static_cast<std::uint32_t>(tree_.cells.size());
  }

  /// `--- !u!74 &7400000`
  void read_header(Tree::Document& document) {
    const std::string_view header = rest_of_line();
    const auto read_after = [&](std::string_view mark, auto& number) {
      const std::size_t start = header.find(mark);
      if (start == std::string_view::npos) return;
      const char* const digits = header.data() + start + mark.size();
      if (std::from_chars(digits, header.data() + header.size(), number).ec != std::errc()) {
        fail(fmt::format("{} is not an object's header", excerpt(header)));
      }
    };
    read_after("!u!", document.class_id);
    read_after("&", document.file_id);
    at_ += header.size();
    find_content();
  }

  /// Where the colon after a key is, if the line goes on with one.
  [[nodiscard]] std::optional<std::size_t> find_colon() const {
    if (peek() == '{' || peek() == '[') return std::nullopt;
    std::size_t ahead = 0;
    if (at_quote()) ahead = std::min(rest_of_line().find(peek(), 1), rest_of_line().size());
    for (; peek(ahead) != '\n'; ++ahead) {
      if (peek(ahead) == ':' && blank_at(ahead + 1)) return at_ + ahead;
      if (at_quote() && peek(ahead) != peek()) break;
    }
    return std::nullopt;
  }

  void read_block() { at_item() ? read_list() : read_map(); }

  void read_list() {
    for (const int indent = indent_; indent_ == indent && at_item();) {
      const std::size_t cell = open({});
      ++at_;
      skip_spaces();
      if (at_item() || find_colon()) {
        indent_ = static_cast<int>(at_ - line_start_);
        read_block();
      } else {
        read_value(cell, indent);
      }
      close(cell);
    }
  }

  void read_map() {
    for (const int indent = indent_; indent_ == indent && !at_item();) {
      const std::optional<std::size_t> colon = find_colon();
      if (!colon) fail(fmt::format("expected 'name: value', and found {}", excerpt(rest_of_line())));
      const std::size_t cell = open(at_quote() ? read_quoted() : span(at_, *colon));
      at_ = std::max(at_, *colon + 1);
      skip_spaces();
      const bool bare = peek() == '\n';
      read_value(cell, indent);
      if (bare && indent_ == indent && at_item()) read_list();  // Lists sit at their key's indent.
      close(cell);
    }
  }

  /// What follows a key or a dash that stands at `indent`.
  void read_value(std::size_t cell, int indent) {
    if (peek() == '\n') {
      find_content();
      if (indent_ <= indent) return;
      if (at_item() || find_colon()) return read_block();
    }
    // Unity leaves some names that start with a bracket unquoted.
    const bool list = peek() == '[' && (rest_of_line().ends_with(']') || rest_of_line().ends_with(','));
    if (list || peek() == '{' || at_quote()) {
      read_flow(cell);
      finish_line();
    } else {
      tree_.cells[cell].scalar = read_plain(indent);
    }
  }

  /// Lines that are indented further continue it, joined by a space.
  Tree::Span read_plain(int indent) {
    const std::size_t start = at_;
    std::size_t out = at_ += rest_of_line().size();
    for (find_content(); indent_ > indent; find_content()) {
      tree_.text[out++] = ' ';
      for (const char c : rest_of_line()) {
        tree_.text[out++] = c;
        ++at_;
      }
    }
    return span(start, out);
  }

  void read_flow(std::size_t cell) {
    if (peek() != '{' && peek() != '[') {
      tree_.cells[cell].scalar = read_flow_scalar();
      return;
    }
    const char closer = peek() == '{' ? '}' : ']';
    ++at_;
    for (skip_blanks(); peek() != closer; skip_blanks()) {
      Tree::Span key;
      if (closer == '}') {
        key = read_flow_scalar();
        if (peek() != ':') fail("a '{' is not closed");
        ++at_;
        skip_blanks();
      }
      const std::size_t member = open(key);
      read_flow(member);
      close(member);
      skip_blanks();
      if (peek() == closer) break;
      if (peek() != ',') fail(fmt::format("expected ',' or '{}'", closer));
      ++at_;
    }
    ++at_;
  }

  Tree::Span read_flow_scalar() {
    if (at_quote()) return read_quoted();
    const std::size_t start = at_;
    std::size_t end = at_;
    for (char c = peek(); c != ',' && c != '}' && c != ']' && c != '\n'; c = peek()) {
      if (c == ':' && blank_at(1)) break;
      ++at_;
      if (!is_space(c)) end = at_;
    }
    return span(start, end);
  }

  /// Writes over the text as it goes: what is written is never longer than what was read.
  Tree::Span read_quoted() {
    const char quote = peek();
    const std::uint32_t first_line = line_;
    const std::size_t start = ++at_;
    std::size_t out = start;
    while (!at_end()) {
      const char c = peek();
      if (blank_at(0) && rest_is_blank()) {
        const int breaks = skip_blanks();
        for (int i = 0; i < std::max(breaks - 1, 1); ++i) tree_.text[out++] = breaks > 1 ? '\n' : ' ';
        continue;
      }
      if (c == '\\' && quote == '"') {
        for (const char byte : read_escape()) tree_.text[out++] = byte;
        continue;
      }
      ++at_;
      if (c == quote) {
        if (quote == '"' || peek() != quote) return span(start, out);
        ++at_;
      }
      tree_.text[out++] = c;
      while (is_space(c) && is_space(peek())) tree_.text[out++] = text_[at_++];
    }
    line_ = first_line;
    fail("a quote is not closed");
  }

  [[nodiscard]] bool rest_is_blank(std::size_t ahead = 0) const {
    while (is_space(peek(ahead))) ++ahead;
    return peek(ahead) == '\n';
  }

  std::string read_escape() {
    ++at_;
    if (rest_is_blank()) {
      skip_blanks();
      return {};
    }
    const char letter = text_[at_++];
    if (letter != 'x' && letter != 'u' && letter != 'U') {
      constexpr std::string_view kLetters = "0abtnvfreN_LP";
      constexpr std::string_view kMeanings{"\0\a\b\t\n\v\f\r\x1b\n \n\n", kLetters.size()};
      const std::size_t known = kLetters.find(letter);
      return {known == std::string_view::npos ? letter : kMeanings[known]};
    }
    char32_t code = read_hex(letter == 'x' ? 2 : letter == 'u' ? 4 : 8);
    if (code >= 0xd800 && code < 0xdc00 && peek() == '\\' && peek(1) == 'u') {
      at_ += 2;
      code = 0x10000 + ((code - 0xd800) << 10) + (read_hex(4) & 0x3ff);
    }
    std::string bytes;
    append_utf8(code, bytes);
    return bytes;
  }

  char32_t read_hex(std::size_t count) {
    const std::string_view digits = text_.substr(at_, count);
    std::uint32_t code = 0;
    const char* const stop = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
    if (static_cast<std::size_t>(stop - digits.data()) != count || code > 0x10ffff) {
      fail(fmt::format("{} is not a character's code", excerpt(digits)));
    }
    at_ += count;
    return code;
  }

  Tree& tree_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t line_start_ = 0;
  std::uint32_t line_ = 1;
  int indent_ = 0;
  int depth_ = 0;
};

}  // namespace

void parse(Tree& tree) {
  tree.cells.reserve(tree.text.size() / 14);  // A curve key's lines average a little more.
  Parser(tree).parse_documents();
}

}  // namespace footfall::unity
