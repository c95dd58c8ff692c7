#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include "client/load/distribution.h"

// What bots measure. docs/load-testing.md defines the figures that are made of it.

namespace footfall::load {

/// What became of some players, over a whole run.
struct Attendance {
  std::size_t players = 0;
  std::size_t connected = 0;
  std::size_t refused = 0;      ///< Never joined.
  std::size_t disconnects = 0;  ///< Joined, and were then lost.
  std::size_t stuck = 0;
  Distribution join_ms;
  std::map<std::string, std::size_t> failures;  ///< How many were refused or lost, by reason.

  Attendance& operator+=(const Attendance& other);
};

/// What some players saw over a span of time.
struct Tally {
  double stream_seconds = 0.0;  ///< For which streams were open, summed.
  std::uint64_t snapshots_received = 0;
  std::uint64_t snapshot_bytes = 0;
  std::uint64_t entity_updates = 0;
  std::uint64_t entities_seen = 0;     ///< Summed over snapshots.
  std::uint64_t entities_sampled = 0;  ///< In view, and looked at for movement,
  std::uint64_t entities_moving = 0;   ///< with this result.
  double distance_m = 0.0;             ///< Summed over players.

  Distribution input_to_snapshot_ms;
  Distribution correction_m;
  Distribution server_tick_ms;

  Tally& operator+=(const Tally& other);
};

}  // namespace footfall::load
