#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "shared/wire/stream_terms.h"

namespace footfall {

/// One entity's part in one stream's budget.
struct Share {
  std::uint32_t stride = 1;   ///< The entity should be sent in one snapshot of so many.
  float record_bytes = 0.0f;  ///< The recent mean at that stride.
  std::uint8_t records = 0;   ///< How many that mean is of, up to a few.

  /// Takes the size of a record that is like those to come, which a resync is not.
  void measure(std::size_t bits);
};

/// Keeps a stream's snapshots within its budget, by sending some entities less often.
class ByteBudget {
 public:
  /// An entity in view, as a plan sees it.
  struct Claim {
    Share* share = nullptr;
    bool own = false;       ///< One that the stream drives is never slowed.
    float distance = 0.0f;  ///< Metres from the viewer.
    float change = 1.0f;    ///< As `Feeds::change` gives it.
  };

  explicit ByteBudget(const StreamTerms& terms);

  /// Counts a snapshot of `bytes`, of which `record_bytes` were entities.
  void charge(std::size_t bytes, std::size_t record_bytes);

  /// True twice a second while the budget binds, and never otherwise.
  [[nodiscard]] bool needs_plan() const { return snapshots_to_plan_ == 0 && (credit_ < 0.0 || slowing_); }

  /// Gives each claim its stride.
  void plan(std::span<const Claim> claims);

 private:
  [[nodiscard]] int level_at(const Claim& claim, float pressure) const;
  [[nodiscard]] double record_bytes_at(const Share& share, int level) const;
  [[nodiscard]] double load_at(std::span<const Claim> claims, float pressure) const;
  [[nodiscard]] float least_pressure_for(std::span<const Claim> claims, double affordable) const;

  double allowance_;  ///< Bytes for each snapshot; infinite with no budget.
  double snapshot_rate_;
  int slowest_level_;  ///< A level is the logarithm of a stride.
  double growth_;      ///< Of a record, with each level.

  double credit_ = 0.0;    ///< Bytes that were allowed and not spent.
  double overhead_ = 0.0;  ///< The recent mean of what is not entities, in a snapshot.
  int snapshots_to_plan_;
  float pressure_ = 0.0f;  ///< Of the last plan,
  bool slowing_ = false;   ///< and whether that slowed anyone.
};

}  // namespace footfall
