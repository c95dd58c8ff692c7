#include "shared/math/elementary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace footfall {
namespace {

/// Taylor coefficients sign^i / (first + i * stride)!.
template <std::size_t Terms>
constexpr std::array<double, Terms> factorial_series(int first, int stride, double sign) {
  std::array<double, Terms> series{};
  double term = 1.0;
  int order = 0;
  for (std::size_t i = 0; i < Terms; ++i) {
    while (order < first + static_cast<int>(i) * stride) term /= ++order;
    series[i] = term;
    term *= sign;
  }
  return series;
}

constexpr auto kSine = factorial_series<8>(1, 2, -1.0);
constexpr auto kCosine = factorial_series<8>(0, 2, -1.0);
constexpr auto kExponential = factorial_series<13>(0, 1, 1.0);
constexpr std::array kArcTangent{1.0,      -1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9, -1.0 / 11,
                                 1.0 / 13, -1.0 / 15, 1.0 / 17, -1.0 / 19, 1.0 / 21};

template <std::size_t Terms>
double polynomial(const std::array<double, Terms>& coefficients, double x) {
  double sum = coefficients.back();
  for (std::size_t i = Terms - 1; i-- > 0;) sum = sum * x + coefficients[i];
  return sum;
}

/// The angle of (x, y) for 0 <= y <= x and x > 0.
double first_octant_angle(double y, double x) {
  // Turning back by 30 degrees leaves at most 15, where the series converges quickly.
  constexpr double kSqrt3 = std::numbers::sqrt3;
  const bool turn_back = y > x * (2.0 - kSqrt3);
  const double tangent = turn_back ? (y * kSqrt3 - x) / (x * kSqrt3 + y) : y / x;
  return (turn_back ? kPi / 6.0 : 0.0) + tangent * polynomial(kArcTangent, tangent * tangent);
}

}  // namespace

SinCos sin_cos(double radians) {
  const double wrapped = wrap_angle(radians);
  const int quarter_turns = static_cast<int>(wrapped * (2.0 / kPi) + 2.5) - 2;
  const double rest = wrapped - quarter_turns * (kPi / 2.0);
  const double sine = rest * polynomial(kSine, rest * rest);
  const double cosine = polynomial(kCosine, rest * rest);
  switch (quarter_turns) {
    case 0: return {sine, cosine};
    case 1: return {cosine, -sine};
    case -1: return {-cosine, sine};
    default: return {-sine, -cosine};
  }
}

double arc_tangent(double y, double x) {
  const double rise = std::abs(y);
  const double run = std::abs(x);
  if (rise == 0.0 && run == 0.0) return 0.0;
  double angle = rise <= run ? first_octant_angle(rise, run) : kPi / 2.0 - first_octant_angle(run, rise);
  if (x < 0.0) angle = kPi - angle;
  return y < 0.0 ? -angle : angle;
}

double arc_cosine(double cosine) {
  const double x = std::clamp(cosine, -1.0, 1.0);
  return arc_tangent(std::sqrt((1.0 - x) * (1.0 + x)), x);
}

double exponential(double x) {
  constexpr double kLargestExponent = 700.0;
  if (x < -kLargestExponent) return 0.0;
  const double bounded = std::min(x, kLargestExponent);
  const double doublings = std::floor(bounded * std::numbers::log2e + 0.5);
  const double rest = bounded - doublings * std::numbers::ln2;
  return std::ldexp(polynomial(kExponential, rest), static_cast<int>(doublings));
}

double wrap_angle(double radians) {
  if (radians > -kPi && radians <= kPi) return radians;
  const double wrapped = std::remainder(radians, kTwoPi);  // Exact, by IEEE 754.
  return wrapped <= -kPi ? kPi : wrapped;
}

}  // namespace footfall
