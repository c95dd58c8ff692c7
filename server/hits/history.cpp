#include "server/hits/history.h"

#include <cassert>

namespace footfall {
namespace {

constexpr std::size_t kSlotGrowth = 8;    // A room that fills one at a time need not allocate for each.
constexpr std::size_t kSpareShare = 24;   // A page grows by a 24th: doubling would be most of its cost.
constexpr std::size_t kBytesAhead = 256;  // About eight postures.

}  // namespace

History::History(std::size_t ticks) : frames_(ticks, {std::make_shared<const std::vector<EntityId>>()}) {}

void History::begin(std::span<const EntityId> ids) {
  const auto& ids_before = frames_[newest_frame_].ids;
  ++newest_;
  newest_frame_ = (newest_frame_ + 1) % frames_.size();
  Frame& frame = frames_[newest_frame_];
  frame.ids = std::ranges::equal(ids, *ids_before)
                  ? ids_before
                  : std::make_shared<const std::vector<EntityId>>(ids.begin(), ids.end());

  std::size_t left = ids.size();
  frame.pages.resize((left + kPageEntities - 1) / kPageEntities);
  for (Page& page : frame.pages) {
    const std::size_t share = std::min(left, kPageEntities);
    left -= share;
    page.ends.clear();
    page.ends.reserve((share + kSlotGrowth - 1) / kSlotGrowth * kSlotGrowth);
  }
}

void History::add(std::size_t place, const PosturePacker& packer, const PostureSteps& steps,
                  GuardSet guards) {
  Page& page = frames_[newest_frame_].pages[place / kPageEntities];
  assert(page.ends.size() == place % kPageEntities);
  const std::size_t start = page.used();
  const std::size_t room = packer.room_for(steps);
  if (start + room > page.bytes.size()) grow(place / kPageEntities, room);

  std::byte* const bytes = page.bytes.data();
  __builtin_prefetch(bytes + std::min(start + kBytesAhead, page.bytes.size()), 1);
  page.ends.push_back(static_cast<std::uint32_t>(packer.pack(steps, guards, bytes + start) - bytes));
}

/// A new page goes straight to what the tick before needed.
void History::grow(std::size_t page, std::size_t room) {
  Page& full = frames_[newest_frame_].pages[page];
  const std::vector<Page>& before = frame(newest_ - 1).pages;
  const std::size_t needed = std::max(full.used(), page < before.size() ? before[page].used() : 0) + room;
  full.bytes.reserve(needed + needed / kSpareShare);
  full.bytes.resize(full.bytes.capacity());
}

const History::Frame& History::frame(Tick tick) const {
  const std::size_t age = newest_ - tick;
  assert(age < frames_.size());
  return frames_[age <= newest_frame_ ? newest_frame_ - age : newest_frame_ + frames_.size() - age];
}

std::optional<std::size_t> History::find(Tick tick, EntityId id, std::size_t guess) const {
  const std::span<const EntityId> all = ids(tick);
  if (guess < all.size() && all[guess] == id) return guess;
  const auto found = std::ranges::lower_bound(all, id);
  if (found == all.end() || *found != id) return std::nullopt;
  return static_cast<std::size_t>(found - all.begin());
}

PackedPosture History::at(Tick tick, std::size_t place) const {
  const auto& [ends, bytes] = frame(tick).pages[place / kPageEntities];
  const std::size_t slot = place % kPageEntities;
  const std::size_t start = slot == 0 ? 0 : ends[slot - 1];
  return PackedPosture(std::span(bytes).subspan(start, ends[slot] - start));
}

}  // namespace footfall
