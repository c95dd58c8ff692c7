#pragma once

#include <string>
#include <string_view>

namespace footfall {

/// A position in a text file, for messages.
struct Place {
  std::string file;
  int line = 0;    ///< From 1; 0 when unknown.
  int column = 0;  ///< From 1; 0 when unknown.
};

/// "file:line:column", less what is unknown.
[[nodiscard]] std::string to_string(const Place& place);

/// Throws an Error that reads "file:line:column: message".
[[noreturn]] void fail_at(const Place& place, std::string_view message);

}  // namespace footfall
