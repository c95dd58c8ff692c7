#include "tools/import/gltf/sampler.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace footfall::gltf {
namespace {

constexpr double kTimeSlack = 1e-6;  ///< Seconds. A sample that rounding puts just before a step is on it.
constexpr int kSlowestRate = 24;     ///< Hz. A multiple of any slower rate lands on its keys too.
constexpr int kFastestRate = 240;

struct Segment {
  std::size_t key = 0;
  double fraction = 0.0;  ///< Towards the next key; 0 when the key holds.
};

Segment locate(const Sampler& sampler, double seconds) {
  const std::vector<double>& times = sampler.times;
  const auto next = std::ranges::upper_bound(times, seconds + kTimeSlack);
  if (next == times.begin()) return {};
  const auto key = static_cast<std::size_t>(next - times.begin()) - 1;
  if (next == times.end() || sampler.interpolation == Interpolation::kStep) return {key};
  return {key, std::max(0.0, (seconds - times[key]) / (*next - times[key]))};
}

glm::quat unit_rotation(std::span<const float> xyzw) {
  return glm::quat(glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2])));
}

}  // namespace

std::span<const float> Sampler::key_value(std::size_t key) const {
  return std::span(values).subspan((interpolation == Interpolation::kCubic ? 3 * key + 1 : key) * width,
                                   width);
}

void Sampler::evaluate(double seconds, std::span<float> out) const {
  const auto [key, along] = locate(*this, seconds);
  const std::span<const float> from = key_value(key);
  const std::span<const float> to = along > 0.0 ? key_value(key + 1) : from;
  const bool cubic = along > 0.0 && interpolation == Interpolation::kCubic;
  for (std::size_t i = 0; i < width; ++i) {
    double value =
        std::lerp(double{from[i]}, double{to[i]}, cubic ? along * along * (3.0 - 2.0 * along) : along);
    if (cubic) {
      const double leaving = values[(3 * key + 2) * width + i];
      const double arriving = values[(3 * key + 3) * width + i];
      value += (times[key + 1] - times[key]) * along * (1.0 - along) *
               ((1.0 - along) * leaving - along * arriving);
    }
    out[i] = static_cast<float>(value);
  }
}

glm::vec3 Sampler::vector_at(double seconds) const {
  std::array<float, 3> xyz{};
  evaluate(seconds, xyz);
  return {xyz[0], xyz[1], xyz[2]};
}

glm::quat Sampler::rotation_at(double seconds) const {
  if (interpolation == Interpolation::kCubic) {
    std::array<float, 4> xyzw{};
    evaluate(seconds, xyzw);
    if (xyzw != std::array<float, 4>{}) return unit_rotation(xyzw);  // Zero lies midway between q and -q.
  }
  const auto [key, along] = locate(*this, seconds);
  const glm::quat from = unit_rotation(key_value(key));
  if (along == 0.0) return from;
  return glm::normalize(glm::slerp(from, unit_rotation(key_value(key + 1)), static_cast<float>(along)));
}

std::optional<double> frame_time(double seconds, double frame_rate) {
  // Times are floats, and some exporters round them to four decimals first.
  const double slack = 6e-5 + 2e-7 * std::abs(seconds);
  const double nearest = std::round(seconds * frame_rate) / frame_rate;
  return std::abs(nearest - seconds) <= slack ? std::optional(nearest) : std::nullopt;
}

std::optional<double> exact_frame_rate(std::span<const double> times) {
  const auto fits = [&](double rate) {
    return std::ranges::all_of(times, [&](double time) { return frame_time(time, rate).has_value(); });
  };
  constexpr double kNtsc = 1000.0 / 1001.0;
  for (const double rate : {30.0, 24.0, 25.0, 60.0, 48.0, 50.0, 120.0, 30 * kNtsc, 24 * kNtsc, 60 * kNtsc}) {
    if (fits(rate)) return rate;
  }
  for (int rate = kSlowestRate; rate <= kFastestRate; ++rate) {
    if (fits(rate)) return rate;
  }
  return std::nullopt;
}

double approximate_frame_rate(std::span<const double> times) {
  if (times.size() < 2) return 30.0;
  const double mean = static_cast<double>(times.size() - 1) / (times.back() - times.front());
  const auto on_step = [&](double time) { return frame_time(time - times.front(), mean).has_value(); };
  if (mean <= kFastestRate && std::ranges::all_of(times, on_step))
    return mean * std::ceil(kSlowestRate / mean - 1e-3);
  return std::clamp(std::round(mean), 60.0, double{kFastestRate});
}

}  // namespace footfall::gltf
