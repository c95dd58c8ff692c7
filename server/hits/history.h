#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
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
  static constexpr std::size_t kPageEntities = 128;

  /// It keeps `ticks`, the newest included.
  explicit History(std::size_t ticks);

  /// Starts the next tick, in place of the oldest. `ids` rise, and an entity's *place* is its index in them.
  void begin(std::span<const EntityId> ids);

  /// Those of one page come in order.
  void add(std::size_t place, const PosturePacker& packer, const PostureSteps& steps, GuardSet guards);

  [[nodiscard]] Tick newest() const { return newest_; }
  [[nodiscard]] Tick oldest() const { return newest_ - std::min<Tick>(newest_, frames_.size() - 1); }

  // The rest take a tick that is kept.

  [[nodiscard]] std::span<const EntityId> ids(Tick tick) const { return *frame(tick).ids; }

  /// An entity's place, if it was there. A right `guess` saves a search.
  [[nodiscard]] std::optional<std::size_t> find(Tick tick, EntityId id, std::size_t guess) const;

  /// Good until that tick is dropped, or its page is added to.
  [[nodiscard]] PackedPosture at(Tick tick, std::size_t place) const;

 private:
  struct alignas(64) Page {           // A cache line to itself, for the thread that fills it.
    std::vector<std::uint32_t> ends;  ///< Of each posture, which follows the one before.
    std::vector<std::byte> bytes;

    [[nodiscard]] std::size_t used() const { return ends.empty() ? 0 : ends.back(); }
  };

  struct Frame {
    std::shared_ptr<const std::vector<EntityId>> ids;  ///< Shared by the ticks in which none came or went.
    std::vector<Page> pages;
  };

  [[nodiscard]] const Frame& frame(Tick tick) const;
  void grow(std::size_t page, std::size_t room);

  std::vector<Frame> frames_;  ///< A ring.
  std::size_t newest_frame_ = 0;
  Tick newest_ = 0;
};

}  // namespace footfall
