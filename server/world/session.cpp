#include "server/world/session.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "server/world/limits.h"
#include "shared/wire/fragments.h"
#include "shared/wire/input_message.h"

namespace footfall {

Session::Session(std::shared_ptr<Peer> peer, const JoinRequest& request, std::vector<Sighted> own, Tick now,
                 const StreamTerms& terms)
    : peer_(std::move(peer)),
      view_kind_(request.view),
      focus_(request.focus),
      own_(std::move(own)),
      correctors_(request.predict ? own_.size() : 0),
      view_(own_),
      writer_(terms),
      read_allowance_(std::min(std::max<std::size_t>(own_.size(), 1) * kMaxMessagesPerTick * kMaxInputBytes,
                               kMaxClientMessageBytes)),
      window_(
          static_cast<std::size_t>(std::ceil(kAcknowledgeWindowSeconds * terms.tick_rate / terms.interval))),
      silence_limit_(static_cast<Tick>(kSilenceLimitSeconds * terms.tick_rate)),
      last_sent_(now) {
  unacknowledged_.reserve(window_);
}

void Session::send(const v1::ServerMessage& message, std::string& bytes) {
  message.SerializeToString(&bytes);
  if (bytes.size() <= kMaxFragmentBytes) {
    peer_->send(bytes);
    return;
  }
  for (const std::string& fragment : split_into_fragments(bytes)) peer_->send(fragment);
}

std::optional<Status> Session::listen(Tick now, SessionScratch& scratch) {
  // Bytes are bounded as well as messages, so that large ones cannot stretch the tick.
  std::size_t bytes = overread_;
  for (std::size_t count = 0; count < kMaxMessagesPerTick && bytes < read_allowance_; ++count) {
    const Peer::Inbox inbox = peer_->receive(scratch.bytes);
    if (inbox == Peer::Inbox::kEnded) return Status{};
    if (inbox == Peer::Inbox::kEmpty) break;
    bytes += scratch.bytes.size();
    if (!scratch.received.ParseFromString(scratch.bytes)) {
      return Status{StatusCode::kInvalidArgument, "the message is not a footfall.v1.ClientMessage"};
    }
    if (Status fault = handle(scratch.received); !fault.ok()) return fault;
  }
  overread_ = bytes - std::min(bytes, read_allowance_);

  const Tick waiting_since = unacknowledged_.empty() ? last_sent_ : unacknowledged_.front();
  if (now - waiting_since < silence_limit_) return std::nullopt;
  return Status{StatusCode::kDeadlineExceeded,
                fmt::format("no snapshot was acknowledged for {} s; send acknowledged_tick as they arrive",
                            kSilenceLimitSeconds)};
}

Status Session::handle(const v1::ClientMessage& message) {
  if (message.has_join()) return {StatusCode::kInvalidArgument, "this stream has joined already"};
  const Tick acknowledged = message.acknowledged_tick();
  if (acknowledged > last_sent_) {
    return {StatusCode::kInvalidArgument,
            fmt::format("tick {} is acknowledged, but was not sent", acknowledged)};
  }
  acknowledged_ = std::max(acknowledged_, acknowledged);
  unacknowledged_.erase(unacknowledged_.begin(), std::ranges::upper_bound(unacknowledged_, acknowledged));

  for (const v1::PlayerInput& input : message.inputs()) {
    if (Status fault = handle(input); !fault.ok()) return fault;
  }
  return {};
}

Status Session::handle(const v1::PlayerInput& message) {
  const auto owned = std::ranges::lower_bound(own_, message.entity(), {}, &Sighted::id);
  if (owned == own_.end() || owned->id != message.entity()) {
    return {StatusCode::kPermissionDenied,
            fmt::format("this stream does not drive entity {}", message.entity())};
  }
  if (message.sequence() > kMaxSequence) {
    return {StatusCode::kInvalidArgument,
            fmt::format("input {} is numbered too high; count ticks from 1", message.sequence())};
  }
  if (message.axes_size() > int{kMaxAxes}) {
    return {StatusCode::kInvalidArgument, fmt::format("input {} has {} axes, and the most is {}",
                                                      message.sequence(), message.axes_size(), kMaxAxes)};
  }
  const Input input = read_input(message);
  if (!is_finite(input) || !std::isfinite(message.view_tick())) {
    return {StatusCode::kInvalidArgument,
            fmt::format("input {} holds a NaN or an infinity", message.sequence())};
  }
  const double view_tick = message.view_tick() != 0.0 ? message.view_tick() : static_cast<double>(last_sent_);
  owned->entity->inputs().push({.sequence = static_cast<std::int64_t>(message.sequence()),
                                .view_tick = view_tick,
                                .input = clamped(input),
                                .hold = message.hold(),
                                .predicted_hash = message.predicted_hash(),
                                .acknowledged = acknowledged_});
  return {};
}

void Session::take_inputs(const Population& population, EntityScratch& scratch) {
  for (std::size_t i = 0; i < correctors_.size(); ++i) correctors_[i].before_step(*own_[i].entity);
  for (const Sighted& owned : own_) {
    const EntityId wanted = owned.entity->take_input().target;
    if (wanted == 0 || wanted == owned.id || !std::ranges::binary_search(view_, wanted, {}, &Sighted::id))
      continue;
    // The view is the last tick's, and some in it may have left since.
    if (const Entity* target = population.find(wanted)) owned.entity->lock_on(*target, scratch);
  }
}

void Session::publish(Tick tick, std::uint32_t tick_microseconds, Interest& interest,
                      SessionScratch& scratch) {
  if (view_kind_ == View::kNearby) interest.look(own_, focus_, view_);
  writer_.observe(tick, view_);
  for (std::size_t i = 0; i < correctors_.size(); ++i) correctors_[i].after_step(*own_[i].entity);
  if (!terms().has_snapshot(tick)) return;

  // A finished write proves nothing: a transport buffers minutes of snapshots for a client that reads none.
  // The second test is for a client that acknowledges without reading.
  if (unacknowledged_.size() >= window_ || peer_->unsent() >= window_) return;

  v1::Snapshot& snapshot = *scratch.sent.mutable_snapshot();
  snapshot.Clear();
  writer_.write(tick, view_, own_, scratch.posing, snapshot);
  snapshot.set_tick_microseconds(tick_microseconds);
  write_own(tick, snapshot);
  send(scratch.sent, scratch.bytes);
  writer_.charge(scratch.bytes.size());
  unacknowledged_.push_back(tick);
  last_sent_ = tick;
}

void Session::write_own(Tick tick, v1::Snapshot& snapshot) {
  std::optional<std::int64_t> least_spare;
  for (const Sighted& owned : own_) {
    const InputQueue& inputs = owned.entity->inputs();
    snapshot.add_applied_inputs(static_cast<std::uint64_t>(inputs.applied().sequence));
    if (const std::optional spare = inputs.spare())
      least_spare = std::min(*spare, least_spare.value_or(*spare));
  }
  snapshot.set_spare_input(static_cast<std::int32_t>(least_spare.value_or(0)));
  for (std::size_t i = 0; i < correctors_.size(); ++i) {
    correctors_[i].write(tick, *own_[i].entity, *snapshot.add_own_states());
  }
}

}  // namespace footfall
