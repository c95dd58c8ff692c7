#include "server/world/session.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "server/world/limits.h"
#include "server/world/look_ahead.h"
#include "shared/wire/fragments.h"
#include "shared/wire/input_message.h"
#include "shared/wire/message_parts.h"

namespace footfall {

Session::Session(std::shared_ptr<Peer> peer, const JoinRequest& request, std::vector<Sighted> own, Tick now,
                 const StreamTerms& terms, bool may_set_parameters)
    : peer_(std::move(peer)),
      view_kind_(request.view),
      focus_(request.focus),
      may_set_parameters_(may_set_parameters),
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
  for (const Sighted& owned : own_) welcomed_.push_back(owned.id);
}

void Session::send(const v1::ServerMessage& message, SessionScratch& scratch) {
  std::string& bytes = scratch.bytes;
  message.SerializeToString(&bytes);
  scratch.counts.sent_bytes += bytes.size();
  if (bytes.size() <= kMaxFragmentBytes) {
    peer_->send(bytes);
    return;
  }
  for (const std::string& fragment : split_into_fragments(bytes)) peer_->send(fragment);
}

std::optional<Ending> Session::listen(Tick now, SessionScratch& scratch) {
  using event::Leaving;
  scratch.commands.clear();
  // Bytes are bounded as well as messages, so that large ones cannot stretch the tick.
  std::size_t bytes = overread_;
  for (std::size_t count = 0; count < kMaxMessagesPerTick && bytes < read_allowance_; ++count) {
    const Peer::Inbox inbox = peer_->receive(scratch.bytes);
    if (inbox == Peer::Inbox::kEnded) return Ending{};
    if (inbox == Peer::Inbox::kDropped)
      return Ending{Leaving::kLost, {StatusCode::kUnavailable, "the connection was lost"}};
    if (inbox == Peer::Inbox::kEmpty) break;
    bytes += scratch.bytes.size();
    scratch.counts.received_bytes += scratch.bytes.size();
    if (scratch.bytes.size() > read_allowance_) {
      if (Status fault = check_parts(scratch.bytes); !fault.ok()) return Ending{Leaving::kFault, fault};
    }
    if (!scratch.received.ParseFromString(scratch.bytes)) {
      return Ending{Leaving::kFault,
                    {StatusCode::kInvalidArgument, "the message is not a footfall.v1.ClientMessage"}};
    }
    if (Status fault = handle(scratch.received, scratch); !fault.ok()) return Ending{Leaving::kFault, fault};
  }
  overread_ = bytes - std::min(bytes, read_allowance_);

  const Tick waiting_since = unacknowledged_.empty() ? last_sent_ : unacknowledged_.front();
  if (now - waiting_since < silence_limit_) return std::nullopt;
  return Ending{Leaving::kLost,
                {StatusCode::kDeadlineExceeded,
                 fmt::format("no snapshot was acknowledged for {} s; send acknowledged_tick as they arrive",
                             kSilenceLimitSeconds)}};
}

Status Session::handle(const v1::ClientMessage& message, SessionScratch& scratch) {
  if (message.has_join()) return {StatusCode::kInvalidArgument, "this stream has joined already"};
  const Tick acknowledged = message.acknowledged_tick();
  if (acknowledged > last_sent_) {
    return {StatusCode::kInvalidArgument,
            fmt::format("tick {} is acknowledged, but was not sent", acknowledged)};
  }
  acknowledged_ = std::max(acknowledged_, acknowledged);
  unacknowledged_.erase(unacknowledged_.begin(), std::ranges::upper_bound(unacknowledged_, acknowledged));

  if (message.has_inspect()) writer_.inspect(message.inspect());
  std::size_t next = 0;
  for (const v1::PlayerInput& input : message.inputs()) {
    if (Status fault = handle(input, next, scratch.counts); !fault.ok()) return fault;
  }
  for (const v1::ParameterChange& change : message.parameters()) {
    if (Status fault = handle(change, scratch.commands); !fault.ok()) return fault;
  }
  return {};
}

Entity* Session::find_own(EntityId id) const {
  const auto owned = std::ranges::lower_bound(own_, id, {}, &Sighted::id);
  return owned != own_.end() && owned->id == id ? owned->entity : nullptr;
}

/// A client cannot know yet that an entity has been removed, so what it says of one is no fault.
Status Session::check_welcomed(EntityId id) const {
  if (std::ranges::binary_search(welcomed_, id)) return {};
  return {StatusCode::kPermissionDenied, fmt::format("this stream does not drive entity {}", id)};
}

