#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <glm/vec3.hpp>

#include "shared/asset/index.h"
#include "shared/asset/suggest.h"
#include "tools/import/source/place.h"

namespace footfall::yaml {

using Keys = std::initializer_list<std::string_view>;

/// The largest number that a file may give: any product of a few still fits a float.
inline constexpr double kLargest = 1e9;

/// A YAML value that knows where it was written. Each accessor throws an Error at that place if the value is
/// not what it wants. Copies share their children.
struct Value {
  enum class Kind : std::uint8_t { kNull, kScalar, kList, kMap };

  Kind kind = Kind::kNull;
  std::string scalar;
  Place place;
  std::string key;  ///< In its mapping; empty in a list.
  Place key_place;
  std::shared_ptr<const std::vector<Value>> children;

  [[nodiscard]] bool is_null() const { return kind == Kind::kNull; }
  [[nodiscard]] bool is_scalar() const { return kind == Kind::kScalar; }
  [[nodiscard]] bool is_list() const { return kind == Kind::kList; }
  [[nodiscard]] bool is_map() const { return kind == Kind::kMap; }
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_flag() const;

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] double number(double least = -kLargest, double most = kLargest) const;
  [[nodiscard]] float real(double least = -kLargest, double most = kLargest) const;
  [[nodiscard]] double positive() const;
  [[nodiscard]] std::int32_t integer() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] glm::vec3 vector() const;

  /// Null counts as empty, for these two.
  [[nodiscard]] std::span<const Value> items() const;
  [[nodiscard]] std::span<const Value> entries() const;

  /// Exactly `count` items. `form` shows what is wanted, as in "[x, y]".
  [[nodiscard]] std::span<const Value> tuple(std::size_t count, std::string_view form) const;

  /// A list's items, or else this alone.
  [[nodiscard]] std::span<const Value> one_or_more() const;

  /// Checks that this is a mapping, with no keys but these.
  void allow(Keys keys, Keys more_keys = {}) const;

  /// Fails at the first of these keys that is present: "'key' " and then `reason`.
  void forbid(Keys keys, std::string_view reason) const;

  /// Null if the key is absent, or this is no mapping.
  [[nodiscard]] const Value* find(std::string_view name) const;
  [[nodiscard]] const Value& need(std::string_view name) const;

  /// The items or entries under a key; none if it is absent.
  [[nodiscard]] std::span<const Value> items(std::string_view name) const;
  [[nodiscard]] std::span<const Value> entries(std::string_view name) const;

  /// Each leaves `value` alone if the key is absent.
  void get(std::string_view name, bool& value) const;
  void get(std::string_view name, float& value) const;
  void get(std::string_view name, double& value) const;
  void get(std::string_view name, std::string& value) const;
  void get(std::string_view name, glm::vec3& value) const;

  /// The value that this word stands for.
  template <typename Choice>
  [[nodiscard]] Choice choice(std::string_view what,
                              std::initializer_list<std::pair<std::string_view, Choice>> choices) const {
    std::vector<std::string> words;
    for (const auto& [word, value] : choices) {
      if (word == text()) return value;
      words.emplace_back(word);
    }
    fail(unknown_name(what, scalar, words));
  }

  /// The index of the item that this names.
  template <typename List>
  [[nodiscard]] Index index_in(const List& list, std::string_view what) const {
    const Index index = index_by_name(list, text());
    if (index == kNone) fail(unknown_name(what, scalar, names_of(list)));
    return index;
  }

  /// The key as a value, for a mapping whose keys are names.
  [[nodiscard]] Value key_node() const { return {.kind = Kind::kScalar, .scalar = key, .place = key_place}; }

  [[noreturn]] void fail(std::string_view message) const { fail_at(place, message); }
  [[noreturn]] void fail_expecting(std::string_view wanted) const;
};

/// A finite decimal number, and nothing else.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Parses one document, with aliases and merges resolved. `file` is for messages. Throws Error.
[[nodiscard]] Value parse(std::string_view saved, const std::string& file);

}  // namespace footfall::yaml
