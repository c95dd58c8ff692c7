#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

// Both encodings of FBX hold one tree of records. Its views point into the file's bytes.

namespace footfall::fbx {

/// Left encoded until it is asked for, so that meshes cost nothing.
struct Array {
  static constexpr char kText = 't';

  char type = kText;  ///< kText, or the binary element type: b, i, l, f or d.
  bool compressed = false;
  std::uint64_t count = 0;  ///< As the file claims.
  std::string_view bytes;
};

using Value = std::variant<std::int64_t, double, std::string_view, Array>;

/// Each accessor throws Malformed when the value is absent or of another kind.
struct Record {
  std::string_view name;
  std::vector<Value> values;
  std::vector<Record> children;
  int line = 0;  ///< 0 in a binary file.

  /// The first child with this name, or an empty record.
  [[nodiscard]] const Record& operator[](std::string_view child) const;
  [[nodiscard]] bool exists() const { return !name.empty(); }

  [[nodiscard]] std::int64_t integer(std::size_t index) const;
  [[nodiscard]] double number(std::size_t index) const;
  [[nodiscard]] std::string_view text(std::size_t index) const;

  /// The record's array, which may have `most` elements.
  [[nodiscard]] std::vector<std::int64_t> integers(std::size_t most) const;
  [[nodiscard]] std::vector<float> floats(std::size_t most) const;

  /// An array of 32-bit words, some of them floats. The text form prints their bits as integers.
  [[nodiscard]] std::vector<std::uint32_t> words(std::size_t most) const;

  /// Reports that the file is damaged here.
  [[noreturn]] void fail(std::string_view cause) const;
};

/// An integer or a real number if all of `word` is one, and otherwise the word.
[[nodiscard]] Value parse_word(std::string_view word);

/// Throws unless this is a version of FBX 7.
void check_version(std::int64_t version);

[[nodiscard]] bool is_binary(std::string_view bytes);

/// Each returns a nameless record that holds the top-level ones.
[[nodiscard]] Record parse_binary(std::string_view bytes);
[[nodiscard]] Record parse_text(std::string_view text);

}  // namespace footfall::fbx
