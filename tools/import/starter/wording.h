#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

// Reading the names that authors give, and writing them into a character file.

namespace footfall::starter {

/// Whether one of the words of `name` starts with a stem. "isGrounded" has "ground". A stem of one letter
/// must be the whole word.
[[nodiscard]] bool mentions(std::string_view name, std::initializer_list<std::string_view> stems);

/// Its words in lower case, joined by underscores, less an opening "is" or "on". Empty if that is no
/// identifier.
[[nodiscard]] std::string button_name(std::string_view name);

/// A YAML scalar that reads back as this text.
[[nodiscard]] std::string yaml_text(std::string_view text);

/// How a rule names the parameter. Empty if it cannot.
[[nodiscard]] std::string rule_name(std::string_view parameter);

}  // namespace footfall::starter
