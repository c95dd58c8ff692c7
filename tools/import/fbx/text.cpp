#include <algorithm>

#include <fmt/core.h>

#include "tools/import/fbx/record.h"
#include "tools/import/source/limits.h"
#include "tools/import/source/malformed.h"
#include "tools/import/source/names.h"

namespace footfall::fbx {
namespace {

bool is_space(char letter) {
  return static_cast<unsigned char>(letter) <= ' ';
}

bool ends_word(char letter) {
  return is_space(letter) || std::string_view(",:;{}\"").find(letter) != std::string_view::npos;
}

/// A record is `Name: value, value { records }`, and an array is `*count { a: number, number }`.
class TextParser {
 public:
  explicit TextParser(std::string_view text) : rest_(text) {}

  Record parse() {
    skip_blanks();
    if (peek_word().size() == rest_.size()) expected("a record");
    if (!at_name()) throw Malformed("this is not an FBX file: it starts with " + excerpt(rest_));
    Record root;
    while (!rest_.empty()) {
      root.children.push_back(read_record(0));
      const Record& version = root.children.back()["FBXVersion"];
      if (version.exists()) check_version(version.integer(0));
    }
    return root;
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw Malformed(fmt::format("the file is damaged: {}; export it again", cause), line_);
  }

  [[noreturn]] void expected(std::string_view what) const {
    if (rest_.size() == peek_word().size()) throw Malformed("the file is truncated; copy it again", line_);
    fail(fmt::format("expected {}, not {}", what, excerpt(rest_.substr(0, rest_.find_first_of("\r\n")))));
  }

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    line_ += static_cast<int>(std::ranges::count(taken, '\n'));
    return taken;
  }

  void skip_blanks() {
    while (!rest_.empty() && (is_space(rest_.front()) || rest_.front() == ';')) {
      take(rest_.front() == ';' ? rest_.find_first_of("\r\n") : 1);
    }
  }

  bool accept(std::string_view mark) {
    if (!rest_.starts_with(mark)) return false;
    take(mark.size());
    skip_blanks();
    return true;
  }

  [[nodiscard]] std::string_view peek_word() const {
    return {rest_.begin(), std::ranges::find_if(rest_, ends_word)};
  }

  [[nodiscard]] bool at_name() const {
    const std::size_t size = peek_word().size();
    return size > 0 && rest_.substr(size).starts_with(':');
  }

  std::string_view take_word() {
    if (peek_word().empty()) expected("a value");
    const std::string_view word = take(peek_word().size());
    skip_blanks();
    return word;
  }

  /// What lies before `mark`, which is skipped too.
  std::string_view take_until(std::string_view mark) {
    const std::string_view taken = take(rest_.find(mark));
    if (!accept(mark)) expected(mark);
    return taken;
  }

  Array read_array() {
    const Value count = parse_word(take_word());
    const auto* whole = std::get_if<std::int64_t>(&count);
    if (whole == nullptr || *whole < 0 || !accept("{")) expected("an array");
    accept("a:");
    return {.count = static_cast<std::uint64_t>(*whole), .bytes = take_until("}")};
  }

  Value read_value() {
    if (accept("*")) return read_array();
    if (!rest_.starts_with('"')) return parse_word(take_word());
    take(1);
    return take_until("\"");
  }

  void count_item() {
    if (++items_ > kMaxFbxItems)
      fail(fmt::format("there are too many values: the limit is {}", kMaxFbxItems));
  }

  Record read_record(int depth) {
    if (depth >= kMaxFileDepth) fail(fmt::format("records nest too deeply: the limit is {}", kMaxFileDepth));
    if (!at_name()) expected("a name and a colon");
    count_item();
    Record record{.line = line_};
    record.name = take_word();
    accept(":");
    if (rest_.empty()) expected("a value");

    while (!rest_.empty() && rest_.front() != '{' && rest_.front() != '}' && !at_name()) {
      if (accept(",")) continue;
      count_item();
      record.values.push_back(read_value());
    }
    if (accept("{")) {
      while (!accept("}")) record.children.push_back(read_record(depth + 1));
    }
    return record;
  }

  std::string_view rest_;
  int line_ = 1;
  std::size_t items_ = 0;
};

}  // namespace

Record parse_text(std::string_view text) {
  return TextParser(text).parse();
}

}  // namespace footfall::fbx
