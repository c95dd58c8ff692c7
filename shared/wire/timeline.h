#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "shared/wire/interpolate.h"

namespace footfall {

/// An entity's latest few ticks, as Postures or EntityViews. Slots are reused, so it stops allocating.
template <typename Value>
class Timeline {
 public:
  struct Slot {
    Tick tick = 0;
    Value value;
  };

  /// `capacity` is positive.
  explicit Timeline(std::size_t capacity) : slots_(capacity) {}

  /// The slot to fill for `tick`, which is later than all before it. Replaces the oldest when full.
  [[nodiscard]] Value& append(Tick tick) {
    newest_ = newest_ + 1 == slots_.size() ? 0 : newest_ + 1;
    size_ = std::min(size_ + 1, slots_.size());
    slots_[newest_].tick = tick;
    return slots_[newest_].value;
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }

  // The rest need it not to be empty.
  [[nodiscard]] const Value& newest() const { return back(0).value; }

  /// `age` is below `size()`, and 0 is the newest.
  [[nodiscard]] const Slot& back(std::size_t age) const {
    return slots_[age <= newest_ ? newest_ - age : newest_ + slots_.size() - age];
  }

  /// That of the newest slot at or before a fractional tick, or else of the oldest.
  [[nodiscard]] std::size_t age_at(double tick) const {
    std::size_t age = 0;
    while (age + 1 < size_ && static_cast<double>(back(age).tick) > tick) ++age;
    return age;
  }

  /// The value at a fractional tick. Outside what is kept, the nearest holds.
  void sample(const Schema& schema, double tick, Value& result) const {
    const std::size_t age = age_at(tick);
    const Slot& from = back(age);
    const Slot& to = back(age == 0 ? 0 : age - 1);
    const double elapsed = tick - static_cast<double>(from.tick);
    const double fraction =
        age > 0 && elapsed > 0.0 ? elapsed / static_cast<double>(to.tick - from.tick) : 0.0;
    interpolate(schema, from.value, to.value, fraction, result);
  }

 private:
  std::vector<Slot> slots_;
  std::size_t newest_ = 0;
  std::size_t size_ = 0;
};

}  // namespace footfall
