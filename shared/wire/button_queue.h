#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace footfall {

/// Changes of buttons that came faster than ticks. Each press and release is played once, in order, and
/// changes of different buttons share a tick, so that none waits longer than it must.
class ButtonQueue {
 public:
  /// Eight taps of one button. Beyond that taps are lost, but the buttons still end as the player's did.
  static constexpr std::size_t kCapacity = 16;

  explicit ButtonQueue(std::uint32_t held = 0) : held_(held) {}

  void push(std::uint32_t buttons) {
    const std::uint32_t newest = count_ > 0 ? waiting_[count_ - 1] : held_;
    if (buttons == newest) return;
    const std::uint32_t before = count_ > 1 ? waiting_[count_ - 2] : held_;
    const bool undoes = ((buttons ^ newest) & (newest ^ before)) != 0;
    if (count_ == 0 || (undoes && count_ < kCapacity)) ++count_;
    waiting_[count_ - 1] = buttons;
  }

  [[nodiscard]] bool empty() const { return count_ == 0; }

  /// The buttons of the last tick.
  [[nodiscard]] std::uint32_t held() const { return held_; }

  /// The buttons of the next tick.
  [[nodiscard]] std::uint32_t peek() const { return count_ > 0 ? waiting_.front() : held_; }

  std::uint32_t take() {
    held_ = peek();
    if (count_ > 0) std::shift_left(waiting_.begin(), waiting_.begin() + count_--, 1);
    return held_;
  }

 private:
  std::uint32_t held_;
  std::uint32_t count_ = 0;
  std::array<std::uint32_t, kCapacity> waiting_{};
};

}  // namespace footfall
