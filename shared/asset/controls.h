#pragma once

#include <string>
#include <vector>

namespace footfall {

/// A character's rules, compiled.
struct Controls {
  std::vector<std::string> buttons;  ///< Button i is bit i of an input's `buttons`.

  bool operator==(const Controls&) const = default;
};

}  // namespace footfall
