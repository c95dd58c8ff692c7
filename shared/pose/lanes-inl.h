// Vectors and quaternions with a different value in each lane. Every operation is rounded exactly and no lane
// sees another, so the bits cannot depend on the width of a vector or on the instruction set.

// Highway includes this once for each instruction set.
#if defined(FOOTFALL_POSE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTFALL_POSE_LANES_INL_H
#undef FOOTFALL_POSE_LANES_INL_H
#else
#define FOOTFALL_POSE_LANES_INL_H
#endif

#include <cstddef>

#include <hwy/highway.h>

#include "shared/math/transform.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::posing::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// `D` is a Highway tag, which says how many lanes there are.
template <typename D>
struct Vec3 {
  using Floats = hn::Vec<D>;
  static constexpr std::size_t kComponents = 3;

  Floats x, y, z;

  static HWY_INLINE Vec3 splat(const glm::vec3& value) {
    return {hn::Set(D(), value.x), hn::Set(D(), value.y), hn::Set(D(), value.z)};
  }

  static HWY_INLINE Vec3 zero() { return {hn::Zero(D()), hn::Zero(D()), hn::Zero(D())}; }

  /// What an additive layer adds to change nothing.
  static HWY_INLINE Vec3 identity() { return zero(); }

  /// `stride` is the number of floats from one component to the next.
  static HWY_INLINE Vec3 load(const float* from, std::size_t stride) {
    return {hn::Load(D(), from), hn::Load(D(), from + stride), hn::Load(D(), from + 2 * stride)};
  }

  HWY_INLINE void store(float* to, std::size_t stride) const {
    hn::Store(x, D(), to);
    hn::Store(y, D(), to + stride);
    hn::Store(z, D(), to + 2 * stride);
  }

  HWY_INLINE Vec3 operator+(const Vec3& other) const { return {x + other.x, y + other.y, z + other.z}; }
  HWY_INLINE Vec3 operator-(const Vec3& other) const { return {x - other.x, y - other.y, z - other.z}; }
  HWY_INLINE Vec3 operator*(Floats factor) const { return {x * factor, y * factor, z * factor}; }
};

template <typename D>
struct Quat {
  using Floats = hn::Vec<D>;
  static constexpr std::size_t kComponents = 4;

  Vec3<D> xyz;
  Floats w;

  static HWY_INLINE Quat splat(const glm::quat& value) {
    return {Vec3<D>::splat({value.x, value.y, value.z}), hn::Set(D(), value.w)};
  }

  static HWY_INLINE Quat zero() { return {Vec3<D>::zero(), hn::Zero(D())}; }
  static HWY_INLINE Quat identity() { return {Vec3<D>::zero(), hn::Set(D(), 1.0f)}; }

  static HWY_INLINE Quat load(const float* from, std::size_t stride) {
    return {Vec3<D>::load(from, stride), hn::Load(D(), from + 3 * stride)};
  }

  HWY_INLINE void store(float* to, std::size_t stride) const {
    xyz.store(to, stride);
    hn::Store(w, D(), to + 3 * stride);
  }

  HWY_INLINE Quat operator+(const Quat& other) const { return {xyz + other.xyz, w + other.w}; }
  HWY_INLINE Quat operator-(const Quat& other) const { return {xyz - other.xyz, w - other.w}; }
  HWY_INLINE Quat operator*(Floats factor) const { return {xyz * factor, w * factor}; }
};

template <typename D>
HWY_INLINE hn::Vec<D> dot(const Vec3<D>& a, const Vec3<D>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <typename D>
HWY_INLINE hn::Vec<D> dot(const Quat<D>& a, const Quat<D>& b) {
  return (a.xyz.x * b.xyz.x + a.xyz.y * b.xyz.y) + (a.xyz.z * b.xyz.z + a.w * b.w);
}

template <typename D>
HWY_INLINE Vec3<D> cross(const Vec3<D>& a, const Vec3<D>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// `b`, and then `a`.
template <typename D>
HWY_INLINE Quat<D> product(const Quat<D>& a, const Quat<D>& b) {
  return {(b.xyz * a.w + a.xyz * b.w) + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz)};
}

template <typename D>
HWY_INLINE Quat<D> conjugate(const Quat<D>& rotation) {
  return {Vec3<D>::zero() - rotation.xyz, rotation.w};
}

template <typename D>
HWY_INLINE Vec3<D> rotate(const Quat<D>& rotation, const Vec3<D>& vector) {
  const Vec3<D> half = cross(rotation.xyz, vector);
  const Vec3<D> twice = half + half;
  return (vector + twice * rotation.w) + cross(rotation.xyz, twice);
}

template <typename D>
HWY_INLINE Vec3<D> select(hn::Mask<D> mask, const Vec3<D>& yes, const Vec3<D>& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
          hn::IfThenElse(mask, yes.z, no.z)};
}

template <typename D>
HWY_INLINE Quat<D> select(hn::Mask<D> mask, const Quat<D>& yes, const Quat<D>& no) {
  return {select(mask, yes.xyz, no.xyz), hn::IfThenElse(mask, yes.w, no.w)};
}

}  // namespace footfall::posing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
