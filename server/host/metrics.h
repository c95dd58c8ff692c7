#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>

#include "server/world/room_counts.h"
#include "shared/wire/protocol.h"

namespace footfall {

struct TickTimes {
  double seconds = 0.0;
  std::array<double, kTickStageCount> stage_seconds{};
  double written_off_seconds = 0.0;  ///< Before it.
  bool overran = false;
};

/// A server's rooms at one moment.
struct ServerCensus {
  std::size_t rooms = 0;
  std::size_t players = 0;
  std::size_t streams = 0;
  std::size_t entities = 0;
  std::size_t shedding_rooms = 0;
  std::size_t refusing_rooms = 0;  ///< For their load.
  std::size_t rooms_opened = 0;    ///< Ever.
  std::size_t failed_recordings = 0;
  double longest_silence = 0.0;  ///< Seconds since the room that is most overdue ended a tick.
  bool is_draining = false;
};

/// What a server tells Prometheus, summed over its rooms. docs/operations.md lists it. Any thread may call
/// this.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  void count_tick(const TickTimes& times);
  void count(const RoomCounts& counts);
  void count_refused_join(StatusCode code);

  /// In Prometheus's text format.
  [[nodiscard]] std::string text(const ServerCensus& census);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace footfall
