#include "server/backend/event_watch.h"

#include <set>

#include "server/backend/fields.h"
#include "server/world/room.h"

namespace footfall {
namespace {

using Message = v1::RoomEvent;

// Each kind of event, as a message.

void write(const event::Spawned& spawned, Message& message) {
  message.set_kind(Message::KIND_SPAWN);
  message.set_name(std::string(spawned.character));
  message.set_player(spawned.player);
  write_place(spawned.place, *message.mutable_spawn()->mutable_place());
}

void write(const event::Removed& removed, Message& message) {
  message.set_kind(Message::KIND_REMOVE);
  message.set_player(removed.player);
}

void write(Message::Kind kind, const event::Presence& presence, Message& message) {
  message.set_kind(kind);
  message.set_player(presence.player);
  message.mutable_presence()->mutable_entities()->Add(presence.entities.begin(), presence.entities.end());
}

void write(const event::Joined& joined, Message& message) {
  write(Message::KIND_JOIN, joined, message);
}

void write(const event::Dropped& dropped, Message& message) {
  write(Message::KIND_DROP, dropped, message);
}

void write(const event::Returned& returned, Message& message) {
  write(Message::KIND_RETURN, returned, message);
}

Message::Presence::Cause cause_of(event::Leaving why) {
  switch (why) {
    case event::Leaving::kQuit: return Message::Presence::CAUSE_QUIT;
    case event::Leaving::kLost: return Message::Presence::CAUSE_LOST;
    case event::Leaving::kFault: return Message::Presence::CAUSE_FAULT;
    case event::Leaving::kKicked: return Message::Presence::CAUSE_KICKED;
    case event::Leaving::kRemoved:
    case event::Leaving::kClosed: break;
  }
  return Message::Presence::CAUSE_REMOVED;
}

void write(const event::Left& left, Message& message) {
  write(Message::KIND_LEAVE, left, message);
  message.mutable_presence()->set_cause(cause_of(left.why));
  message.mutable_presence()->set_reason(left.reason);
}

void write(const event::ButtonPressed& press, Message& message) {
  message.set_kind(Message::KIND_BUTTON);
  message.set_name(std::string(press.button));
  Message::Button& button = *message.mutable_button();
  button.set_view_tick(press.view_tick);
  write_place(press.root, *button.mutable_place());
  button.set_look(press.look);
  button.set_pitch(press.pitch);
  write_plain(aim_direction(press.look, press.pitch), *button.mutable_aim());
  button.set_target(press.target);
}

void write(const event::Animation& passed, Message& message) {
  message.set_kind(Message::KIND_ANIMATION);
  message.set_name(passed.event->name);
  Message::Animation& animation = *message.mutable_animation();
  animation.set_layer(std::string(passed.layer));
  animation.set_clip(std::string(passed.clip));
  animation.set_weight(passed.weight);
  animation.set_float_value(passed.event->float_value);
  animation.set_int_value(passed.event->int_value);
  animation.set_string_value(passed.event->string_value);
  animation.set_object_name(passed.event->object_name);
}

void write(Message::Kind kind, const event::StateChange& change, Message& message) {
  message.set_kind(kind);
  message.set_name(std::string(change.state));
  Message::State& state = *message.mutable_state();
  state.set_layer(std::string(change.layer));
  state.set_path(std::string(change.path));
  state.set_tag(std::string(change.tag));
  for (const std::string& behaviour : change.behaviours) state.add_behaviours(behaviour);
}

void write(const event::StateEntered& entered, Message& message) {
  write(Message::KIND_STATE_ENTER, entered, message);
}

void write(const event::StateExited& exited, Message& message) {
  write(Message::KIND_STATE_EXIT, exited, message);
}

void write(const event::Hit& struck, Message& message) {
  message.set_kind(Message::KIND_HIT);
  message.set_name(struck.cause);
  Message::Hit& hit = *message.mutable_hit();
  hit.set_attacker(struck.attacker);
  hit.set_hitbox(std::string(struck.limb));
  write_plain(struck.point, *hit.mutable_point());
  hit.set_blocked(struck.blocked);
  hit.set_reported(struck.reported);
}

Message message_of(const RoomEvent& event, std::uint64_t sequence) {
  Message message;
  message.set_sequence(sequence);
  message.set_tick(event.tick);
  message.set_entity(event.entity);
  std::visit([&](const auto& what) { write(what, message); }, event.what);
  return message;
}

class Filter {
 public:
  explicit Filter(const v1::WatchEventsRequest& request)
      : kinds_(request.kinds().begin(), request.kinds().end()),
        entities_(request.entities().begin(), request.entities().end()),
        names_(request.names().begin(), request.names().end()) {
    for (const int kind : kinds_) {
      if (kind != Message::KIND_UNSPECIFIED && Message::Kind_IsValid(kind)) continue;
      throw Error(fmt::format("kinds has {}, which is no kind of event that this server has", kind));
    }
  }

