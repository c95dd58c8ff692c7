#pragma once

#include <cmath>
#include <string>

#include "shared/asset/error.h"

namespace footfall {

/// What a format's reader throws. It sees only bytes, so `open_source` adds the file's name.
class Malformed : public Error {
 public:
  explicit Malformed(const std::string& message, int line = 0) : Error(message), line_(line) {}

  /// From 1; 0 in a binary file.
  [[nodiscard]] int line() const { return line_; }

 private:
  int line_;
};

/// Whether a length, angle or slope from a file is finite, and small enough that a product of two still is.
[[nodiscard]] inline bool is_plausible(double number) {
  return std::abs(number) <= 1e12;
}

}  // namespace footfall
