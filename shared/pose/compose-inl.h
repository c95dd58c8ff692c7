// Takes local poses to model space, with entities in the lanes. Memory here is in *rows*: one float for each
// entity. With one lane a row is a float, so the input is a local pose and the output an array of JointPose.

// Highway includes this once for each instruction set.
#if defined(FOOTFALL_POSE_COMPOSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTFALL_POSE_COMPOSE_INL_H
#undef FOOTFALL_POSE_COMPOSE_INL_H
#else
#define FOOTFALL_POSE_COMPOSE_INL_H
#endif

#include "shared/pose/kernel.h"
#include "shared/pose/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::posing::HWY_NAMESPACE {

/// A stretched joint's axes in model space, which may be of any length and need not be square.
template <typename D>
struct Basis {
  static constexpr std::size_t kRow = hn::MaxLanes(D());
  static constexpr std::size_t kFloats = kBasisRows * kRow;

  Vec3<D> x, y, z;

  static HWY_INLINE Basis load(const float* from) {
    return {Vec3<D>::load(from, kRow), Vec3<D>::load(from + 3 * kRow, kRow),
            Vec3<D>::load(from + 6 * kRow, kRow)};
  }

  HWY_INLINE void store(float* to) const {
    x.store(to, kRow);
    y.store(to + 3 * kRow, kRow);
    z.store(to + 6 * kRow, kRow);
  }

  HWY_INLINE Vec3<D> operator*(const Vec3<D>& vector) const {
    return x * vector.x + y * vector.y + z * vector.z;
  }
};

template <typename D>
HWY_INLINE Basis<D> scaled_axes(const Quat<D>& rotation, const Vec3<D>& scale) {
  return {rotate(rotation, Vec3<D>::splat({1.0f, 0.0f, 0.0f})) * scale.x,
          rotate(rotation, Vec3<D>::splat({0.0f, 1.0f, 0.0f})) * scale.y,
          rotate(rotation, Vec3<D>::splat({0.0f, 0.0f, 1.0f})) * scale.z};
}

/// Scale multiplies down a hierarchy, so that overshooting weights could otherwise reach infinity.
template <typename D>
HWY_INLINE Vec3<D> bounded(const Vec3<D>& axis) {
  const hn::Vec<D> high = hn::Set(D(), 1e9f);
  const hn::Vec<D> low = hn::Neg(high);
  return {hn::Clamp(axis.x, low, high), hn::Clamp(axis.y, low, high), hn::Clamp(axis.z, low, high)};
}

template <typename Values, typename Fixed>
HWY_INLINE Values channel(const float* local, std::size_t row, std::uint32_t place, const Fixed& fixed) {
  if (place == JointStep::kFixed) return Values::splat(fixed);
  return Values::load(local + place * row, kBlockSlots * row);
}

/// The general path. Mends what the rigid path wrote for a stretched joint: its scale and, under a stretched
/// parent, its position.
template <typename D>
HWY_NOINLINE void stretch_joint(const JointStep& step, const float* local, const float* model, float* bases,
                                float* joint) {
  constexpr std::size_t row = hn::MaxLanes(D());
  const auto scale = channel<Vec3<D>>(local, row, step.scale, step.rest.scale);
  Basis<D> basis;
  if (step.parent_basis == kNone) {
    basis = scaled_axes(Quat<D>::load(joint, row), scale);
  } else {
    const auto parent = Basis<D>::load(bases + step.parent_basis * Basis<D>::kFloats);
    const Basis<D> own = scaled_axes(channel<Quat<D>>(local, row, step.rotation, step.rest.rotation), scale);
    basis = {bounded(parent * own.x), bounded(parent * own.y), bounded(parent * own.z)};
    const auto origin = Vec3<D>::load(model + (step.parent * kJointRows + kPositionRow) * row, row);
    const auto offset = channel<Vec3<D>>(local, row, step.translation, step.rest.translation);
    (origin + parent * offset).store(joint + kPositionRow * row, row);
  }
  basis.store(bases + step.basis * Basis<D>::kFloats);
  const hn::Vec<D> longest =
      hn::Max(hn::Max(dot(basis.x, basis.x), dot(basis.y, basis.y)), dot(basis.z, basis.z));
  hn::Store(hn::Sqrt(longest), D(), joint + kScaleRow * row);
}

template <typename D>
HWY_INLINE void compose(const Tables& tables, const float* local, float* bases, float* model) {
  constexpr std::size_t row = hn::MaxLanes(D());
  float* joint = model;
  for (const JointStep& step : tables.steps) {
    auto rotation = channel<Quat<D>>(local, row, step.rotation, step.rest.rotation);
    auto position = channel<Vec3<D>>(local, row, step.translation, step.rest.translation);
    if (step.parent != kNone) {
      const float* const parent = model + step.parent * kJointRows * row;
      const auto parent_rotation = Quat<D>::load(parent, row);
      position = Vec3<D>::load(parent + kPositionRow * row, row) + rotate(parent_rotation, position);
      rotation = product(parent_rotation, rotation);
    }
    rotation.store(joint, row);
    position.store(joint + kPositionRow * row, row);
    hn::Store(hn::Set(D(), step.rest.scale.x), D(), joint + kScaleRow * row);
    if (step.basis != kNone) stretch_joint<D>(step, local, model, bases, joint);
    joint += kJointRows * row;
  }
}

}  // namespace footfall::posing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
