#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shared/math/transform.h"

namespace footfall::gltf {

enum class Interpolation : std::uint8_t { kStep, kLinear, kCubic };

/// The keys of one animated property.
struct Sampler {
  std::vector<double> times;  ///< Seconds; one or more, never falling.
  std::vector<float> values;  ///< `width` for each key. A cubic key has a tangent before and after them.
  std::size_t width = 1;
  Interpolation interpolation = Interpolation::kLinear;

  /// Writes `width` numbers.
  void evaluate(double seconds, std::span<float> out) const;
  [[nodiscard]] glm::vec3 vector_at(double seconds) const;
  [[nodiscard]] glm::quat rotation_at(double seconds) const;

  /// The value of a key, without its tangents.
  [[nodiscard]] std::span<const float> key_value(std::size_t key) const;
};

/// A frame rate whose frames fall on all of these times, the usual rates first.
[[nodiscard]] std::optional<double> exact_frame_rate(std::span<const double> times);

/// For rising times that lie on no frames: a rate that follows their spacing.
[[nodiscard]] double approximate_frame_rate(std::span<const double> times);

/// The time of the nearest frame, if `seconds` is that but for rounding.
[[nodiscard]] std::optional<double> frame_time(double seconds, double frame_rate);

}  // namespace footfall::gltf
