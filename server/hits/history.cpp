#include "server/hits/history.h"

#include <cassert>

namespace footfall {
namespace {

constexpr std::size_t kSlotGrowth = 8;    // A room that fills one at a time need not allocate for each.
constexpr std::size_t kSpareShare = 12;   // A page grows by a twelfth: doubling would be most of its cost.
constexpr std::size_t kBytesAhead = 256;  // About eight postures.

}  // namespace

History::History(std::size_t ticks) : frames_(ticks) {}

void History::begin(Tick tick, std::size_t count) {
  assert(tick == newest_ + 1);
  newest_ = tick;
  newest_frame_ = (newest_frame_ + 1) % frames_.size();
  Frame& frame = frames_[newest_frame_];
  frame.count = count;
  frame.pages.resize((count + kPageEntities - 1) / kPageEntities);
  for (Page& page : frame.pages) {
    const std::size_t share = std::min(count, kPageEntities);
    count -= share;
    page.slots.clear();
    page.slots.reserve((share + kSlotGrowth - 1) / kSlotGrowth * kSlotGrowth);
  }
}

void History::add(std::size_t place, EntityId id, const PosturePacker& packer, const PostureSteps& steps,
                  GuardSet guards) {
  Page& page = frames_[newest_frame_].pages[place / kPageEntities];
  assert(page.slots.size() == place % kPageEntities);
  const std::size_t start = page.used();
  const std::size_t room = packer.room_for(steps);
  if (start + room > page.bytes.size()) [[unlikely]]
    grow(place / kPageEntities, room);

  std::byte* const bytes = page.bytes.data();
  __builtin_prefetch(bytes + std::min(start + kBytesAhead, page.bytes.size()), 1);
  page.slots.push_back({id, static_cast<std::uint32_t>(packer.pack(steps, guards, bytes + start) - bytes)});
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
  const std::vector<Page>& pages = frame(tick).pages;
  if (guess / kPageEntities < pages.size()) {
    const std::vector<Slot>& slots = pages[guess / kPageEntities].slots;
    if (guess % kPageEntities < slots.size() && slots[guess % kPageEntities].id == id) return guess;
  }
  const auto page = std::ranges::partition_point(
      pages, [&](const Page& each) { return !each.slots.empty() && each.slots.back().id < id; });
  if (page == pages.end()) return std::nullopt;
  const auto slot = std::ranges::lower_bound(page->slots, id, {}, &Slot::id);
  if (slot == page->slots.end() || slot->id != id) return std::nullopt;
  return static_cast<std::size_t>(page - pages.begin()) * kPageEntities +
         static_cast<std::size_t>(slot - page->slots.begin());
}

PackedPosture History::at(Tick tick, std::size_t place) const {
  const auto& [slots, bytes] = frame(tick).pages[place / kPageEntities];
  const std::size_t slot = place % kPageEntities;
  const std::size_t start = slot == 0 ? 0 : slots[slot - 1].end;
  return PackedPosture(std::span(bytes).subspan(start, slots[slot].end - start));
}

}  // namespace footfall
