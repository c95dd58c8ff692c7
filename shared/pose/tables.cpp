#include "shared/pose/tables.h"

#include <algorithm>
#include <cmath>

#include "shared/asset/sampling.h"
#include "shared/pose/channel_use.h"

namespace footfall::posing {
namespace {

/// Where one kind of channel is found in each of the types that have it.
template <typename Value>
struct ChannelKind {
  static constexpr std::size_t kBlockFloats = kBlockSlots * Value::length();

  bool ChannelUse::*moves;
  Value Transform::*rest;
  std::vector<Value> JointTrack::*keys;
  std::uint32_t JointStep::*place;
  SlotRange Tables::*slots;
};

constexpr ChannelKind<glm::quat> kRotation{&ChannelUse::rotates, &Transform::rotation, &JointTrack::rotations,
                                           &JointStep::rotation, &Tables::rotations};
constexpr ChannelKind<glm::vec3> kTranslation{&ChannelUse::translates, &Transform::translation,
                                              &JointTrack::translations, &JointStep::translation,
                                              &Tables::translations};
constexpr ChannelKind<glm::vec3> kScale{&ChannelUse::scales, &Transform::scale, &JointTrack::scales,
                                        &JointStep::scale, &Tables::scales};

/// Importers leave the likes of 1e-20 where they mean 0. Products of those are subnormal, which costs some
/// processors a hundred cycles each.
float flushed(float component) {
  return std::abs(component) < 1e-9f ? 0.0f : component;
}

/// A channel's value as the tables hold it.
glm::vec3 stored(const glm::vec3& value, float fold) {
  return {flushed(value.x * fold), flushed(value.y * fold), flushed(value.z * fold)};
}

glm::quat stored(const glm::quat& value, float /*fold*/) {
  return {flushed(value.w), flushed(value.x), flushed(value.y), flushed(value.z)};
}

/// Writes one slot, given the place of its x.
void put(float* slot, const glm::vec3& value) {
  slot[0] = value.x;
  slot[kBlockSlots] = value.y;
  slot[2 * kBlockSlots] = value.z;
}

void put(float* slot, const glm::quat& value) {
  put(slot, glm::vec3(value.x, value.y, value.z));
  slot[3 * kBlockSlots] = value.w;
}

/// Adds `count` blocks of identities, which keep the arithmetic in unused slots finite. Returns the first.
template <typename Value>
float* append_blocks(std::vector<float>& floats, std::size_t count) {
  const std::size_t start = floats.size();
  for (std::size_t block = 0; block < count; ++block) {
    floats.insert(floats.end(), 3 * kBlockSlots, 0.0f);
    if (Value::length() == 4) floats.insert(floats.end(), kBlockSlots, 1.0f);
  }
  return floats.data() + start;
}

/// Empty when the clip lacks the channel.
template <typename Value>
std::span<const Value> keys_of(const Clip& clip, Index joint, const ChannelKind<Value>& kind) {
  const auto track = std::partition_point(clip.tracks.begin(), clip.tracks.end(),
                                          [&](const JointTrack& each) { return each.joint < joint; });
  if (track == clip.tracks.end() || track->joint != joint) return {};
  return (*track).*kind.keys;
}

AlignedFloats aligned(const std::vector<float>& floats) {
  AlignedFloats copy;
  std::copy(floats.begin(), floats.end(), copy.reserve(floats.size()));
  return copy;
}

class TableBuilder {
 public:
  TableBuilder(const Character& character, std::span<const Index> joints, std::span<const Index> step_of)
      : character_(character), joints_(joints), step_of_(step_of), uses_(find_channel_use(character)) {}

  Tables build() && {
    for (const Index joint : joints_) add_step(joint);
    add_slots(kRotation);
    add_slots(kTranslation);
    add_slots(kScale);
    for (const Layer& layer : character_.controller.layers) add_mask(layer);
    for (const Clip& clip : character_.clips) {
      add_clip_blocks(clip, kRotation);
      add_clip_blocks(clip, kTranslation);
      add_clip_blocks(clip, kScale);
    }
    tables_.block_count = blocks_.size();
    tables_.pose_floats = rest_.size();
    tables_.rest = aligned(rest_);
    tables_.masks = aligned(masks_);
    tables_.keys = aligned(keys_);
    return std::move(tables_);
  }

