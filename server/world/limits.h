#pragma once

#include <cstddef>
#include <cstdint>

// What one client, or a game, may ask of a room. docs/limits.md lists these, and shared/wire/protocol.h has
// those that clients must know too.

namespace footfall {

/// Snapshots that may be unacknowledged, as time. Longer than any playable round trip, and short enough
/// that a client which stalls is not fed the past when it wakes.
inline constexpr double kAcknowledgeWindowSeconds = 0.5;

inline constexpr double kJoinLimitSeconds = 5.0;       ///< From opening a stream to its Join.
inline constexpr std::size_t kMaxWaitingPeers = 4096;  ///< Streams that have not joined yet.

/// Read from one stream in a tick; any more wait in the transport. So do bytes beyond this many inputs for
/// each of its entities.
inline constexpr std::size_t kMaxMessagesPerTick = 64;

/// The most that an input waits for its tick. It covers jitter, and a pause that the server then catches up
/// on.
inline constexpr double kMaxBufferedInputSeconds = 0.5;

/// How long the last input stands in for those that do not come. It outlasts one TCP retransmission.
inline constexpr double kRepeatInputSeconds = 0.3;

/// Thousands of years of ticks, and small enough that no sum of sequence numbers overflows.
inline constexpr std::uint64_t kMaxSequence = std::uint64_t{1} << 48;

inline constexpr std::size_t kMaxNameBytes = 256;  ///< Of a name or a label from outside.

/// Between two ticks. Each is copied to every stream that sees its victim.
inline constexpr std::size_t kMaxReportedHits = 4096;

inline constexpr double kMaxGraceSeconds = 86400.0;  ///< A day: anything longer is a saved game.

inline constexpr double kHistorySeconds = 1.0;  ///< How far back an entity can be rewound.

}  // namespace footfall
