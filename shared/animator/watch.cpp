#include "shared/animator/watch.h"

#include <limits>

#include "shared/asset/sampling.h"

namespace footfall::anim {

void CycleMarks::add(double time) {
  const double phase = time - whole_cycles(time);
  bins_ |= std::uint64_t{1} << (static_cast<int>(phase * kBins) % kBins);
}

Watch::Watch(std::span<const Transition> transitions) {
  for (const Transition& transition : transitions) {
    if (transition.exit_time) {
      exit_times_.add(*transition.exit_time);
    } else if (!transition.route.conditions.empty()) {
      add(transition.route.conditions.front());
    }
  }
}

void Watch::add(const Condition& condition) {
  if (condition.parameter == kNone) return;
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const auto add_range = [&](double low, double high) {
    const Range range{condition.parameter, low, high};
    if (std::ranges::find(ranges_, range) == ranges_.end()) ranges_.push_back(range);
  };
  const double threshold = condition.threshold;
  switch (condition.comparison) {
    case Comparison::kIsTrue: return add_range(0.0, kInfinity);
    case Comparison::kIsFalse: return add_range(-kInfinity, 1.0);
    case Comparison::kGreater: return add_range(threshold, kInfinity);
    case Comparison::kLess: return add_range(-kInfinity, threshold);
    case Comparison::kEquals: return add_range(threshold - 1.0, threshold + 1.0);  // Of an int.
    case Comparison::kNotEqual: add_range(-kInfinity, threshold); return add_range(threshold, kInfinity);
  }
}

}  // namespace footfall::anim
