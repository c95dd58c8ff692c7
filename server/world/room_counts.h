#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// What a room tells whoever runs it about its work.

namespace footfall {

enum class TickStage : std::uint8_t {
  kInput,      ///< Reading streams, and giving entities their inputs.
  kStep,       ///< Stepping and encoding entities, and melee. Hooks that decide run in here.
  kSnapshots,  ///< Interest, and writing each stream's snapshot.
  kRecord,     ///< The journal.
  kGame,       ///< Hooks that act.
};
inline constexpr std::size_t kTickStageCount = 5;

/// Why a stream that had joined ended.
enum class Disconnect : std::uint8_t {
  kQuit,      ///< The client closed it.
  kLost,      ///< Its connection failed.
  kSilent,    ///< It acknowledged nothing for too long.
  kFault,     ///< It broke the protocol.
  kKicked,    ///< By `command::Kick`.
  kRemoved,   ///< The game removed its last entity.
  kReplaced,  ///< Its player joined again.
  kClosed,    ///< With its room.
};
inline constexpr std::size_t kDisconnectCount = 8;

struct RoomCounts {
  std::uint64_t snapshots = 0;
  std::uint64_t skipped_snapshots = 0;  ///< Not sent, because their client was behind.
  std::uint64_t sent_bytes = 0;         ///< Of messages, with no framing.
  std::uint64_t received_bytes = 0;
  std::uint64_t inputs = 0;
  std::uint64_t late_inputs = 0;  ///< Those that came after the tick that they were for.
  std::array<std::uint64_t, kDisconnectCount> disconnects{};

  RoomCounts& operator+=(const RoomCounts& other) {
    snapshots += other.snapshots;
    skipped_snapshots += other.skipped_snapshots;
    sent_bytes += other.sent_bytes;
    received_bytes += other.received_bytes;
    inputs += other.inputs;
    late_inputs += other.late_inputs;
    for (std::size_t i = 0; i < kDisconnectCount; ++i) disconnects[i] += other.disconnects[i];
    return *this;
  }
};

}  // namespace footfall
