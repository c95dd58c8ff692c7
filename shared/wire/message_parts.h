#pragma once

#include <cstddef>
#include <string_view>

#include "shared/wire/protocol.h"

namespace footfall {

/// The messages, strings and lists in one ClientMessage. Each entity needs two: a spawn and its name, or an
/// input and its axes.
inline constexpr std::size_t kMaxClientMessageParts = 2 * kMaxEntitiesPerStream + 4096;

/// Refuses a ClientMessage with more, and allocates nothing to find out. A part can be two bytes long, and a
/// megabyte of those takes several ticks to parse. Other faults are left to the parser.
[[nodiscard]] Status check_parts(std::string_view client_message);

}  // namespace footfall
