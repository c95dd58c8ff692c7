#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace footfall::unity {

/// A parsed file: its text, and every value in it as one flat list. Read it through `Node`.
struct Tree {
  /// A stretch of `text`.
  struct Span {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
  };

  /// A scalar, or a map or list whose members follow it.
  struct Cell {
    Span key;               ///< Empty in a list.
    Span scalar;            ///< Empty for a map or a list.
    std::uint32_t end = 0;  ///< The cell after this one and all that it holds.
    std::uint32_t line = 0;
  };

  struct Document {
    std::int64_t file_id = 0;
    int class_id = 0;
    std::uint32_t cell = 0;
  };

  std::string file;  ///< For messages.
  std::string text;  ///< Scalars are unescaped and unfolded where they stood.
  std::vector<Cell> cells;
  std::vector<Document> documents;
};

}  // namespace footfall::unity
