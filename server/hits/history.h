#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "server/hits/posture_packer.h"

namespace footfall {

/// A room's latest ticks: each entity's posture, as its clients decode it.
///
/// It is kept by tick and not by entity. So a tick writes one run of memory, and the room needs space for its
/// entities' mean size, and not for the worst second that each has had.
class History {
 public:
  /// So many neighbours share a page. Threads may `add` to different pages at once.
  static constexpr std::size_t kPageEntities = 64;

  /// It keeps `ticks`, the newest included.
  explicit History(std::size_t ticks);

  /// Starts the next tick, for `count` entities, in place of the oldest.
  void begin(Tick tick, std::size_t count);

  /// `place` counts the tick's entities, by rising id. Those of one page come in that order.
  void add(std::size_t place, EntityId id, const PosturePacker& packer, const PostureSteps& steps,
           GuardSet guards);

  [[nodiscard]] Tick newest() const { return newest_; }
  [[nodiscard]] Tick oldest() const { return newest_ - std::min<Tick>(newest_, frames_.size() - 1); }

  /// An entity's place in a tick that is kept, if it was there. A right `guess` saves a search.
  [[nodiscard]] std::optional<std::size_t> find(Tick tick, EntityId id, std::size_t guess) const;

  /// How many entities a tick has, and the one at a place. All have been added.
  [[nodiscard]] std::size_t count(Tick tick) const { return frame(tick).count; }
  [[nodiscard]] EntityId id_at(Tick tick, std::size_t place) const {
    return frame(tick).pages[place / kPageEntities].slots[place % kPageEntities].id;
  }

  /// Good until that tick is dropped, or its page is added to.
  [[nodiscard]] PackedPosture at(Tick tick, std::size_t place) const;

 private:
  struct Slot {
    EntityId id = 0;
    std::uint32_t end = 0;  ///< Of its bytes, which follow those of the slot before.
  };

  struct alignas(64) Page {  // A cache line to itself, for the thread that fills it.
    std::vector<Slot> slots;
    std::vector<std::byte> bytes;

    [[nodiscard]] std::size_t used() const { return slots.empty() ? 0 : slots.back().end; }
  };

  struct Frame {
    std::vector<Page> pages;
    std::size_t count = 0;
  };

  [[nodiscard]] const Frame& frame(Tick tick) const;
  void grow(std::size_t page, std::size_t room);

  std::vector<Frame> frames_;  ///< A ring.
  std::size_t newest_frame_ = 0;
  Tick newest_ = 0;
};

}  // namespace footfall