 private:
  void add_step(Index joint) {
    const Joint& source = character_.skeleton[joint];
    const ChannelUse& use = uses_[joint];
    JointStep step{.rest = {stored(source.rest.translation, use.fold),
                            stored(glm::normalize(source.rest.rotation), use.fold),
                            stored(source.rest.scale, use.fold)}};
    if (source.parent != kNone) {
      step.parent = step_of_[source.parent];
      step.parent_basis = tables_.steps[step.parent].basis;
    }
    if (use.stretched) step.basis = static_cast<Index>(tables_.basis_count++);
    tables_.steps.push_back(step);
  }

  template <typename Value>
  void add_slots(const ChannelKind<Value>& kind) {
    SlotRange& slots = tables_.*kind.slots = {.first_block = blocks_.size(), .first_float = rest_.size()};
    for (const Index joint : joints_) {
      if (!(uses_[joint].*kind.moves)) continue;
      const std::size_t slot = slots.count++ % kBlockSlots;
      if (slot == 0) {
        blocks_.emplace_back();
        append_blocks<Value>(rest_, 1);
      }
      blocks_.back().push_back(joint);
      const std::size_t place = rest_.size() - kind.kBlockFloats + slot;
      JointStep& step = tables_.steps[step_of_[joint]];
      step.*kind.place = static_cast<std::uint32_t>(place);
      put(&rest_[place], step.rest.*kind.rest);
    }
  }

  void add_mask(const Layer& layer) {
    for (const std::vector<Index>& block : blocks_) {
      for (const Index joint : block) {
        const bool passes =
            !layer.mask || std::binary_search(layer.mask->joints.begin(), layer.mask->joints.end(), joint);
        masks_.push_back(passes ? 1.0f : 0.0f);
      }
      masks_.insert(masks_.end(), kBlockSlots - block.size(), 0.0f);
    }
  }

  template <typename Value>
  void add_clip_blocks(const Clip& clip, const ChannelKind<Value>& kind) {
    const SlotRange& slots = tables_.*kind.slots;
    for (std::size_t block = 0; block * kBlockSlots < slots.count; ++block) {
      tables_.clip_blocks.push_back(add_keys(clip, blocks_[slots.first_block + block], kind));
    }
  }

  template <typename Value>
  ClipBlock add_keys(const Clip& clip, std::span<const Index> block, const ChannelKind<Value>& kind) {
    std::size_t key_count = 0;
    for (const Index joint : block) key_count = std::max(key_count, keys_of(clip, joint, kind).size());
    if (key_count == 0) return {};

    const std::size_t start = keys_.size();
    keys_.insert(keys_.end(), kBlockSlots, 0.0f);
    float* const reference = append_blocks<Value>(keys_, 1 + key_count);
    for (std::size_t slot = 0; slot < block.size(); ++slot) {
      const std::span<const Value> keys = keys_of(clip, block[slot], kind);
      if (keys.empty()) continue;
      const float fold = uses_[block[slot]].fold;
      keys_[start + slot] = 1.0f;
      put(reference + slot, stored(additive_reference(clip, block[slot]).*kind.rest, fold));
      for (std::size_t key = 0; key < key_count; ++key) {
        put(reference + (1 + key) * kind.kBlockFloats + slot, stored(keys[keys.size() == 1 ? 0 : key], fold));
      }
    }
    return {start, key_count == 1 ? 0 : kind.kBlockFloats};
  }

  [[nodiscard]] Transform additive_reference(const Clip& clip, Index joint) const {
    const Clip& reference = clip.reference_clip == kNone ? clip : character_.clips[clip.reference_clip];
    return sample_joint(reference, joint, clip.reference_phase, character_.skeleton[joint].rest);
  }

  const Character& character_;
  std::span<const Index> joints_;
  std::span<const Index> step_of_;
  std::vector<ChannelUse> uses_;
  std::vector<std::vector<Index>> blocks_;  ///< The joint in each slot.
  std::vector<float> rest_;
  std::vector<float> masks_;
  std::vector<float> keys_;
  Tables tables_;
};

}  // namespace

Tables build_tables(const Character& character, std::span<const Index> joints,
                    std::span<const Index> step_of) {
  return TableBuilder(character, joints, step_of).build();
}

}  // namespace footfall::posing
