#pragma once

#include <algorithm>
#include <string_view>

#include <strings.h>

namespace footfall {

/// What follows "Bearer" in an `authorization` header; empty if the scheme is another. RFC 9110 lets its name
/// be in either case, with one space or more after it.
[[nodiscard]] inline std::string_view bearer_of(std::string_view authorization) {
  constexpr std::string_view kScheme = "Bearer ";
  if (authorization.size() < kScheme.size() ||
      strncasecmp(authorization.data(), kScheme.data(), kScheme.size()) != 0) {
    return "";
  }
  return authorization.substr(
      std::min(authorization.find_first_not_of(' ', kScheme.size()), authorization.size()));
}

}  // namespace footfall
