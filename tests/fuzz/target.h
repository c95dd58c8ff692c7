#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace footfall::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  std::string_view name;

  /// Gives whether the product took the input. It may refuse one only by an Error or a status, which this
  /// catches. Anything else that is thrown is a finding, as is whatever a sanitiser sees.
  bool (*run)(std::string_view input);

  /// Inputs that the product takes, made by our own code.
  Inputs (*seeds)();
};

extern const Target kFbx, kBvh, kUnity, kCharacter, kBundle, kRecording, kClientMessage, kSnapshot;

[[nodiscard]] std::span<const Target* const> all_targets();

inline void require(bool promise, const char* what) {
  if (!promise) throw std::logic_error(what);
}

// Several messages as one input. A mark parts them, since a mutation would spoil their lengths.
[[nodiscard]] std::string joined(const Inputs& messages);
[[nodiscard]] Inputs split(std::string_view input);

}  // namespace footfall::fuzz
