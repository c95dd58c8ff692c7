#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "tools/import/source/place.h"
#include "tools/import/unity/text/tree.h"

namespace footfall::unity {

/// One object's pointer to another.
struct Reference {
  std::int64_t file_id = 0;
  std::string guid;  ///< Lower case. Empty for an object in the same file.

  [[nodiscard]] bool is_null() const { return file_id == 0; }

  auto operator<=>(const Reference&) const = default;
};

/// A view of a scalar, list or map in a `File`, which must outlive it.
///
/// Fields come and go between Unity's versions, so one that is absent is no error: it has no members, and
/// reads as the fallback, as an empty one does. Text of the wrong type throws an Error that gives its place.
class Node {
 public:
  /// Walks a list's items or a map's fields, in file order. A key may repeat.
  class Iterator {
   public:
    Iterator(const Tree* tree, std::uint32_t cell) : tree_(tree), cell_(cell) {}

    Node operator*() const { return {tree_, cell_}; }
    Iterator& operator++() {
      cell_ = tree_->cells[cell_].end;
      return *this;
    }
    bool operator==(const Iterator&) const = default;

   private:
    const Tree* tree_;
    std::uint32_t cell_;
  };

  Node() = default;
  Node(const Tree* tree, std::uint32_t cell) : tree_(tree), cell_(cell) {}

  [[nodiscard]] bool exists() const { return tree_ != nullptr; }

  /// The first field with this key.
  [[nodiscard]] Node operator[](std::string_view key) const;

  /// The member at this position, from 0.
  [[nodiscard]] Node item(std::int64_t position) const;

  [[nodiscard]] Iterator begin() const { return {tree_, exists() ? cell_ + 1 : 0}; }
  [[nodiscard]] Iterator end() const { return {tree_, exists() ? tree_->cells[cell_].end : 0}; }
  [[nodiscard]] bool empty() const { return begin() == end(); }
  [[nodiscard]] std::size_t size() const;

  /// Its own key, if it is a field of a map.
  [[nodiscard]] std::string_view key() const;

  /// A scalar's bytes. Empty for anything else.
  [[nodiscard]] std::string_view text() const;

  /// The text as valid UTF-8 with no control characters.
  [[nodiscard]] std::string name() const;

  /// May be infinite or NaN, as slopes are.
  [[nodiscard]] double number(double fallback = 0.0) const;

  /// A number that passes `is_plausible`.
  [[nodiscard]] double finite(double fallback = 0.0) const;

  [[nodiscard]] std::int64_t integer(std::int64_t fallback = 0) const;
  [[nodiscard]] bool flag(bool fallback = false) const;
  [[nodiscard]] Reference reference() const;

  /// Empty if the node is absent.
  [[nodiscard]] Place place() const;

 private:
  [[noreturn]] void fail(std::string_view expected) const;

  const Tree* tree_ = nullptr;
  std::uint32_t cell_ = 0;
};

}  // namespace footfall::unity
