#include "client/load/swarm.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "shared/asset/error.h"
#include "shared/motion/step.h"

namespace footfall::load {
namespace {

std::vector<std::size_t> shuffled_indices(std::size_t count, Random random) {
  std::vector<std::size_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  for (std::size_t left = count; left > 1; --left) std::swap(indices[left - 1], indices[random.below(left)]);
  return indices;
}

}  // namespace

Swarm::Swarm(Settings settings)
    : settings_(std::move(settings)), seeds_(settings_.seed), tick_rate_(kDefaultTickRate) {
  for (const Group& group : settings_.groups) {
    if (group.players_per_stream == 0) throw Error("a stream needs players");
    for (std::size_t first = 0; first < group.players; first += group.players_per_stream) {
      seats_.push_back({.group = ledgers_.size(),
                        .players = std::min(group.players_per_stream, group.players - first),
                        .ramp_share = static_cast<double>(first) / static_cast<double>(group.players)});
    }
    ledgers_.push_back({group, {.players = group.players}});
  }
  if (seats_.empty()) throw Error("a swarm needs players");
  std::ranges::stable_sort(seats_, {}, &Seat::ramp_share);
  // In their own order, those that have joined part way up the ramp would all send in one part of the tick.
  turns_ = shuffled_indices(seats_.size(), seeds_);
}

void Swarm::run(double seconds) {
  const double end = Network::now() + seconds;
  for (double now = Network::now(); now < end; now = Network::now()) {
    open_due_streams(now);
    network_.poll(std::min(next_frame_, end) - now);
    play_due_frames(Network::now());
  }
}

void Swarm::open_due_streams(double now) {
  for (; opened_ < seats_.size() && start_ + seats_[opened_].ramp_share * settings_.ramp_up <= now;
       ++opened_) {
    Seat& seat = seats_[opened_];
    GroupLedger& ledger = ledgers_[seat.group];
    const BotStream::Plan plan{seat.players, seeds_.next(),
                               settings_.token_for ? settings_.token_for(ledger.group, opened_) : ""};
    seat.stream = std::make_unique<BotStream>(network_, settings_.server, plan, ledger, findings_);
  }
}

void Swarm::play_due_frames(double now) {
  const double tick = 1.0 / tick_rate_;
  const double between_frames = tick / static_cast<double>(seats_.size());
  // A stall is not made up for.
  const double skipped = std::max(now - tick - next_frame_, 0.0);
  next_frame_ += skipped;
  frames_.due += skipped / between_frames;
  frames_.late += skipped / between_frames;

  for (; next_frame_ <= now; next_frame_ += between_frames) {
    const double time = Network::now();
    frames_.due += 1.0;
    if (time - next_frame_ > tick / 2.0) frames_.late += 1.0;
    BotStream* stream = seats_[turns_[next_turn_]].stream.get();
    next_turn_ = (next_turn_ + 1) % turns_.size();
    if (stream == nullptr) continue;
    stream->play(time);
    if (stream->tick_rate() > 0) tick_rate_ = stream->tick_rate();
  }
}

bool Swarm::settled() const {
  return std::ranges::all_of(seats_, [](const Seat& seat) { return seat.stream && seat.stream->settled(); });
}

bool Swarm::over() const {
  return std::ranges::all_of(seats_, [](const Seat& seat) { return seat.stream && seat.stream->over(); });
}

Tally Swarm::take_tally(std::size_t group) {
  return std::exchange(ledgers_[group].tally, {});
}

FrameCount Swarm::take_frame_count() {
  return std::exchange(frames_, {});
}

void Swarm::expect_from(double now) {
  for (const Seat& seat : seats_) {
    if (seat.stream) seat.stream->expect_from(now);
  }
}

std::uint64_t Swarm::snapshots_expected(std::size_t group, double now) const {
  std::uint64_t count = 0;
  for (const Seat& seat : seats_) {
    if (seat.group == group && seat.stream) count += seat.stream->snapshots_expected(now);
  }
  return count;
}

}  // namespace footfall::load
