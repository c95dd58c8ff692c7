#include "tools/load/plot.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace footfall::load {
namespace {

// In the picture's own units.
constexpr double kWidth = 520.0;
constexpr double kHeight = 220.0;
constexpr double kLeft = 52.0;
constexpr double kRight = kWidth - 20.0;
constexpr double kTop = 26.0;
constexpr double kBottom = kHeight - 24.0;

/// A longer run keeps the highest value of each stretch, so that its page stays small and still shows its
/// spikes.
constexpr std::size_t kMostPoints = 600;

/// From 0 to a round number, in round steps.
struct Axis {
  explicit Axis(double most) {
    const double rough = (most > 0.0 ? most : 1.0) / 5.0;
    const double decade = std::pow(10.0, std::floor(std::log10(rough)));
    for (const double factor : {10.0, 5.0, 2.0, 1.0}) {
      if (factor * decade >= rough) step = factor * decade;
    }
    steps = std::max(1, static_cast<int>(std::ceil(most / step)));
  }

  [[nodiscard]] double share(double value) const { return value / (step * steps); }

  double step = 1.0;
  int steps = 1;
};

struct Frame {
  Axis across;
  Axis up;

  [[nodiscard]] double x(double time) const { return kLeft + (kRight - kLeft) * across.share(time); }
  [[nodiscard]] double y(double value) const { return kBottom - (kBottom - kTop) * up.share(value); }
};

std::string grid(const Frame& frame) {
  std::string svg;
  for (int i = 0; i <= frame.up.steps; ++i) {
    const double value = i * frame.up.step;
    svg += fmt::format(
        R"(<path class="grid" d="M{} {:.1f}H{}"/><text x="{}" y="{:.1f}" text-anchor="end">{:g}</text>)",
        kLeft, frame.y(value), kRight, kLeft - 6.0, frame.y(value) + 4.0, value);
  }
  for (int i = 0; i <= frame.across.steps; ++i) {
    const double time = i * frame.across.step;
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{:g} s</text>)", frame.x(time),
                       kHeight - 6.0, time);
  }
  return svg;
}

std::string path(const Frame& frame, std::span<const double> times,
                 std::span<const std::optional<double>> values) {
  const std::size_t stride = times.size() / kMostPoints + 1;
  std::string steps;
  bool is_drawing = false;
  for (std::size_t first = 0; first < times.size(); first += stride) {
    const std::optional<double> value =
        std::ranges::max(values.subspan(first, std::min(stride, times.size() - first)));
    // A line of no length shows a point that stands alone.
    if (value)
      steps += fmt::format("{}{:.1f} {:.1f}{}", is_drawing ? 'L' : 'M', frame.x(times[first]),
                           frame.y(*value), is_drawing ? "" : "h0");
    is_drawing = value.has_value();
  }
  return steps;
}

}  // namespace

std::string plot(std::span<const double> times, std::span<const Series> lines, double shaded_until) {
  double most = 0.0;
  for (const Series& line : lines) {
    for (const std::optional<double>& value : line.values) most = std::max(most, value.value_or(0.0));
  }
  const double end = std::max(times.empty() ? 0.0 : times.back(), shaded_until);
  const Frame frame{Axis(end), Axis(most)};

  std::string svg = fmt::format(
      R"(<svg viewBox="0 0 {} {}" role="img"><rect class="shade" x="{}" y="{}" width="{:.1f}" height="{}"/>)",
      kWidth, kHeight, kLeft, kTop, frame.x(shaded_until) - kLeft, kBottom - kTop);
  svg += grid(frame);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    svg += fmt::format(R"(<g class="line{}"><path d="{}"/><text x="{}" y="14">{}</text></g>)", i,
                       path(frame, times, lines[i].values), kLeft + 70.0 * static_cast<double>(i),
                       lines[i].label);
  }
  return svg + "</svg>";
}

}  // namespace footfall::load
