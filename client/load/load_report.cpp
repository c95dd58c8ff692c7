#include "client/load/load_report.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace footfall {
namespace {

constexpr double kBucketRatio = 1.01;
constexpr int kZeroBucket = std::numeric_limits<int>::min();

template <typename Total, typename Count>
double mean(Total total, Count count) {
  return count == 0 ? 0.0 : static_cast<double>(total) / static_cast<double>(count);
}

nlohmann::ordered_json quantiles(const Distribution& values) {
  return {{"p50", values.quantile(0.5)}, {"p99", values.quantile(0.99)}, {"max", values.max()}};
}

std::string row(std::string_view label, const Distribution& values, double scale) {
  return fmt::format("{:<22}{:>8.1f}{:>8.1f}{:>8.1f}\n", label, values.quantile(0.5) * scale,
                     values.quantile(0.99) * scale, values.max() * scale);
}

}  // namespace

void Distribution::add(double value) {
  ++buckets_[value > 0.0 ? static_cast<int>(std::ceil(std::log(value) / std::log(kBucketRatio)))
                         : kZeroBucket];
  ++count_;
  max_ = std::max(max_, value);
}

double Distribution::quantile(double share) const {
  std::uint64_t below = 0;
  for (const auto& [bucket, count] : buckets_) {
    below += count;
    if (static_cast<double>(below) < share * static_cast<double>(count_)) continue;
    return bucket == kZeroBucket ? 0.0 : std::min(std::pow(kBucketRatio, bucket), max_);
  }
  return max_;
}

double LoadReport::entities_in_view() const {
  return mean(entities_seen, snapshots_received);
}

double LoadReport::bytes_per_entity_update() const {
  return mean(snapshot_bytes, entity_updates);
}

double LoadReport::distance_m() const {
  return mean(total_distance_m, connected);
}

std::string to_json(const LoadReport& report) {
  const nlohmann::ordered_json json = {{"players", report.players},
                                       {"connected", report.connected},
                                       {"disconnects", report.disconnects},
                                       {"snapshots_expected", report.snapshots_expected},
                                       {"snapshots_received", report.snapshots_received},
                                       {"entities_in_view", report.entities_in_view()},
                                       {"snapshot_bytes", report.snapshot_bytes},
                                       {"entity_updates", report.entity_updates},
                                       {"bytes_per_entity_update", report.bytes_per_entity_update()},
                                       {"input_to_snapshot_ms", quantiles(report.input_to_snapshot_ms)},
                                       {"correction_m", quantiles(report.correction_m)},
                                       {"distance_m", report.distance_m()},
                                       {"server_tick_ms", quantiles(report.server_tick_ms)}};
  return json.dump(2) + "\n";
}

std::string to_text(const LoadReport& report) {
  return fmt::format(
             "players    {} of {} joined, {} dropped, {:.1f} m travelled each\n"
             "snapshots  {} of {} arrived ({:.2f}%), {:.1f} entities in view\n"
             "bytes      {:.2f} for each of {} entity updates, {:.0f} for each snapshot\n\n",
             report.connected, report.players, report.disconnects, report.distance_m(),
             report.snapshots_received, report.snapshots_expected,
             100.0 * mean(report.snapshots_received, report.snapshots_expected), report.entities_in_view(),
             report.bytes_per_entity_update(), report.entity_updates,
             mean(report.snapshot_bytes, report.snapshots_received)) +
         fmt::format("{:<22}{:>8}{:>8}{:>8}\n", "", "p50", "p99", "max") +
         row("input to snapshot, ms", report.input_to_snapshot_ms, 1.0) +
         row("correction, mm", report.correction_m, 1000.0) +
         row("server tick, ms", report.server_tick_ms, 1.0);
}

}  // namespace footfall
