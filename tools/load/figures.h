#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/load/tally.h"

namespace footfall::load {

/// All that was measured of some players.
struct Summary {
  Attendance attendance;
  Tally tally;
  std::uint64_t snapshots_expected = 0;

  Summary& operator+=(const Summary& other);

  // Each is 0 where there is nothing to divide by.
  [[nodiscard]] double delivered_percent() const;
  [[nodiscard]] double entities_in_view() const;
  [[nodiscard]] double moving_percent() const;
  [[nodiscard]] double bytes_per_entity_update() const;
  [[nodiscard]] double kbit_per_stream() const;  ///< In a second.
  [[nodiscard]] double distance_m() const;
};

/// A number by the name that users have for it, in JSON and in thresholds.
struct Figure {
  std::string name;  ///< Such as `delivered_percent`, or `server_tick_ms.p99`.
  double value = 0.0;
  bool is_count = false;
  bool is_measured = true;  ///< False for a mean or a quantile of nothing.
};

/// Always the same names, in the same order.
[[nodiscard]] std::vector<Figure> figures_of(const Summary& summary);

}  // namespace footfall::load
