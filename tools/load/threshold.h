#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "tools/load/figures.h"

namespace footfall::load {

/// What a figure must be for a run to pass.
struct Threshold {
  std::string figure;
  std::string relation;  ///< One of <, <=, ==, >= and >.
  double bound = 0.0;
  std::optional<std::size_t> group;  ///< Nothing for all the players together.
};

/// From text such as "server_tick_ms.p99 < 20". Throws Error.
[[nodiscard]] Threshold parse_threshold(std::string_view text);

struct Verdict {
  Threshold threshold;
  std::optional<double> value;  ///< Nothing if it was never measured, which fails.
  bool passed = false;
};

[[nodiscard]] Verdict judge(const Threshold& threshold, const Summary& summary);

}  // namespace footfall::load
