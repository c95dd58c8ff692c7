#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

namespace footfall {

/// What follows "Bearer" in an `authorization` header; empty if the scheme is another. RFC 9110 lets its name
/// be in either case, with one space or more after it.
[[nodiscard]] inline std::string_view bearer_of(std::string_view authorization) {
  constexpr std::string_view kScheme = "bearer ";
  const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  if (!std::ranges::equal(authorization.substr(0, kScheme.size()), kScheme, {}, lower)) return "";
  return authorization.substr(
      std::min(authorization.find_first_not_of(' ', kScheme.size()), authorization.size()));
}

}  // namespace footfall
