#pragma once

#include <optional>

#include "tools/import/fbx/node.h"
#include "tools/import/fbx/record.h"

namespace footfall::fbx {

/// A file's axes, unit and clock.
struct Settings {
  double unit = 0.01;                   ///< Metres in one unit.
  bool left_handed = false;             ///< X is negated at every joint, before `turn`.
  glm::dquat turn{1.0, 0.0, 0.0, 0.0};  ///< Of the top joints, from the file's axes to ours.
  double frame_rate = 30.0;
  double ticks_per_second = 46'186'158'000.0;

  [[nodiscard]] double seconds(std::int64_t ticks) const {
    return static_cast<double>(ticks) / ticks_per_second;
  }
  [[nodiscard]] Transform to_our_space(Local local, bool is_top) const;
};

[[nodiscard]] Settings read_settings(const Record& root, std::optional<double> unit);

}  // namespace footfall::fbx
