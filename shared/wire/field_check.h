#pragma once

#include <cmath>

#include "footfall/v1/play.pb.h"
#include "shared/wire/quantise.h"

namespace footfall {

/// Passes fields through, and remembers whether any was out of range.
class FieldCheck {
 public:
  [[nodiscard]] bool ok() const { return ok_; }
  void require(bool condition) { ok_ = ok_ && condition; }

  template <typename Real>
  Real bounded(Real value) {
    require(std::abs(value) <= static_cast<Real>(Grid::kLimit));  // False for NaN.
    return ok_ ? value : Real{0};
  }

  glm::dvec3 bounded(const v1::Vector3& vector) {
    return {bounded(vector.x()), bounded(vector.y()), bounded(vector.z())};
  }

  glm::quat bounded(const v1::Quaternion& parts) {
    return {bounded(parts.w()), bounded(parts.x()), bounded(parts.y()), bounded(parts.z())};
  }

  /// Of unit length, give or take rounding.
  glm::quat rotation(const v1::Quaternion& parts) {
    const glm::quat result = bounded(parts);
    require(std::abs(glm::dot(result, result) - 1.0f) < 0.01f);
    return result;
  }

  float share(float value) {
    require(value >= 0.0f && value <= 1.0f);
    return value;
  }

  template <typename Narrow = Index>
  Narrow index(std::uint32_t value, std::size_t count) {
    require(value < count);
    return static_cast<Narrow>(value);
  }

  Index optional_index(bool present, std::uint32_t value, std::size_t count) {
    return present ? index(value, count) : kNone;
  }

 private:
  bool ok_ = true;
};

}  // namespace footfall
