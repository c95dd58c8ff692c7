#include "client/load/tally.h"

namespace footfall::load {

Attendance& Attendance::operator+=(const Attendance& other) {
  players += other.players;
  connected += other.connected;
  refused += other.refused;
  disconnects += other.disconnects;
  stuck += other.stuck;
  join_ms += other.join_ms;
  for (const auto& [reason, count] : other.failures) failures[reason] += count;
  return *this;
}

Tally& Tally::operator+=(const Tally& other) {
  stream_seconds += other.stream_seconds;
  snapshots_received += other.snapshots_received;
  snapshot_bytes += other.snapshot_bytes;
  entity_updates += other.entity_updates;
  entities_seen += other.entities_seen;
  entities_sampled += other.entities_sampled;
  entities_moving += other.entities_moving;
  distance_m += other.distance_m;
  input_to_snapshot_ms += other.input_to_snapshot_ms;
  correction_m += other.correction_m;
  server_tick_ms += other.server_tick_ms;
  return *this;
}

}  // namespace footfall::load
