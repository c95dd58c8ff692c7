#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/asset/character.h"
#include "shared/pose/aligned_floats.h"

// A character, reshaped for the kernel.
//
// Each channel that some clip moves has a *slot*, and slots of one kind form *blocks* of 16. A block's values
// are stored a component at a time: 16 x, then 16 y, and so on. Clip keys, and the *local pose* that mixing
// makes of them, both have this shape.

namespace footfall::posing {

inline constexpr std::size_t kBlockSlots = 16;  ///< The floats in the widest vector, and in a cache line.

/// The slots of one kind of channel.
struct SlotRange {
  std::size_t count = 0;
  std::size_t first_block = 0;
  std::size_t first_float = 0;  ///< In a local pose.
};

/// One clip's part in one block. Its floats are 16 flags, 1 where the clip has the channel and otherwise 0;
/// then the additive reference; then the keys.
struct ClipBlock {
  static constexpr std::size_t kAbsent = SIZE_MAX;

  std::size_t start = kAbsent;  ///< In `Tables::keys`; absent when the clip has none of these channels.
  std::size_t key_stride = 0;   ///< Floats; 0 when all are constant, and there is one key.
};

/// How to place one joint, once its parent is placed.
struct JointStep {
  static constexpr std::uint32_t kFixed = UINT32_MAX;

  std::uint32_t rotation = kFixed;  ///< Each of the three: where its x is in a local pose.
  std::uint32_t translation = kFixed;
  std::uint32_t scale = kFixed;
  Index parent = kNone;  ///< An earlier step.
  Index basis = kNone;   ///< Stretched joints only: which 3x3 matrix of working memory is theirs.
  Index parent_basis = kNone;
  Transform rest;  ///< For the fixed channels. As in the keys, constant scale from above is multiplied in.
};

struct Tables {
  SlotRange rotations;
  SlotRange translations;
  SlotRange scales;
  std::size_t block_count = 0;
  std::size_t pose_floats = 0;  ///< The size of a local pose.

  AlignedFloats rest;                  ///< A local pose.
  AlignedFloats masks;                 ///< By layer, block and slot: 1 where the layer may write.
  AlignedFloats keys;                  ///< Of all clips.
  std::vector<ClipBlock> clip_blocks;  ///< By clip, then block.

  std::vector<JointStep> steps;
  std::size_t basis_count = 0;
};

/// `joints` rise, and include their ancestors; there is a step for each. `step_of` leads from the skeleton's
/// joints back to the steps.
[[nodiscard]] Tables build_tables(const Character& character, std::span<const Index> joints,
                                  std::span<const Index> step_of);

}  // namespace footfall::posing
