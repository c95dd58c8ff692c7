#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/animator/bounds.h"
#include "shared/animator/scratch.h"
#include "shared/asset/controller.h"

// Quick tests that rule out events and transitions, as most updates have neither. They may raise a false
// alarm, and never miss.

namespace footfall::anim {

/// The parts of a state's cycle in which something can happen.
class CycleMarks {
 public:
  /// At a time of the state, not wrapped.
  void add(double time);
  void add_all() { bins_ = ~std::uint64_t{0}; }
  [[nodiscard]] bool empty() const { return bins_ == 0; }

  /// False only if no mark lies between two times, in either order, or within the tolerance of them.
  [[nodiscard]] bool any_between(double from, double to) const {
    if (empty()) return false;
    const double earliest = std::min(from, to) - kMargin;
    const double latest = std::max(from, to) + kMargin;
    if (earliest < 0.0 || latest > kMaxTime) return true;
    const auto first = static_cast<std::int64_t>(earliest * kBins);
    const auto last = static_cast<std::int64_t>(latest * kBins);
    return std::countr_zero(std::rotr(bins_, static_cast<int>(first & (kBins - 1)))) <= last - first;
  }

 private:
  static constexpr int kBins = 64;
  static constexpr double kMargin = 2.0 * kTimeTolerance;

  std::uint64_t bins_ = 0;  ///< A bit for each equal part of the cycle.
};

/// Watches a list of transitions: the exit time of each, or else its first condition.
class Watch {
 public:
  Watch() = default;
  explicit Watch(std::span<const Transition> transitions);

  /// False only if each of them that has no exit time has a condition that fails.
  [[nodiscard]] bool sees_condition(std::span<const double> parameters) const {
    for (const Range& range : ranges_) {
      const double value = parameters[range.parameter];
      if (std::min(value - range.low, range.high - value) > 0.0) return true;
    }
    return false;
  }

  /// False only if a clock crosses none of their exit times between these two.
  [[nodiscard]] bool sees_exit_time(double from, double to) const {
    return exit_times_.any_between(from, to);
  }

 private:
  /// The values at which a condition holds, both ends left out.
  struct Range {
    Index parameter = kNone;
    double low = 0.0;
    double high = 0.0;

    bool operator==(const Range&) const = default;
  };

  void add(const Condition& condition);

  std::vector<Range> ranges_;
  CycleMarks exit_times_;
};

}  // namespace footfall::anim
