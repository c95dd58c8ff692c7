#pragma once

#include <chrono>
#include <cstddef>

// What gRPC clients may ask of one port. docs/limits.md lists these.

namespace footfall::net {

/// Four full rooms' streams. Further connections wait in the kernel's backlog.
inline constexpr std::size_t kMaxConnections = 16384;

inline constexpr int kMaxStreamsPerConnection = 256;  ///< A proxy may share one between many players.
inline constexpr int kMaxBlockingThreads = 64;        ///< A health watch or a reflection call holds one.

/// Received and not yet read as whole messages, over all connections. A message is at most a hundredth of it.
inline constexpr std::size_t kMaxUnreadBytes = std::size_t{128} << 20;

/// A connection that is silent so long is pinged, and closed if it does not answer in as long again. That
/// frees the calls of a machine that has vanished, where no room's silence limit would.
inline constexpr std::chrono::milliseconds kKeepalive{20'000};

/// For a fetch of a bundle or a health check to send its request, or to take the next piece of its answer.
inline constexpr std::chrono::seconds kCallPatience{10};

/// With no call. A client opens another by itself when it needs one.
inline constexpr std::chrono::milliseconds kLongestIdle{120'000};

/// A client that has stopped reading may never take its status. After this it is cut off without one.
inline constexpr std::chrono::seconds kFinishGrace{1};

}  // namespace footfall::net
