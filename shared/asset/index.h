#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace footfall {

/// A position in one of a character's lists. The runtime refers to nothing by name or by pointer.
using Index = std::uint16_t;

inline constexpr Index kNone = 0xffff;

/// One of the events of one of a character's clips.
struct ClipEventId {
  Index clip = 0;
  Index event = 0;

  bool operator==(const ClipEventId&) const = default;
};

/// The first item with this `name`, or kNone.
template <typename List>
[[nodiscard]] Index index_by_name(const List& items, std::string_view name) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].name == name) return static_cast<Index>(i);
  }
  return kNone;
}

}  // namespace footfall
