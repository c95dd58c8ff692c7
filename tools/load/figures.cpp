#include "tools/load/figures.h"

namespace footfall::load {
namespace {

template <typename Total, typename Count>
double mean(Total total, Count count) {
  return count > 0 ? static_cast<double>(total) / static_cast<double>(count) : 0.0;
}

}  // namespace

Summary& Summary::operator+=(const Summary& other) {
  attendance += other.attendance;
  tally += other.tally;
  snapshots_expected += other.snapshots_expected;
  return *this;
}

double Summary::delivered_percent() const {
  return 100.0 * mean(tally.snapshots_received, snapshots_expected);
}

double Summary::entities_in_view() const {
  return mean(tally.entities_seen, tally.snapshots_received);
}

double Summary::moving_percent() const {
  return 100.0 * mean(tally.entities_moving, tally.entities_sampled);
}

double Summary::bytes_per_entity_update() const {
  return mean(tally.snapshot_bytes, tally.entity_updates);
}

double Summary::kbit_per_stream() const {
  return mean(tally.snapshot_bytes, tally.stream_seconds) * 8.0 / 1000.0;
}

double Summary::distance_m() const {
  return mean(tally.distance_m, attendance.connected);
}

std::vector<Figure> figures_of(const Summary& summary) {
  const Attendance& attendance = summary.attendance;
  const Tally& tally = summary.tally;
  std::vector<Figure> figures;
  const auto count = [&](const char* name, std::uint64_t value) {
    figures.push_back({name, static_cast<double>(value), true});
  };
  const auto ratio = [&](const char* name, double value, bool is_measured) {
    figures.push_back({name, value, false, is_measured});
  };
  const auto spread = [&](const std::string& name, const Distribution& values) {
    figures.push_back({name + ".p50", values.quantile(0.5), false, !values.empty()});
    figures.push_back({name + ".p99", values.quantile(0.99), false, !values.empty()});
    figures.push_back({name + ".max", values.max(), false, !values.empty()});
  };

  count("players", attendance.players);
  count("connected", attendance.connected);
  count("refused", attendance.refused);
  count("disconnects", attendance.disconnects);
  count("stuck", attendance.stuck);
  count("snapshots_expected", summary.snapshots_expected);
  count("snapshots_received", tally.snapshots_received);
  ratio("delivered_percent", summary.delivered_percent(), summary.snapshots_expected > 0);
  ratio("entities_in_view", summary.entities_in_view(), tally.snapshots_received > 0);
  ratio("moving_percent", summary.moving_percent(), tally.entities_sampled > 0);
  count("snapshot_bytes", tally.snapshot_bytes);
  count("entity_updates", tally.entity_updates);
  ratio("bytes_per_entity_update", summary.bytes_per_entity_update(), tally.entity_updates > 0);
  ratio("kbit_per_stream", summary.kbit_per_stream(), tally.stream_seconds > 0.0);
  ratio("distance_m", summary.distance_m(), attendance.connected > 0);
  spread("join_ms", attendance.join_ms);
  spread("input_to_snapshot_ms", tally.input_to_snapshot_ms);
  spread("correction_m", tally.correction_m);
  spread("server_tick_ms", tally.server_tick_ms);
  return figures;
}

}  // namespace footfall::load
