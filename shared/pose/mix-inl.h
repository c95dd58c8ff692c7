// Samples and mixes one entity's clips into a local pose, with joints in the lanes.

// Highway includes this once for each instruction set.
#if defined(FOOTFALL_POSE_MIX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTFALL_POSE_MIX_INL_H
#undef FOOTFALL_POSE_MIX_INL_H
#else
#define FOOTFALL_POSE_MIX_INL_H
#endif

#include <algorithm>

#include "shared/pose/lanes-inl.h"
#include "shared/pose/mix_plan.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::posing::HWY_NAMESPACE {

using Wide = hn::CappedTag<float, kBlockSlots>;
using Floats = hn::Vec<Wide>;
using Vectors = Vec3<Wide>;
using Rotations = Quat<Wide>;

inline constexpr std::size_t kLanes = hn::MaxLanes(Wide());

// What mixing asks of a channel: first of translations and scales, then of rotations.

HWY_INLINE Vectors accumulate(const Vectors& sum, const Vectors& value, Floats weight) {
  return sum + value * weight;
}

HWY_INLINE Floats unit_weight(const Vectors& /*value*/, Floats weight) {
  return weight;
}

HWY_INLINE Vectors difference(const Vectors& value, const Vectors& reference) {
  return value - reference;
}

HWY_INLINE Vectors add_difference(const Vectors& below, const Vectors& change, Floats weight) {
  return below + change * weight;
}

/// Takes whichever of the value's two signs agrees with the sum so far. Two clips then always meet by the
/// shorter arc, an entry of little weight cannot flip the others, and a sum never shrinks toward zero.
HWY_INLINE Rotations accumulate(const Rotations& sum, const Rotations& value, Floats weight) {
  return sum + value * hn::IfThenElse(dot(sum, value) < hn::Zero(Wide()), hn::Neg(weight), weight);
}

/// The factor that weighs `value` as if it had been normalised.
HWY_INLINE Floats unit_weight(const Rotations& value, Floats weight) {
  return weight / hn::Sqrt(dot(value, value));
}

template <typename Values>
HWY_INLINE Values normalised(const Values& sum) {
  return sum * unit_weight(sum, hn::Set(Wide(), 1.0f));
}

HWY_INLINE Rotations difference(const Rotations& value, const Rotations& reference) {
  return product(conjugate(reference), value);
}

HWY_INLINE Rotations add_difference(const Rotations& below, const Rotations& change, Floats weight) {
  return product(below, normalised(Rotations{change.xyz * weight, change.w}));
}

/// One vector's worth of slots.
struct SlotPlace {
  std::size_t block = 0;
  std::size_t lane = 0;  ///< The first slot, within the block.
};

/// The layer's own value, from all its samples. `below` is what shows where nothing is animated.
template <bool Additive, typename Values>
HWY_INLINE Values mix_samples(std::span<const Sample> samples, const float* keys, SlotPlace place,
                              const Values& below) {
  constexpr std::size_t block_floats = Values::kComponents * kBlockSlots;
  const Wide wide;
  const Floats zero = hn::Zero(wide);
  Values held = below;
  for (auto next = samples.begin(); next != samples.end();) {
    Values sum = Values::zero();
    Floats covered = zero;  // The weight of the clips that have the channel,
    Floats kept = zero;     // and of those that lack it and keep the held value.
    bool keeps = false;
    for (bool ended = false; !ended; ++next) {
      const Sample& sample = *next;
      ended = sample.ends_mix;
      const Floats weight = hn::Set(wide, sample.weight);
      Floats share = zero;
      if (sample.blocks != nullptr && sample.blocks[place.block].start != ClipBlock::kAbsent) {
        const ClipBlock& block = sample.blocks[place.block];
        const float* const flags = keys + block.start + place.lane;
        const float* const reference = flags + kBlockSlots;
        const float* const key = reference + block_floats + sample.at.key * block.key_stride;
        const Values from = Values::load(key, kBlockSlots);
        const Values to = Values::load(key + block.key_stride, kBlockSlots);
        Values value = from + (to - from) * hn::Set(wide, sample.at.fraction);
        if constexpr (Additive) value = difference(value, Values::load(reference, kBlockSlots));
        share = weight * hn::Load(wide, flags);
        sum = accumulate(sum, value, unit_weight(value, share));
        covered = covered + share;
      }
      if (sample.keeps) {
        kept = kept + (weight - share);
        keeps = true;
      }
    }
    Floats shortfall = hn::Max(hn::Set(wide, 1.0f) - covered, zero);
    if (keeps) {
      kept = hn::Min(kept, shortfall);
      sum = accumulate(sum, held, kept);
      shortfall = shortfall - kept;
    }
    held = normalised(accumulate(sum, below, shortfall));
  }
  return held;
}

template <bool Additive, typename Values>
HWY_INLINE Values blend_layer(const LayerPlan& layer, const float* keys, SlotPlace place,
                              const Values& below) {
  const Floats weight = hn::Set(Wide(), layer.weight);
  if constexpr (Additive) {
    return add_difference(below, mix_samples<true>(layer.samples, keys, place, Values::identity()), weight);
  } else {
    const Values own = mix_samples<false>(layer.samples, keys, place, below);
    if (layer.weight == 1.0f) return own;
    return normalised(accumulate(below * hn::Set(Wide(), 1.0f - layer.weight), own, weight));
  }
}

/// Applies a layer to one kind of channel. `from` and `to` are local poses, and may be the same one.
template <bool Additive, typename Values>
void apply_to_slots(const Tables& tables, const SlotRange& slots, const LayerPlan& layer, const float* from,
                    float* to) {
  const float* const keys = tables.keys.data();
  for (std::size_t slot = 0; slot < slots.count; slot += kLanes) {
    const std::size_t block = slot / kBlockSlots;
    const SlotPlace place{slots.first_block + block, slot % kBlockSlots};
    const std::size_t offset = slots.first_float + block * Values::kComponents * kBlockSlots + place.lane;
    const auto passes =
        hn::Load(Wide(), layer.mask + place.block * kBlockSlots + place.lane) > hn::Zero(Wide());
    Values values = Values::load(from + offset, kBlockSlots);
    if (!hn::AllFalse(Wide(), passes)) {
      values = select<Wide>(passes, blend_layer<Additive>(layer, keys, place, values), values);
    }
    values.store(to + offset, kBlockSlots);
  }
}

template <bool Additive>
HWY_INLINE void apply_layer(const Tables& tables, const LayerPlan& layer, const float* from, float* to) {
  apply_to_slots<Additive, Rotations>(tables, tables.rotations, layer, from, to);
  for (const SlotRange* slots : {&tables.translations, &tables.scales}) {
    if (slots->count != 0) apply_to_slots<Additive, Vectors>(tables, *slots, layer, from, to);
  }
}

inline void mix_local_pose(const Tables& tables, LayerPlanner planner, float* pose) {
  const float* below = tables.rest.data();
  for (LayerPlan layer; planner.next(layer); below = pose) {
    if (layer.additive) {
      apply_layer<true>(tables, layer, below, pose);
    } else {
      apply_layer<false>(tables, layer, below, pose);
    }
  }
  if (below != pose) std::copy_n(below, tables.pose_floats, pose);
}

}  // namespace footfall::posing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
