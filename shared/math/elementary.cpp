#include "shared/math/elementary.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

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

constexpr int kMantissaBits = 52;

/// `Exponent` is a power of two.
template <std::size_t Exponent>
[[gnu::always_inline]] inline double power(double x) {
  if constexpr (Exponent == 1) {
    return x;
  } else {
    return power<Exponent / 2>(x * x);
  }
}

/// Estrin's scheme: the two halves do not wait for each other, as each term of Horner's waits for the last.
template <std::size_t First, std::size_t Count, std::size_t Terms>
[[gnu::always_inline]] inline double terms(const std::array<double, Terms>& coefficients, double x) {
  if constexpr (Count == 1) {
    return coefficients[First];
  } else {
    constexpr std::size_t kHalf = std::bit_floor(Count - 1);
    return terms<First, kHalf>(coefficients, x) +
           terms<First + kHalf, Count - kHalf>(coefficients, x) * power<kHalf>(x);
  }
}

template <std::size_t Terms>
[[gnu::always_inline]] inline double polynomial(const std::array<double, Terms>& coefficients, double x) {
  return terms<0, Terms>(coefficients, x);
}

/// Adding this rounds to a whole number, which the low bits of the sum then hold.
constexpr double kRounder = 0x1.8p52;

/// The angle of (x, y) for 0 <= y <= x and x > 0.
double first_octant_angle(double y, double x) {
  // Turning back by 30 degrees leaves at most 15, where the series converges quickly.
  static constexpr std::array kAngle{0.0, kPi / 6.0};
  static constexpr std::array kTangent{0.0, std::numbers::inv_sqrt3};
  const std::size_t turn = y > x * (2.0 - std::numbers::sqrt3) ? 1 : 0;
  const double tangent = (y - x * kTangent[turn]) / (x + y * kTangent[turn]);
  return kAngle[turn] + tangent * polynomial(kArcTangent, tangent * tangent);
}

}  // namespace

// Quadrants are looked up and not branched on: a crowd faces every way, and no branch could be predicted.

SinCos sin_cos(double radians) {
  const double wrapped = wrap_angle(radians);
  const double rounded = wrapped * (2.0 / kPi) + kRounder;
  const double rest = wrapped - (rounded - kRounder) * (kPi / 2.0);
  const double sine = rest * polynomial(kSine, rest * rest);
  const double cosine = polynomial(kCosine, rest * rest);
  const std::array by_quarter_turn{sine, cosine, -sine, -cosine, sine};
  const std::size_t quarter_turns = std::bit_cast<std::uint64_t>(rounded) % 4;
  return {by_quarter_turn[quarter_turns], by_quarter_turn[quarter_turns + 1]};
}

double arc_tangent(double y, double x) {
  const double rise = std::abs(y);
  const double run = std::abs(x);
  const double longer = std::max(rise, run);
  if (longer == 0.0) return 0.0;
  static constexpr std::array kStart{0.0, kPi / 2.0, kPi, kPi / 2.0};
  static constexpr std::array kSense{1.0, -1.0, -1.0, 1.0};
  const std::size_t octant = std::size_t{rise > run} + 2 * std::size_t{x < 0.0};
  const double angle = kStart[octant] + kSense[octant] * first_octant_angle(std::min(rise, run), longer);
  return std::copysign(angle, y + 0.0);  // Adding 0 makes a negative zero positive.
}

double arc_cosine(double cosine) {
  const double x = std::clamp(cosine, -1.0, 1.0);
  return arc_tangent(std::sqrt((1.0 - x) * (1.0 + x)), x);
}

double exponential(double x) {
  constexpr double kLargestExponent = 700.0;
  if (x < -kLargestExponent) return 0.0;
  const double bounded = std::min(x, kLargestExponent);
  const double rounded = bounded * std::numbers::log2e + kRounder;
  const double rest = bounded - (rounded - kRounder) * std::numbers::ln2;
  const std::uint64_t doublings = std::bit_cast<std::uint64_t>(rounded) << kMantissaBits;
  return polynomial(kExponential, rest) *
         std::bit_cast<double>(std::bit_cast<std::uint64_t>(1.0) + doublings);
}

double without_whole_turns(double angle, double half_turn) {
  const double turn = 2.0 * half_turn;
  const double size = std::abs(angle);
  // Both ways are exact, by IEEE 754. The first is far quicker, and serves any sum of two wrapped angles.
  const double wrapped =
      size > half_turn && size <= turn ? angle - std::copysign(turn, angle) : std::remainder(angle, turn);
  return wrapped <= -half_turn ? half_turn : wrapped;
}

}  // namespace footfall
