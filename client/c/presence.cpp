#include "client/c/presence.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"

namespace footfall::sdk {
namespace {

/// A stream that fails sooner than this does not shorten the next wait, so a flapping server is not hammered.
constexpr double kSteadySeconds = 5.0;

/// A join that takes longer does not save its events for the first frame, which would play them all at once.
constexpr double kSlowJoinSeconds = 1.0;

/// gRPC's codes for a connection that broke, which the server itself never sends.
constexpr StatusCode kCancelled{1};
constexpr StatusCode kUnknown{2};

/// The nearest of the codes that footfall.h names.
StatusCode reason_for(StatusCode code) {
  using enum StatusCode;
  for (const StatusCode named : {kOk, kDeadlineExceeded, kNotFound, kPermissionDenied, kResourceExhausted,
                                 kFailedPrecondition, kAborted, kUnavailable, kUnauthenticated}) {
    if (code == named) return code;
  }
  return code == kCancelled || code == kUnknown || code == kInternal ? kUnavailable : kInvalidArgument;
}

/// Whether the ids that were drawn from `before` mean the same in `after`. A resumed player may be one that a
/// restarted server made, for a stream that failed before it played.
bool carries_on(const ClientSession& before, const ClientSession& after) {
  const auto is_the_same = [&](EntityId id) {
    const Schema& was = *before.world().schema_of(id);
    const Schema* is = after.world().schema_of(id);
    return is == nullptr || (is->bundle_hash == was.bundle_hash && is->name == was.name);
  };
  return after.resumed() && std::ranges::equal(before.own_entities(), after.own_entities()) &&
         std::ranges::all_of(before.world().drawn_entities(), is_the_same);
}

}  // namespace

Presence::Presence(PresenceSettings settings)
    : settings_(std::move(settings)),
      cache_(settings_.cache_folder, settings_.seed),
      backoff_(settings_.seed) {
  if (settings_.simulated_link != LinkFaults{}) link_.emplace(settings_.simulated_link, settings_.seed, 0.0);
}

Presence::Request Presence::next_request() {
  if (requests_.empty()) return {};
  Request request = std::move(requests_.front());
  requests_.pop_front();
  return request;
}

bool Presence::next_message(std::string& bytes) {
  if (!stream_ || std::ranges::count(requests_, Request::kOpen, &Request::kind) > 0) return false;
  if (!link_) return stream_->take_outgoing(bytes);
  while (stream_->take_outgoing(bytes)) link_->send(BadLink::kToServer, bytes, now_);
  return link_->receive(BadLink::kToServer, bytes, now_);
}

void Presence::receive(std::string_view bytes, double now) {
  if (!stream_) return;
  if (link_) {
    link_->send(BadLink::kToClient, std::string(bytes), now);
  } else {
    stream_->receive(bytes, now);
  }
}

void Presence::stream_ended(Status status) {
  if (status.message.empty()) {
    status.message = status.ok()
                         ? "the server ended the stream"
                         : fmt::format("the stream ended with status {}", static_cast<int>(status.code));
  }
  if (!stream_) return;
  stream_->end(std::move(status));
  transport_ended_ = true;
}

void Presence::fetch_ended(BundleHash hash, const Status& status, std::string_view bytes) {
  if (!gathering_ || !cache_.awaits(hash)) return;
  if (!status.ok()) {
    return stream_->end({status.code, fmt::format("cannot fetch bundle {:016x}: {}", hash, status.message)});
  }
  try {
    cache_.add(hash, bytes);
  } catch (const Error& error) {
    stream_->end(
        {StatusCode::kFailedPrecondition, fmt::format("cannot use bundle {:016x}: {}", hash, error.what())});
  }
}

void Presence::keep_up(double now) {
  now_ = now;
  if (state_ == State::kEnded) return;
  if (!stream_) {
    if (now >= retry_at_.value_or(now)) open();
    return;
  }
  for (std::string bytes; link_ && link_->receive(BadLink::kToClient, bytes, now);)
    stream_->receive(bytes, now);
  stream_->check_silence(now);
  if (!stream_->ended() && stream_->needs_assets()) gather_assets();
  if (stream_->ended()) return fail(*stream_->ended());
  if (stream_ == played_) return;
  if (stream_->ready()) return start_playing();
  if (now - opened_at_ > kSlowJoinSeconds) stream_->advance(now);
}

void Presence::open() {
  JoinOptions join = settings_.join;
  // Only a named player gets their character back. A token has a name in it.
  if (join.player.empty() && join.token.empty() && !join.characters.empty()) {
    join.player = fmt::format("guest-{:012x}", settings_.seed >> 16);
  }
  stream_ = std::make_shared<ClientSession>(std::move(join), now_);
  if (link_) link_.emplace(settings_.simulated_link, settings_.seed, now_);
  opened_at_ = now_;
  if (!trying_since_) trying_since_ = now_;
  requests_.push_back({Request::kOpen});
}

void Presence::gather_assets() {
  if (!std::exchange(gathering_, true)) {
    for (const BundleHash hash : cache_.want(stream_->world().characters(), stream_->level_hash())) {
      requests_.push_back({Request::kFetch, hash, settings_.join.token});
    }
  }
  if (std::optional<RoomAssets> assets = cache_.assets()) stream_->equip(std::move(*assets));
}

void Presence::start_playing() {
  if (!played_ || !carries_on(*played_, *stream_)) ++epoch_;
  played_ = stream_;
  state_ = State::kPlaying;
  cause_ = {};
  failures_ = 0;
  playing_since_ = now_;
  if (held_ && player() != 0) played_->send_input(player(), *held_);
}

void Presence::close(Request::Kind how) {
  // A stream that the transport has yet to hear of needs no closing.
  const bool unopened =
      std::erase_if(requests_, [](const Request& it) { return it.kind == Request::kOpen; }) > 0;
  std::erase_if(requests_, [](const Request& it) { return it.kind == Request::kFetch; });
  if (!unopened) requests_.push_back({how});
  stream_.reset();
  gathering_ = transport_ended_ = false;
}

void Presence::fail(Status status) {
  cause_ = {reason_for(status.code), std::move(status.message)};
  ++failures_;
  if (state_ == State::kPlaying) {
    trying_since_ = now_;
    if (now_ - playing_since_ >= kSteadySeconds) backoff_.reset();
  }
  retry_at_ = now_ + backoff_.next();

  const bool passing =
      cause_.code == StatusCode::kUnavailable || cause_.code == StatusCode::kDeadlineExceeded;
  const bool has_fresh_token =
      cause_.code == StatusCode::kUnauthenticated && stream_->options().token != settings_.join.token;
  const bool retries = has_fresh_token || (passing && now_ - *trying_since_ < settings_.reconnect_seconds);
  state_ = !retries ? State::kEnded : played_ ? State::kReconnecting : State::kConnecting;

  // After a drop the server keeps the player's entity, which is in vain if they can never play there.
  const bool is_hopeless =
      cause_.code == StatusCode::kFailedPrecondition || cause_.code == StatusCode::kInvalidArgument;
  close(is_hopeless && !transport_ended_ ? Request::kLeave : Request::kDrop);
}

void Presence::send_input(const Input& input) {
  if (settings_.join.characters.empty()) throw Error("a spectator sends no input");
  if (!is_finite(input)) throw Error("an input holds a NaN or an infinity");
  held_ = input;
  if (state_ == State::kPlaying && player() != 0) played_->send_input(player(), input);
}

void Presence::set_token(std::string token) {
  settings_.join.token = std::move(token);
  if (state_ != State::kEnded || cause_.code != StatusCode::kUnauthenticated) return;
  state_ = played_ ? State::kReconnecting : State::kConnecting;
  trying_since_.reset();  // The wait stands, lest a game that keeps giving a bad token try in every frame.
}

void Presence::leave() {
  if (state_ == State::kEnded) return;
  state_ = State::kEnded;
  cause_ = {StatusCode::kOk, "the client left"};
  if (!stream_) return;
  stream_->end(cause_);
  close(Request::kLeave);
}

EntityId Presence::player() const {
  return played_ && !played_->own_entities().empty() ? played_->own_entities().front() : 0;
}

}  // namespace footfall::sdk