  [[nodiscard]] bool passes(const Message& event) const {
    return (kinds_.empty() || kinds_.contains(event.kind())) &&
           (names_.empty() || names_.contains(event.name())) && (entities_.empty() || involves(event));
  }

 private:
  [[nodiscard]] bool involves(const Message& event) const {
    const auto is_wanted = [&](EntityId entity) { return entities_.contains(entity); };
    return is_wanted(event.entity()) || (event.has_hit() && is_wanted(event.hit().attacker())) ||
           std::ranges::any_of(event.presence().entities(), is_wanted);
  }

  std::set<int> kinds_;
  std::set<EntityId> entities_;
  std::set<std::string> names_;
};

/// It takes no more from the log until its last response has gone, so that response is all that it holds.
class Watch : public std::enable_shared_from_this<Watch> {
 public:
  Watch(const v1::WatchEventsRequest& request, std::shared_ptr<HostedRoom> room, Reply reply,
        Quota::Share place)
      : reply_(std::move(reply)),
        place_(std::move(place)),
        room_(std::move(room)),
        filter_(request),
        after_(request.has_after() ? request.after() : room_->events().newest()) {}

  void advance() {
    const EventLog::Excerpt excerpt = room_->events().read(after_, kMaxEventsPerResponse);
    if (const std::optional<Status> end = ending(excerpt)) return reply_.call().finish(*end);

    const v1::WatchEventsResponse response = take(excerpt);
    const auto again = [self = shared_from_this()] { self->advance(); };
    if (response.events().empty() && excerpt.tick < heartbeat_) {
      room_->events().wait(after_, heartbeat_, [reply = reply_, again] { reply.call().defer(again); });
    } else {
      heartbeat_ = excerpt.tick + static_cast<Tick>(kHeartbeatSeconds * room_->facts().settings.tick_rate);
      reply_.call().write(response.SerializeAsString(), again);
    }
  }

 private:
  [[nodiscard]] std::optional<Status> ending(const EventLog::Excerpt& excerpt) const {
    if (after_ > excerpt.newest) {
      return Status{StatusCode::kOutOfRange,
                    fmt::format("after is {}, but the room's newest event is {}", after_, excerpt.newest)};
    }
    if (after_ < excerpt.forgotten) {
      return Status{
          StatusCode::kOutOfRange,
          fmt::format("the watcher is too far behind: events {} to {} are no longer kept; watch from "
                      "now, and read the room afresh with GetEntities",
                      after_ + 1, excerpt.forgotten)};
    }
    return after_ == excerpt.newest ? excerpt.end : std::nullopt;
  }

  [[nodiscard]] v1::WatchEventsResponse take(const EventLog::Excerpt& excerpt) {
    v1::WatchEventsResponse response;
    std::size_t bytes = 0;
    for (const RoomEvent& event : excerpt.events) {
      if (bytes >= kPageBytes) break;
      Message message = message_of(event, ++after_);
      if (!filter_.passes(message)) continue;
      bytes += message.ByteSizeLong();
      *response.add_events() = std::move(message);
    }
    response.set_last_sequence(after_);
    response.set_room_id(room_->facts().id);
    response.set_tick(excerpt.tick);
    return response;
  }

  Reply reply_;
  Quota::Share place_;
  std::shared_ptr<HostedRoom> room_;
  Filter filter_;
  std::uint64_t after_;  ///< The last event that has been sent or filtered out.
  Tick heartbeat_ = 0;   ///< From this tick on, even an empty response is sent.
};

}  // namespace

void watch_events(const v1::WatchEventsRequest& request, std::shared_ptr<HostedRoom> room, const Reply& reply,
                  Quota::Share place) {
  if (request.after() > 0 && request.room() != room->facts().id) {
    throw Error(
        "to resume, room must be the room_id that came with that sequence, since a name can be used again");
  }
  std::make_shared<Watch>(request, std::move(room), reply, std::move(place))->advance();
}

}  // namespace footfall
