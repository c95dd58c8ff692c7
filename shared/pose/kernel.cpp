#include "shared/pose/kernel.h"

#include <algorithm>
#include <bit>

#include "shared/math/prefetch.h"

// That leaves AVX-512, AVX2, SSE4, NEON and plain C++. Vectors of a size unknown to the compiler cannot be
// members, and 32-bit NEON only estimates a quotient.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | (HWY_ARCH_ARM_V7 * HWY_NEON))

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shared/pose/kernel.cpp"
#include <hwy/foreach_target.h>  // Compiles this file again for each instruction set.

#include "shared/pose/compose-inl.h"
#include "shared/pose/mix-inl.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::posing::HWY_NAMESPACE {
namespace {

/// Working memory, with room for an entity in every lane.
struct Workspace {
  float* poses = nullptr;  ///< One local pose after another.
  float* local = nullptr;  ///< The same, in rows.
  float* model = nullptr;
  float* bases = nullptr;
};

Workspace lay_out(const Tables& tables, AlignedFloats& floats) {
  const std::size_t local = tables.pose_floats * kLanes;
  const std::size_t model = tables.steps.size() * kJointRows * kLanes;
  float* const start = floats.reserve(2 * local + model + tables.basis_count * kBasisRows * kLanes);
  return {start, start + local, start + 2 * local, start + 2 * local + model};
}

#if HWY_TARGET != HWY_SCALAR

/// Transposes a square of `kLanes` by `kLanes` floats, and stores the first `count` vectors of the result.
HWY_INLINE void transpose(const float* from, std::size_t from_stride, float* to, std::size_t to_stride,
                          std::size_t count) {
  Floats square[kLanes];
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kLanes; ++i) square[i] = hn::Load(Wide(), from + i * from_stride);
    // Parting even from odd rotates the bits of an element's index by one. Half the way round is a transpose.
#pragma GCC unroll 4
  for (int round = 0; round < std::countr_zero(kLanes); ++round) {
    Floats parted[kLanes];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kLanes / 2; ++i) {
      parted[i] = hn::ConcatEven(Wide(), square[2 * i + 1], square[2 * i]);
      parted[kLanes / 2 + i] = hn::ConcatOdd(Wide(), square[2 * i + 1], square[2 * i]);
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kLanes; ++i) square[i] = parted[i];
  }
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kLanes; ++i) {
    if (i < count) hn::StoreU(square[i], Wide(), to + i * to_stride);
  }
}

void transpose_slots(const Tables& tables, const SlotRange& slots, std::size_t components,
                     const Workspace& work) {
  for (std::size_t slot = 0; slot < slots.count; slot += kLanes) {
    const std::size_t first = slots.first_float + slot / kBlockSlots * components * kBlockSlots;
    for (std::size_t component = 0; component < components; ++component) {
      const std::size_t row = first + component * kBlockSlots + slot % kBlockSlots;
      transpose(work.poses + row, tables.pose_floats, work.local + row * kLanes, kLanes, kLanes);
    }
  }
}

/// Takes the workspace's first `count` local poses to model space, together.
void compose_together(const Tables& tables, const Workspace& work, std::size_t count, float* joints) {
  transpose_slots(tables, tables.rotations, Rotations::kComponents, work);
  transpose_slots(tables, tables.translations, Vectors::kComponents, work);
  transpose_slots(tables, tables.scales, Vectors::kComponents, work);
  compose<Wide>(tables, work.local, work.bases, work.model);
  const std::size_t rows = tables.steps.size() * kJointRows;
  for (std::size_t next = 0; next < rows; next += kLanes) {
    const std::size_t row = std::min(next, rows - kLanes);  // The last square may overlap the one before.
    transpose(work.model + row * kLanes, kLanes, joints + row, rows, count);
  }
}

/// Mixing the first of `recipes` hides the wait for the next, and for the first's place in the output.
HWY_INLINE void prefetch_after(std::span<const Recipe* const> recipes, std::span<float> output) {
  if (recipes.size() > 2) prefetch_all(std::span(recipes[2], 1));
  if (recipes.size() > 1) {
    __builtin_prefetch(recipes[1]->layer_weights.data());
    prefetch_all(std::span(recipes[1]->entries));
  }
  constexpr std::size_t kLineFloats = 16;
  constexpr int kToSecondCache = 2;  // The first is too small for a whole group's joints.
  for (std::size_t at = 0; at < output.size(); at += kLineFloats)
    __builtin_prefetch(&output[at], 0, kToSecondCache);
}

#endif

void run(const Character& character, const Tables& tables, std::span<const Recipe* const> recipes,
         KernelScratch& scratch, float* joints) {
  const Workspace work = lay_out(tables, scratch.floats);
  const std::size_t rows = tables.steps.size() * kJointRows;
  std::size_t done = 0;
#if HWY_TARGET != HWY_SCALAR
  constexpr std::size_t fewest_together =
      3;  // Below this, the empty lanes cost more than the full ones save.
  while (recipes.size() - done >= fewest_together && rows >= kLanes) {
    const std::size_t count = std::min(kLanes, recipes.size() - done);
    for (std::size_t lane = 0; lane < count; ++lane) {
      prefetch_after(recipes.subspan(done + lane), std::span(joints + (done + lane) * rows, rows));
      mix_local_pose(tables, {character, tables, *recipes[done + lane], scratch.samples},
                     work.poses + lane * tables.pose_floats);
    }
    compose_together(tables, work, count, joints + done * rows);
    done += count;
  }
#endif
  for (; done < recipes.size(); ++done) {
    mix_local_pose(tables, {character, tables, *recipes[done], scratch.samples}, work.poses);
    compose<hn::CappedTag<float, 1>>(tables, work.poses, work.bases, joints + done * rows);
  }
}

const char* instruction_set() {
  return hwy::TargetName(HWY_TARGET);
}

}  // namespace
}  // namespace footfall::posing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace footfall {
namespace posing {

HWY_EXPORT(run);
HWY_EXPORT(instruction_set);

void run_kernel(const Character& character, const Tables& tables, std::span<const Recipe* const> recipes,
                KernelScratch& scratch, JointPose* joints) {
  HWY_DYNAMIC_DISPATCH(run)(character, tables, recipes, scratch, reinterpret_cast<float*>(joints));
}

}  // namespace posing

std::string_view pose_instruction_set() {
  using namespace posing;
  return HWY_DYNAMIC_DISPATCH(instruction_set)();
}

}  // namespace footfall
#endif
