#include "server/world/roster.h"

#include <algorithm>
#include <cmath>

#include "shared/wire/schema_message.h"

namespace footfall {
namespace {

using event::Leaving;

StreamTerms grant(const JoinRequest& request, const RoomSettings& room) {
  StreamTerms terms{request.pose, request.encoding, room.tick_rate, 1, room.byte_budget};
  terms.interval = std::clamp(request.snapshot_interval, 1U, terms.longest_interval());
  if (request.byte_budget > 0 && (room.byte_budget == 0 || request.byte_budget < room.byte_budget)) {
    terms.byte_budget = request.byte_budget;
  }
  return terms;
}

template <typename Kind, typename... Details>
void announce(EventList& events, const Roster::Stay& stay, const Details&... details) {
  events.add(stay.entities.empty() ? 0 : stay.entities.front(),
             Kind{{stay.player, stay.entities}, details...});
}

}  // namespace

Roster::Roster(const RoomSettings& settings, Simulation& simulation, EventList& events, BundleHash level_hash)
    : settings_(settings),
      simulation_(simulation),
      events_(events),
      level_hash_(level_hash),
      interest_(settings.view_radius) {
  scratch_.posing.level = &settings.level;
}

Roster::Stay* Roster::resumed_by(const JoinRequest& request) {
  if (request.player.empty() || request.characters.empty()) return nullptr;
  const auto found = std::ranges::find_if(
      stays_, [&](const Stay& stay) { return stay.player == request.player && !stay.entities.empty(); });
  return found == stays_.end() ? nullptr : &*found;
}

void Roster::admit(const JoinRequest& request, std::shared_ptr<Peer> peer, std::vector<EntityId> entities) {
  Stay& stay = stays_.emplace_back(Stay{.player = request.player, .entities = std::move(entities)});
  connect(stay, request, std::move(peer), false);
  announce<event::Joined>(events_, stay);
}

void Roster::resume(Stay& stay, const JoinRequest& request, std::shared_ptr<Peer> peer) {
  if (stay.session) drop(stay, {StatusCode::kAborted, "this player has joined again, on another stream"});
  connect(stay, request, std::move(peer), true);
  announce<event::Returned>(events_, stay);
}

void Roster::connect(Stay& stay, const JoinRequest& request, std::shared_ptr<Peer> peer, bool resumed) {
  const StreamTerms terms = grant(request, settings_);
  std::vector<Sighted> own;
  for (const EntityId id : stay.entities) {
    Entity* entity = simulation_.population().find(id);
    entity->hand_to(Driver::kStream, InputQueue(settings_.tick_rate, request.predict),
                    ViewClock(settings_.tick_rate, terms.interval));
    own.push_back({id, entity});
  }
  stay.session = std::make_unique<Session>(std::move(peer), request, std::move(own), simulation_.now(), terms,
                                           settings_.clients_set_parameters);
  welcome(*stay.session, resumed);
}

void Roster::welcome(Session& session, bool resumed) {
  v1::ServerMessage message;
  v1::Welcome& welcome = *message.mutable_welcome();
  welcome.set_room(settings_.name);
  welcome.set_tick_rate(static_cast<std::uint32_t>(settings_.tick_rate));
  welcome.set_view_radius(settings_.view_radius);
  welcome.set_level_hash(level_hash_);
  for (const Sighted& owned : session.own()) welcome.add_entities(owned.id);
  welcome.set_snapshot_interval(session.terms().interval);
  welcome.set_byte_budget(session.terms().byte_budget);
  welcome.set_resumed(resumed);
  welcome.set_may_set_parameters(settings_.clients_set_parameters);
  for (const auto& character : settings_.characters) {
    v1::CharacterInfo& info = *welcome.add_characters();
    write_schema(character->schema, info);
    if (session.terms().pose == PoseMode::kJoints) write_skeleton(character->schema, info);
  }
  session.send(message, scratch_.bytes);
}

void Roster::listen(const Apply& apply) {
  const Tick now = simulation_.now();
  for (Stay& stay : stays_) {
    if (!stay.session) {
      if (now >= stay.expiry) end(stay, {Leaving::kLost, {.message = "the grace period has run out"}});
      continue;
    }
    std::optional<Ending> ending = stay.session->listen(now, scratch_);
    if (!ending && !scratch_.commands.empty()) {
      if (Status fault = apply(scratch_.commands); !fault.ok()) ending = {Leaving::kFault, std::move(fault)};
    }
    if (!ending) continue;
    const bool may_return = !stay.player.empty() && !stay.entities.empty() && settings_.grace_seconds > 0.0;
    if (ending->why == Leaving::kLost && may_return) {
      drop(stay, ending->status);
    } else {
      end(stay, *ending);
    }
  }
  sweep();
}

void Roster::before_step() {
  for (const Stay& stay : stays_) {
    if (stay.session) stay.session->before_step(simulation_.population(), simulation_.scratch());
  }
}

void Roster::publish(std::uint32_t tick_microseconds) {
  if (stays_.empty()) return;
  interest_.survey(simulation_.population());
  for (const Stay& stay : stays_) {
    if (!stay.session) continue;
    stay.session->publish(simulation_.now(), tick_microseconds, simulation_.hits(), interest_, scratch_);
  }
}

std::vector<Roster::Stay*> Roster::kicked_by(const command::Kick& kick) {
  const Entity* entity = kick.player.empty() ? simulation_.population().find(kick.entity) : nullptr;
  const auto driver = std::ranges::find_if(stays_, [&](const Stay& stay) {
    return entity != nullptr && std::ranges::binary_search(stay.entities, entity->id());
  });
  const std::string& player = driver != stays_.end() ? driver->player : kick.player;
  std::vector<Stay*> kicked;
  for (auto stay = stays_.begin(); stay != stays_.end(); ++stay) {
    if (stay == driver || (!player.empty() && stay->player == player)) kicked.push_back(&*stay);
  }
  return kicked;
}

void Roster::kick(const command::Kick& kick) {
  const Status status{StatusCode::kPermissionDenied,
                      kick.reason.empty() ? "kicked" : "kicked: " + kick.reason};
  for (Stay* stay : kicked_by(kick)) end(*stay, {Leaving::kKicked, status});
  sweep();
}

void Roster::remove(std::span<const EntityId> ids) {
  if (ids.empty()) return;
  const auto goes = [&](EntityId id) { return std::ranges::binary_search(ids, id); };
  for (Stay& stay : stays_) {
    if (std::ranges::none_of(stay.entities, goes)) continue;
    if (std::ranges::all_of(stay.entities, goes)) {
      end(stay,
          {Leaving::kRemoved, {StatusCode::kNotFound, "the game has removed this stream's last entity"}});
    } else if (stay.session) {
      stay.session->release(ids);
    }
    std::erase_if(stay.entities, goes);
  }
  sweep();
  simulation_.remove(ids);
}

void Roster::close(const Status& status) {
  for (Stay& stay : stays_) end(stay, {Leaving::kClosed, status});
  sweep();
}

std::size_t Roster::stream_count() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(stays_, [](const Stay& stay) { return stay.session != nullptr; }));
}

void Roster::drop(Stay& stay, const Status& status) {
  stay.session->close(status);
  stay.session.reset();
  stay.expiry =
      simulation_.now() + static_cast<Tick>(std::ceil(settings_.grace_seconds * settings_.tick_rate));
  for (const EntityId id : stay.entities) {
    simulation_.population().find(id)->hand_to(Driver::kAbsent, InputQueue(settings_.tick_rate, false), {});
  }
  announce<event::Dropped>(events_, stay);
}

void Roster::end(Stay& stay, const Ending& ending) {
  if (stay.session) stay.session->close(ending.status);
  stay.is_over = true;
  announce<event::Left>(events_, stay, ending.why, ending.status.message);
}

void Roster::sweep() {
  std::vector<EntityId> ids;
  for (const Stay& stay : stays_) {
    if (stay.is_over) ids.insert(ids.end(), stay.entities.begin(), stay.entities.end());
  }
  std::erase_if(stays_, [](const Stay& stay) { return stay.is_over; });
  std::ranges::sort(ids);
  simulation_.remove(ids);
}

}  // namespace footfall
