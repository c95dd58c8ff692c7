#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "tools/import/source/place.h"

namespace footfall::rules {

/// A name as written, and where in the text it starts.
struct Name {
  std::string text;
  std::size_t offset = 0;
};

/// Reads the tokens of one key or value. The parser asks for each by kind, because a name in brackets
/// follows other rules than the rest. Every call skips white space first.
class Scanner {
 public:
  /// `text` outlives this, and starts at `place`.
  Scanner(std::string_view text, Place place);

  /// Of the next token.
  [[nodiscard]] std::size_t offset();

  [[nodiscard]] std::string_view text_from(std::size_t offset) const { return text_.substr(offset); }

  [[nodiscard]] bool sees(std::string_view symbol);
  bool accept(std::string_view symbol);
  void expect(std::string_view symbol);
  void expect_end();

  [[nodiscard]] std::optional<Name> identifier();

  /// With no sign.
  [[nodiscard]] std::optional<double> number();

  /// The argument of `state(` and its like: quoted, or else all up to a comma or a bracket.
  [[nodiscard]] Name bracketed_name();

  [[noreturn]] void fail(std::size_t offset, std::string_view message) const;

  /// Says what was found in place of `wanted`, and the mend where the slip is a common one.
  [[noreturn]] void fail_expecting(std::string_view wanted);

 private:
  std::string_view text_;
  Place place_;
  std::size_t at_ = 0;
};

[[nodiscard]] bool is_identifier(std::string_view text);

/// The bool that a word spells in YAML, such as `true`, `False` or `off`.
[[nodiscard]] std::optional<bool> spelled_bool(std::string_view word);

}  // namespace footfall::rules
