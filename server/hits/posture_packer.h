#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "server/hits/guards.h"
#include "shared/wire/posture_steps.h"

namespace footfall {

/// An entity at the end of a tick, in the bytes that a `PosturePacker` wrote. It owns none of them.
class PackedPosture {
 public:
  /// What can be read with no packer.
  struct Outline {
    glm::dvec3 position{0.0};
    std::uint32_t teleports = 0;
    float scale = 1.0f;
    GuardSet guards = 0;
  };

  explicit PackedPosture(std::span<const std::byte> bytes) : bytes_(bytes) {}

  [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }
  [[nodiscard]] Outline outline() const;

 private:
  std::span<const std::byte> bytes_;
};

/// Packs one character's postures without loss: 12 bytes, 3 to 5 for each entry, and whatever else is not
/// as the character starts. Each stands alone, so any tick can be read at once. Immutable.
class PosturePacker {
 public:
  /// Packing and unpacking go a word at a time, so this much after a posture must be there to touch.
  static constexpr std::size_t kOverrun = sizeof(std::uint64_t);

  /// `character` is validated.
  explicit PosturePacker(const Character& character);

  /// The most that `pack` touches, the overrun included.
  [[nodiscard]] std::size_t room_for(const PostureSteps& steps) const {
    return fixed_room_ + steps.entries.size() * sizeof(PostureSteps::Entry) +
           steps.goals.size() * kMostGoalBytes;
  }

  /// Gives the end of what it wrote at `out`.
  [[nodiscard]] std::byte* pack(const PostureSteps& steps, GuardSet guards, std::byte* out) const;

  /// To the very bits that a client decodes from those steps.
  void unpack(PackedPosture packed, Posture& posture) const;

 private:
  class Writer;
  class Reader;

  static constexpr std::size_t kMostGoalBytes = 3 + sizeof(IkGoal);

  /// Where the parts of an entry start in its word, in bits. Its role, flags and layer come first. Its phase
  /// follows the word, unless that is the phase of the entry before, as it is through most of a blend.
  struct EntryLayout {
    unsigned clip = 0;
    unsigned weight = 0;
    unsigned generation = 0;  ///< It has what is left of the last byte.
    unsigned bytes = 0;
    unsigned phase_bytes = 0;
  };

  [[nodiscard]] bool pack_entries(std::span<const PostureSteps::Entry> entries, Writer& writer) const;
  [[nodiscard]] PostureSteps::Entry unpack_entry(Reader& reader, std::uint32_t phase_before) const;
  void pack_goals(std::span<const IkGoal> goals, Writer& writer) const;
  void unpack_goals(Reader& reader, std::vector<IkGoal>& goals) const;

  EntryLayout layout_;
  unsigned weight_bytes_;
  double phase_step_;
  double weight_step_;
  std::vector<std::uint32_t> usual_layer_weights_;
  std::vector<IkGoal> usual_goals_;  ///< One for each chain.
  std::size_t fixed_room_;
};

}  // namespace footfall
