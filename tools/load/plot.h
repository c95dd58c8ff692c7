#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace footfall::load {

/// One line of a plot.
struct Series {
  std::string_view label;                     ///< Goes into the page as it is.
  std::vector<std::optional<double>> values;  ///< One for each time, and none below 0. Nothing is a gap.
};

/// An SVG element, for a page that styles its classes. `times` are seconds, and rise. Those up to
/// `shaded_until` are set apart.
[[nodiscard]] std::string plot(std::span<const double> times, std::span<const Series> lines,
                               double shaded_until);

}  // namespace footfall::load