Status Session::handle(const v1::ParameterChange& message, std::vector<Command>& commands) const {
  if (!may_set_parameters_) return {StatusCode::kPermissionDenied, "this room lets no client set parameters"};
  const Entity* entity = find_own(message.entity());
  if (entity == nullptr) return check_welcomed(message.entity());
  const std::vector<Parameter>& parameters = entity->character().archetype.character().controller.parameters;
  if (message.parameter() >= parameters.size()) {
    return {StatusCode::kInvalidArgument, fmt::format("parameter {} is out of range: there are {}",
                                                      message.parameter(), parameters.size())};
  }
  commands.emplace_back(
      command::SetParameter{entity->id(), parameters[message.parameter()].name, message.value()});
  return {};
}

/// Inputs mostly come by rising id, so `next` is tried before a search.
Status Session::handle(const v1::PlayerInput& message, std::size_t& next, RoomCounts& counts) {
  prefetch_inputs(own_, next);
  const bool is_next = next < own_.size() && own_[next].id == message.entity();
  Entity* entity = is_next ? own_[next++].entity : find_own(message.entity());
  if (entity == nullptr) return check_welcomed(message.entity());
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
  const auto sequence = static_cast<std::int64_t>(message.sequence());
  ++counts.inputs;
  if (!message.hold() && entity->inputs().has_missed(sequence)) ++counts.late_inputs;
  entity->inputs().push({.sequence = sequence,
                         .view_tick = view_tick,
                         .input = clamped(input),
                         .hold = message.hold(),
                         .predicted_hash = message.predicted_hash(),
                         .acknowledged = acknowledged_});
  return {};
}

void Session::before_step(Tick tick, const Population& population, EntityScratch& scratch) {
  for (std::size_t i = 0; i < own_.size(); ++i) {
    prefetch_inputs(own_, i);
    const Sighted& owned = own_[i];
    const bool has_input = owned.entity->forced_target() != 0;
    if (!has_input) owned.entity->take_input(tick);
    if (!correctors_.empty()) correctors_[i].before_step(*owned.entity);
    if (has_input) continue;
    const EntityId wanted = owned.entity->step_input().input.target;
    if (wanted == 0 || wanted == owned.id || !std::ranges::binary_search(view_, wanted, {}, &Sighted::id))
      continue;
    // The view is the last tick's, and some in it may have left since.
    if (const Entity* target = population.find(wanted)) owned.entity->lock_on(*target, scratch);
  }
}

void Session::release(std::span<const EntityId> ids) {
  const auto goes = [&](const Sighted& sighted) { return std::ranges::binary_search(ids, sighted.id); };
  std::vector<Corrector> kept;
  for (std::size_t i = 0; i < correctors_.size(); ++i) {
    if (!goes(own_[i])) kept.push_back(std::move(correctors_[i]));
  }
  correctors_ = std::move(kept);
  std::erase_if(own_, goes);
  std::erase_if(view_, goes);
}

bool Session::prepare(Tick tick, std::span<const LimbHit> hits, float shed_beyond, Interest& interest,
                      std::vector<FeedNeed>& needs) {
  if (view_kind_ == View::kNearby) interest.look(own_, focus_, view_);
  writer_.observe(tick, view_, hits);
  for (std::size_t i = 0; i < correctors_.size(); ++i) correctors_[i].after_step(*own_[i].entity);
  if (!terms().has_snapshot(tick)) return false;

  // A finished write proves nothing: a transport buffers minutes of snapshots for a client that reads none.
  // The second test is for a client that acknowledges without reading.
  if (unacknowledged_.size() >= window_ || peer_->unsent() >= window_) return false;
  writer_.choose(tick, view_, own_, shed_beyond, needs);
  return true;
}

void Session::publish(Tick tick, std::uint32_t tick_microseconds, SessionScratch& scratch) {
  v1::Snapshot& snapshot = *scratch.sent.mutable_snapshot();
  snapshot.Clear();
  writer_.write(tick, view_, scratch.posing, snapshot);
  snapshot.set_tick_microseconds(tick_microseconds);
  write_own(tick, snapshot);
  send(scratch.sent, scratch);
  ++scratch.counts.snapshots;
  writer_.charge(scratch.bytes.size());
  unacknowledged_.push_back(tick);
  last_sent_ = tick;
}

void Session::write_own(Tick tick, v1::Snapshot& snapshot) {
  std::optional<std::int64_t> least_spare;
  std::size_t next = 0;
  for (const EntityId id : welcomed_) {
    v1::OwnState* state = correctors_.empty() ? nullptr : snapshot.add_own_states();
    if (next == own_.size() || own_[next].id != id) {
      snapshot.add_applied_inputs(0);
      continue;
    }
    prefetch_inputs(own_, next);
    const Entity& entity = *own_[next].entity;
    snapshot.add_applied_inputs(static_cast<std::uint64_t>(entity.inputs().applied().sequence));
    if (const std::optional spare = entity.inputs().spare())
      least_spare = std::min(*spare, least_spare.value_or(*spare));
    if (state != nullptr) correctors_[next].write(tick, entity, *state);
    ++next;
  }
  snapshot.set_spare_input(static_cast<std::int32_t>(least_spare.value_or(0)));
}

}  // namespace footfall
