#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace footfall {

/// Valid UTF-8 with no control characters. Other bytes are read as Latin-1, which old exporters write.
[[nodiscard]] std::string printable(std::string_view bytes);

/// A piece of a file for a message: printable, cut short, and in quotes.
[[nodiscard]] std::string excerpt(std::string_view bytes);

/// Makes names printable and distinct. An empty one becomes `stem` and its position ("node_3"); a repeated
/// one gains a count ("Arm_2").
[[nodiscard]] std::vector<std::string> unique_names(std::vector<std::string> names, std::string_view stem);

void append_utf8(char32_t code, std::string& text);

/// "a, b, c", or the first few "and 12 more".
[[nodiscard]] std::string listed_briefly(const std::vector<std::string>& names);

[[nodiscard]] std::string lower_case(std::string_view ascii);

}  // namespace footfall
