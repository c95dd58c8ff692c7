#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "shared/motion/body.h"

namespace footfall {

/// Works out how characters that overlap push each other apart. Reuse it: once grown, it allocates nothing.
/// In each tick: `resize`, `place` everyone, `sort`, and then ask for each push. Threads may share out the
/// calls of `place`, and those of `push_of`.
class Crowd {
 public:
  /// One in a pile is pushed by this many of those that it overlaps, so that a pile costs no more for each.
  static constexpr int kMostPushers = 16;

  void resize(std::size_t count) { members_.resize(count); }

  void place(std::size_t index, const Body& body, const Capsule& capsule);

  void sort();

  /// `Surroundings::push`, for a tick of `seconds`.
  [[nodiscard]] glm::dvec2 push_of(std::size_t index, double seconds) const;

 private:
  struct Member {
    glm::dvec2 place{0.0};  ///< Metres along X and Z.
    double radius = 0.0;    ///< 0 for one who does not collide.
    double bottom = 0.0;
    double top = 0.0;
    std::uint32_t rank = 0;  ///< Into `order_`.
    std::uint32_t cell = 0;  ///< Into `blocks_`.
  };

  struct Entry {
    std::uint64_t cell = 0;  ///< Counted row by row.
    std::uint32_t member = 0;
  };

  /// The nine cells around one, as a stretch of `order_` for each of their rows.
  struct Block {
    std::array<std::uint32_t, 3> first{};
    std::array<std::uint32_t, 3> count{};
  };

  /// Gives the number of cells in a row.
  std::uint64_t list_entries();
  void sort_entries();
  void list_blocks(std::uint64_t row_length);

  /// If the two overlap, adds to `sum` how far `index` must move to be clear of the other.
  bool add_overlap(std::size_t index, std::size_t other, glm::dvec2& sum) const;
  [[nodiscard]] glm::dvec2 all_overlaps(std::size_t index, const Block& block) const;
  [[nodiscard]] glm::dvec2 some_overlaps(std::size_t index, const Block& block) const;

  std::vector<Member> members_;
  std::vector<Entry> order_;  ///< Those who collide, by cell and then by index.
  std::vector<Entry> spare_;
  std::vector<Block> blocks_;  ///< One for each cell that has anyone in it.
};

}  // namespace footfall
