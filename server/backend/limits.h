#pragma once

#include <cstddef>

// What a backend may ask of a server. docs/limits.md lists these. One request is also within
// kMaxClientMessageBytes, as is every message that a server takes.

namespace footfall {

/// Each ticks even when it is empty, so a backend that forgets to close them is stopped here.
inline constexpr std::size_t kMaxRooms = 4096;
inline constexpr std::size_t kMaxRoomCharacters = 256;  ///< Every welcome describes them all.
inline constexpr std::size_t kMaxCapacity = 1'000'000;  ///< Entities in a room; gigabytes of them.
inline constexpr std::size_t kMaxGivenNameBytes = 128;  ///< Of a room, a bundle or a request id.
inline constexpr std::size_t kMaxReasonBytes = 256;     ///< It travels in a status, which has little room.

/// A level of the most triangles that one may have, with no vertex shared, is two thirds of this.
inline constexpr std::size_t kMaxUploadBytes = std::size_t{128} << 20;
inline constexpr std::size_t kMaxStoredBundles = 4096;  ///< So that their list fits in one response.
inline constexpr std::size_t kMaxStoredBytes = std::size_t{1} << 30;

/// Beyond this many rooms or bundles, a program made the names: the nearest is no help, and slow to find.
inline constexpr std::size_t kMaxSuggestedNames = 16;

/// A longer request takes milliseconds to read, which players' snapshots must not wait for.
inline constexpr std::size_t kMaxInlineRequestBytes = 16 << 10;

// A room does a batch, a query or a page on its own thread, and cannot tick meanwhile.
inline constexpr std::size_t kMaxBatchCommands = 16384;
inline constexpr std::size_t kMaxHitQueries = 256;
inline constexpr std::size_t kMaxContacts = 16384;  ///< In one response.
inline constexpr std::size_t kMaxPageEntities = 1024;
inline constexpr std::size_t kMaxPagePoses = 256;  ///< The same, when joints are asked for.

/// A list stops once it is this long, well within the 4 MiB that a gRPC client takes by default.
inline constexpr std::size_t kPageBytes = 1 << 20;

/// Requests and uploads that have not been answered, with kCallOverheadBytes for each.
inline constexpr std::size_t kMaxUnansweredBytes = std::size_t{512} << 20;
inline constexpr std::size_t kCallOverheadBytes = 32 << 10;

/// Of the requests with ids, each room remembers the latest so many: nine minutes of one in every tick at
/// 30 Hz. So does the server, of those that created rooms.
inline constexpr std::size_t kRememberedRequests = 16384;
inline constexpr std::size_t kRememberedBytes = 4 << 20;  ///< Their ids and answers.

/// A room keeps this long of its events, which outlasts the restart of a backend,
inline constexpr double kKeptEventSeconds = 60.0;
inline constexpr std::size_t kLeastKeptEvents = 1024;       ///< and so many however old they are,
inline constexpr std::size_t kDefaultKeptEvents = 1 << 18;  ///< but never more than its `kept_events`.
inline constexpr std::size_t kMaxKeptEvents = 1 << 22;

inline constexpr std::size_t kMaxWatchers = 2 * kMaxRooms;

/// Taken from a room's log at once. A watcher that has stopped reading holds one response of these.
inline constexpr std::size_t kMaxEventsPerResponse = 512;

/// The longest that a watcher hears nothing, so that either end can tell when the other has gone.
inline constexpr double kHeartbeatSeconds = 1.0;

}  // namespace footfall
