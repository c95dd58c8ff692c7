#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

namespace footfall {

/// Values that are not negative, counted in buckets 1% wide, so that a long run takes no more memory.
class Distribution {
 public:
  void add(double value);

  /// The value that `share` of them do not exceed, rounded up by 1% at most; 0 if there are none.
  [[nodiscard]] double quantile(double share) const;

  [[nodiscard]] double max() const { return max_; }

 private:
  std::map<int, std::uint64_t> buckets_;
  std::uint64_t count_ = 0;
  double max_ = 0.0;
};

/// What a load test has measured. docs/cli.md defines each figure.
struct LoadReport {
  std::size_t players = 0;
  std::size_t connected = 0;
  std::size_t disconnects = 0;
  std::string first_failure;  ///< Why the first stream to fail did.

  std::uint64_t snapshots_expected = 0;
  std::uint64_t snapshots_received = 0;
  std::uint64_t snapshot_bytes = 0;
  std::uint64_t entity_updates = 0;
  std::uint64_t entities_seen = 0;  ///< Summed over snapshots.
  double total_distance_m = 0.0;

  Distribution input_to_snapshot_ms;
  Distribution correction_m;
  Distribution server_tick_ms;

  [[nodiscard]] double entities_in_view() const;
  [[nodiscard]] double bytes_per_entity_update() const;
  [[nodiscard]] double distance_m() const;
};

[[nodiscard]] std::string to_json(const LoadReport& report);
[[nodiscard]] std::string to_text(const LoadReport& report);

}  // namespace footfall
