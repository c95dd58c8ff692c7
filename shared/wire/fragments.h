#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace footfall {

/// Serialised ServerMessages that each hold a Fragment of `message`, of at most kMaxFragmentBytes.
[[nodiscard]] std::vector<std::string> split_into_fragments(std::string_view message);

}  // namespace footfall
