#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace footfall {

/// The one of `known` that `name` is most likely a slip for, or is itself. Null if none is close.
[[nodiscard]] const std::string* closest_name(std::string_view name, std::span<const std::string> known);

/// "unknown KIND 'NAME'", then "did you mean" if one of `known` is close, and otherwise the choices.
[[nodiscard]] std::string unknown_name(std::string_view kind, std::string_view name,
                                       std::span<const std::string> known);

template <typename List>
[[nodiscard]] std::vector<std::string> names_of(const List& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

}  // namespace footfall
