#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

// What HTTP clients may ask. docs/limits.md lists these. Once it is a Play stream, server/world/limits.h
// applies as well.

namespace footfall::web {

/// A full room's streams, and as many fetches. Further connections wait in the kernel's backlog.
inline constexpr std::size_t kMaxConnections = 8192;

/// Of Play streams' messages that are not whole yet, or not taken yet, over all connections. Past it, a
/// stream that holds more than a player ever would is ended.
inline constexpr std::size_t kMaxUnreadBytes = std::size_t{128} << 20;
inline constexpr std::size_t kModestUnreadBytes = 16 << 10;

/// A browser sends every cookie that any program on localhost has set.
inline constexpr std::uint32_t kMaxHeaderBytes = 32 << 10;

/// For a TLS handshake, and for each request to arrive whole. It also ends an idle connection.
inline constexpr std::chrono::seconds kRequestLimit{5};

/// A reply may take that long again, and as long as its bytes would at the pace of a poor mobile link.
inline constexpr std::size_t kSlowestBytesPerSecond = 16'000;

/// A client that has stopped reading may never take its status. After this it is cut off without one.
inline constexpr std::chrono::seconds kFinishGrace{1};

/// The page's files are kept in memory, and its largest is about a megabyte.
inline constexpr std::uintmax_t kMaxPageFileBytes = 64 << 20;

}  // namespace footfall::web
