#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "shared/math/prefetch.h"
#include "shared/motion/input.h"
#include "shared/wire/button_queue.h"
#include "shared/wire/protocol.h"

namespace footfall {

struct NumberedInput {
  std::int64_t sequence = 0;  ///< 0 before the first.
  double view_tick = 0.0;     ///< What the player says that they were being shown.
  Input input;
  bool hold = false;  ///< It applies at once, and stays in force until the next.
  std::uint32_t predicted_hash = 0;
  Tick acknowledged = 0;  ///< The newest snapshot that its sender had.
};

/// An entity's inputs. Each tick stands for the next sequence number, whether or not that input has come. So
/// a burst or a fast clock buys no movement, and a stall leaves no backlog. An input that misses its tick
/// still counts as the latest word, and its presses are played.
class InputQueue {
 public:
  /// With `margin`, inputs wait a little longer than jitter calls for. That suits a client that predicts,
  /// which does not feel the wait but is corrected whenever one is late.
  InputQueue(int tick_rate, bool margin);

  /// Ignores an input whose sequence does not rise.
  void push(const NumberedInput& input);

  /// Whether a new input with this number comes after the tick that stood for it.
  [[nodiscard]] bool has_missed(std::int64_t sequence) const {
    return sequence > newest() && sequence <= slot_;
  }

  /// The input for this tick. Call it once in each.
  [[nodiscard]] Input take();

  /// Asks for the memory that `push` and `take` reach through a pointer.
  [[gnu::always_inline]] void prefetch() const {
    prefetch_all(std::span(waiting_.data(), std::min(waiting_.size() + 1, waiting_.capacity())));
  }

  /// The newest input that has had its effect.
  [[nodiscard]] const NumberedInput& applied() const { return applied_; }

  /// The sequence number that the last tick stood for; 0 until there is an input.
  [[nodiscard]] std::int64_t slot() const { return std::max<std::int64_t>(slot_, 0); }

  /// Whether the last tick had the very input that was meant for it.
  [[nodiscard]] bool on_time() const { return on_time_; }

  /// What the player was being shown when they gave the last tick's input, or would have.
  [[nodiscard]] double view_tick() const;

  /// How many ticks earlier than they need to the least punctual recent inputs came. Negative if late.
  /// Nothing unless inputs are coming tick by tick.
  [[nodiscard]] std::optional<std::int64_t> spare() const;

 private:
  [[nodiscard]] std::int64_t newest() const {
    return (waiting_.empty() ? applied_ : waiting_.back()).sequence;
  }
  void apply(const NumberedInput& input);
  void apply_up_to(std::int64_t sequence);
  void keep_pace();
  void start_pace_at(std::int64_t slot);
  [[nodiscard]] Input neutral_input();

  /// In ticks.
  struct Durations {
    Durations(int tick_rate, bool has_margin);
    std::int16_t margin, repeat, jitter, late, off_pace, window, buffer;
  };

  Durations ticks_;
  std::vector<NumberedInput> waiting_;
  NumberedInput applied_;
  ButtonQueue buttons_;
  std::int64_t slot_ = 0;
  bool on_time_ = false;
  bool paced_ = false;    ///< `slot_` keeps step with a client that sends an input for each tick.
  bool neutral_ = false;  ///< The last tick let go of everything.

  /// How early the first input to come since the last tick was.
  std::optional<std::int64_t> earliness_;
  std::optional<int> least_earliness_;         ///< In this window,
  std::optional<int> least_earliness_before_;  ///< and in the one before.
  int window_age_ = 0;
  int catch_up_ticks_ = 0;          ///< For which more of a backlog may yet come.
  int dry_ticks_ = 0;               ///< Since an input was applied.
  int late_ticks_ = 0;              ///< For which all the inputs to come have been late.
  int off_pace_ticks_ = 0;          ///< Since `spare` reached 0, crossed it, or came nearer to it
  std::int64_t closest_spare_ = 0;  ///< than this.
};

}  // namespace footfall
