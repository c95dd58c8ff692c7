#include "server/world/roster.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "shared/wire/schema_message.h"

namespace footfall {
namespace {

using event::Leaving;

// The work of a pass over the streams, counted in entities.
constexpr std::size_t kWorkOfStream = 8;
constexpr std::size_t kWorkInPart = 128;

constexpr std::size_t kLeastNeedsToShare = 64;

/// Of the view radius. In an even crowd, eight in nine are further.
constexpr double kNeverShedShare = 1.0 / 3.0;

Disconnect disconnect_for(const Ending& ending) {
  switch (ending.why) {
    case Leaving::kQuit: return Disconnect::kQuit;
    case Leaving::kLost:
      return ending.status.code == StatusCode::kDeadlineExceeded ? Disconnect::kSilent : Disconnect::kLost;
    case Leaving::kFault: return Disconnect::kFault;
    case Leaving::kKicked: return Disconnect::kKicked;
    case Leaving::kRemoved: return Disconnect::kRemoved;
    case Leaving::kClosed: break;
  }
  return Disconnect::kClosed;
}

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

Roster::Desk::Desk(const Roster& roster) : interest(roster.grid_, roster.simulation_.population()) {
  scratch.posing.level = &roster.settings_.level;
}

Roster::Roster(const RoomSettings& settings, Simulation& simulation, EventList& events, BundleHash level_hash)
    : settings_(settings),
      simulation_(simulation),
      events_(events),
      level_hash_(level_hash),
      grid_(Interest::radii_for(settings.view_radius)),
      crew_(settings.workers.get(), [this] { return std::make_unique<Desk>(*this); }) {}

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
  if (stay.session)
    drop(stay, Disconnect::kReplaced,
         {StatusCode::kAborted, "this player has joined again, on another stream"});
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
  session.send(message, crew_.desk().scratch);
}

std::size_t Roster::grain() const {
  const std::size_t work = stays_.size() * kWorkOfStream + simulation_.population().size();
  return stays_.empty() ? 1 : std::max<std::size_t>(stays_.size() * kWorkInPart / work, 1);
}

template <typename Job>
void Roster::share_streams(const Job& job) {
  crew_.share(stays_.size(), grain(), [&](const Part& part, Desk& desk) {
    for (std::size_t i = part.first; i < part.end; ++i) {
      if (stays_[i].session) job(stays_[i], desk);
    }
  });
}

void Roster::listen(const Apply& apply) {
  share_streams([&](Stay& stay, Desk& desk) {
    stay.ending = stay.session->listen(simulation_.now(), desk.scratch);
    stay.commands = desk.scratch.commands;
  });
  for (Stay& stay : stays_) settle(stay, apply);
  sweep();
}

/// Acts on what its stream has said, or on its absence.
void Roster::settle(Stay& stay, const Apply& apply) {
  if (!stay.session) {
    if (simulation_.now() >= stay.expiry)
      end(stay, {Leaving::kLost, {.message = "the grace period has run out"}});
    return;
  }
  if (!stay.ending && !stay.commands.empty()) {
    if (Status fault = apply(stay.commands); !fault.ok()) stay.ending = {Leaving::kFault, std::move(fault)};
  }
  if (!stay.ending) return;
  const bool may_return = !stay.player.empty() && !stay.entities.empty() && settings_.grace_seconds > 0.0;
  if (stay.ending->why == Leaving::kLost && may_return) {
    drop(stay, disconnect_for(*stay.ending), stay.ending->status);
  } else {
    end(stay, *stay.ending);
  }
}

void Roster::before_step() {
  share_streams([&](Stay& stay, Desk& desk) {
    stay.session->before_step(simulation_.now(), simulation_.population(), desk.entity_scratch);
  });
}

// Some records are made only when asked for, by whichever stream is first. Workers must not do that at once,
// so a stream that needs any waits until all are known, and have been made.
void Roster::publish(std::uint32_t tick_microseconds) {
  const auto looks = [](const Stay& stay) {
    return stay.session && stay.session->view_kind() == View::kNearby;
  };
  if (std::ranges::any_of(stays_, looks)) grid_.rebuild(simulation_.places());

  const Tick now = simulation_.now();
  const bool is_shared = crew_.would_share(stays_.size(), grain());
  const float shed_beyond = is_shedding_ ? static_cast<float>(settings_.view_radius * kNeverShedShare)
                                         : std::numeric_limits<float>::infinity();
  share_streams([&](Stay& stay, Desk& desk) {
    desk.needs.clear();
    if (!stay.session->prepare(now, simulation_.hits(), shed_beyond, desk.interest, desk.needs)) {
      if (stay.session->terms().has_snapshot(now)) ++desk.scratch.counts.skipped_snapshots;
      return;
    }
    stay.awaits_feeds = is_shared && !desk.needs.empty();
    if (!stay.awaits_feeds) return stay.session->publish(now, tick_microseconds, desk.scratch);
    for (const FeedNeed& need : desk.needs) {
      desk.grouped_needs[need.entity->id() % kSupplyGroups].push_back(need);
    }
  });
  if (std::ranges::none_of(stays_, &Stay::awaits_feeds)) return;

  supply_feeds();
  share_streams([&](Stay& stay, Desk& desk) {
    if (std::exchange(stay.awaits_feeds, false)) stay.session->publish(now, tick_microseconds, desk.scratch);
  });
}

void Roster::supply_feeds() {
  std::size_t count = 0;
  for (const auto& desk : crew_.desks()) {
    for (const std::vector<FeedNeed>& needs : desk->grouped_needs) count += needs.size();
  }
  const std::size_t groups_in_part = count < kLeastNeedsToShare ? kSupplyGroups : 1;
  crew_.share(kSupplyGroups, groups_in_part, [&](const Part& part, Desk& desk) {
    for (std::size_t group = part.first; group < part.end; ++group) {
      for (const auto& asker : crew_.desks()) {
        for (const FeedNeed& need : asker->grouped_needs[group]) supply(need, desk.scratch.posing);
        asker->grouped_needs[group].clear();
      }
    }
  });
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

std::size_t Roster::player_count() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(stays_, [](const Stay& stay) { return !stay.entities.empty(); }));
}

RoomCounts Roster::take_counts() {
  RoomCounts counts;
  for (const auto& desk : crew_.desks()) counts += std::exchange(desk->scratch.counts, {});
  return counts;
}

void Roster::disconnect(Stay& stay, Disconnect why, const Status& status) {
  ++crew_.desk().scratch.counts.disconnects[static_cast<std::size_t>(why)];
  stay.session->close(status);
  stay.session.reset();
}

void Roster::drop(Stay& stay, Disconnect why, const Status& status) {
  disconnect(stay, why, status);
  stay.expiry =
      simulation_.now() + static_cast<Tick>(std::ceil(settings_.grace_seconds * settings_.tick_rate));
  for (const EntityId id : stay.entities) {
    simulation_.population().find(id)->hand_to(Driver::kAbsent, InputQueue(settings_.tick_rate, false), {});
  }
  announce<event::Dropped>(events_, stay);
}

void Roster::end(Stay& stay, const Ending& ending) {
  if (stay.session) disconnect(stay, disconnect_for(ending), ending.status);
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
