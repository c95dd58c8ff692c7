#include "shared/asset/curve.h"

#include <algorithm>
#include <cmath>

namespace footfall {
namespace {

constexpr float kHermiteWeight = 1.0f / 3.0f;

double bezier(double p0, double p1, double p2, double p3, double t) {
  const double s = 1.0 - t;
  return s * s * (s * p0 + 3.0 * t * p1) + t * t * (3.0 * s * p2 + t * p3);
}

/// Where the Bezier curve over (0, x1, x2, 1) reaches `x`. It never falls, but may stand still, which
/// bisection takes in its stride and Newton's method does not.
double bezier_parameter(double x1, double x2, double x) {
  constexpr int kBits = 32;
  double low = 0.0;
  double step = 0.5;
  for (int bit = 0; bit < kBits; ++bit, step *= 0.5) {
    if (bezier(0.0, x1, x2, 1.0, low + step) <= x) low += step;
  }
  return low;
}

double between(const CurveKey& from, const CurveKey& to, double phase) {
  if (std::isinf(from.out_slope) || std::isinf(to.in_slope)) return from.value;
  const double span = static_cast<double>(to.phase) - from.phase;
  double t = (phase - from.phase) / span;
  double out_handle = 1.0 / 3.0;
  double in_handle = 1.0 / 3.0;
  if (from.out_weight != kHermiteWeight || to.in_weight != kHermiteWeight) {
    out_handle = std::clamp<double>(from.out_weight, 0.0, 1.0);
    in_handle = std::clamp<double>(to.in_weight, 0.0, 1.0);
    t = bezier_parameter(out_handle, 1.0 - in_handle, t);
  }
  // Relative to the first key, so that a flat segment is exact.
  const double rise = static_cast<double>(to.value) - from.value;
  return from.value +
         bezier(0.0, out_handle * span * from.out_slope, rise - in_handle * span * to.in_slope, rise, t);
}

}  // namespace

double evaluate_curve(std::span<const CurveKey> keys, double phase) {
  const auto next =
      std::ranges::upper_bound(keys, phase, {}, [](const CurveKey& key) -> double { return key.phase; });
  if (next == keys.begin()) return keys.front().value;
  if (next == keys.end()) return keys.back().value;
  return between(*(next - 1), *next, phase);
}

}  // namespace footfall
