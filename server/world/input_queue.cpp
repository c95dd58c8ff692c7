#include "server/world/input_queue.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "server/world/limits.h"

namespace footfall {
namespace {

constexpr double kLongestJitterSeconds = 0.1;  // Anything later is a stall, and not worth buffering for.
constexpr double kMarginSeconds = 0.015;       // Rounded up to whole ticks.
constexpr double kWindowSeconds = 0.75;        // Punctuality is judged over one to two of these.

// A client should steer its own clock. If it has not after this long, the queue moves instead.
constexpr double kOffPacePatienceSeconds = 4.0;
constexpr double kLatePatienceSeconds = 0.2;  // When no input at all is in time.

std::int16_t in_ticks(double seconds, int tick_rate) {
  return static_cast<std::int16_t>(std::max(2L, std::lround(seconds * tick_rate)));
}

std::optional<int> least(std::optional<int> a, std::optional<int> b) {
  return a && b ? std::min(a, b) : std::max(a, b);
}

}  // namespace

InputQueue::Durations::Durations(int tick_rate, bool has_margin)
    : margin(static_cast<std::int16_t>(has_margin ? std::ceil(kMarginSeconds * tick_rate) : 0.0)),
      repeat(in_ticks(kRepeatInputSeconds, tick_rate)),
      jitter(in_ticks(kLongestJitterSeconds, tick_rate)),
      late(in_ticks(kLatePatienceSeconds, tick_rate)),
      off_pace(in_ticks(kOffPacePatienceSeconds, tick_rate)),
      window(in_ticks(kWindowSeconds, tick_rate)),
      buffer(in_ticks(kMaxBufferedInputSeconds, tick_rate)) {}

InputQueue::InputQueue(int tick_rate, bool margin) : ticks_(tick_rate, margin) {}

void InputQueue::push(const NumberedInput& input) {
  if (input.sequence <= newest()) return;
  if (!earliness_) earliness_ = input.sequence - (slot_ + 1);
  if (input.hold) {
    apply_up_to(input.sequence);
    apply(input);
    slot_ = input.sequence - 1;
    paced_ = false;
    late_ticks_ = 0;
  } else {
    waiting_.push_back(input);
    apply_up_to(input.sequence - ticks_.buffer - 1);
  }
}

void InputQueue::apply(const NumberedInput& input) {
  applied_ = input;
  buttons_.push(input.input.buttons);
  dry_ticks_ = 0;
}

void InputQueue::apply_up_to(std::int64_t sequence) {
  auto next = waiting_.begin();
  for (; next != waiting_.end() && next->sequence <= sequence; ++next) apply(*next);
  waiting_.erase(waiting_.begin(), next);
}

Input InputQueue::take() {
  if (newest() == 0) return {};
  ++slot_;
  keep_pace();
  apply_up_to(slot_);
  if (!applied_.hold && dry_ticks_ > ticks_.repeat && buttons_.empty()) return neutral_input();

  Input input = applied_.input;
  if (std::exchange(neutral_, false) && buttons_.held() != 0) {
    // The player never let go of these, so they come back without being pressed again.
    input.buttons = input.silent = buttons_.held();
  } else {
    input.buttons = buttons_.take();
  }
  on_time_ = dry_ticks_ == 0 && applied_.sequence == slot_ && input == applied_.input;
  if (!applied_.hold) ++dry_ticks_;
  return input;
}

Input InputQueue::neutral_input() {
  neutral_ = true;
  paced_ = on_time_ = false;
  late_ticks_ = 0;
  Input input{.look = applied_.input.look, .pitch = applied_.input.pitch, .target = applied_.input.target};
  input.silent = buttons_.held();
  return input;
}

void InputQueue::keep_pace() {
  if (++window_age_ == ticks_.window) {
    window_age_ = 0;
    least_earliness_before_ = std::exchange(least_earliness_, std::nullopt);
  }
  if (late_ticks_ > 0) ++late_ticks_;
  if (catch_up_ticks_ > 0) --catch_up_ticks_;

  const std::int64_t surplus = spare().value_or(0);
  const bool is_steering = surplus * closest_spare_ <= 0 || std::abs(surplus) < std::abs(closest_spare_);
  if (is_steering) closest_spare_ = surplus;
  off_pace_ticks_ = is_steering ? 0 : off_pace_ticks_ + 1;

  const std::optional earliness = std::exchange(earliness_, std::nullopt);
  if (!earliness || waiting_.empty()) return;
  if (*earliness >= -ticks_.jitter && *earliness <= ticks_.buffer)
    least_earliness_ = least(least_earliness_, static_cast<int>(*earliness));
  const std::int64_t lead = newest() - slot_;
  late_ticks_ = lead < 0 ? std::max(late_ticks_, 1) : 0;

  // A backlog may come in pieces, or never end, if the client numbers its frames and not its ticks.
  const int longest_lead = catch_up_ticks_ > 0 ? ticks_.margin + ticks_.jitter : ticks_.buffer;
  if (!paced_ && applied_.sequence == 0) {
    start_pace_at(waiting_.front().sequence - ticks_.margin);  // A first batch is a slow frame's: play it.
  } else if (!paced_ || late_ticks_ >= ticks_.late || lead > longest_lead) {
    start_pace_at(newest() - ticks_.margin);
    catch_up_ticks_ = ticks_.window;
  } else if (off_pace_ticks_ >= ticks_.off_pace) {
    start_pace_at(slot_ + surplus);
  }
}

void InputQueue::start_pace_at(std::int64_t slot) {
  slot_ = slot;
  paced_ = true;
  least_earliness_ = least_earliness_before_ = std::nullopt;
  window_age_ = late_ticks_ = off_pace_ticks_ = 0;
}

double InputQueue::view_tick() const {
  return applied_.view_tick + static_cast<double>(slot_ - applied_.sequence);
}

std::optional<std::int64_t> InputQueue::spare() const {
  const std::optional earliness = least(least_earliness_, least_earliness_before_);
  return paced_ && earliness ? std::optional<std::int64_t>(*earliness - ticks_.margin) : std::nullopt;
}

}  // namespace footfall
