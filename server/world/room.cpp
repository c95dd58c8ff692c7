#include "server/world/room.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "server/world/limits.h"
#include "server/world/melee.h"
#include "server/world/session.h"
#include "shared/asset/error.h"
#include "shared/asset/suggest.h"
#include "shared/wire/schema_message.h"

namespace footfall {
namespace {

std::vector<std::string> character_names(const RoomSettings& settings) {
  std::vector<std::string> names;
  names.reserve(settings.characters.size());
  for (const auto& character : settings.characters) names.push_back(character->schema.name);
  return names;
}

RoomSettings checked(RoomSettings settings) {
  const auto require = [&](bool condition, std::string_view fault) {
    if (!condition) throw Error(fmt::format("room '{}': {}", settings.name, fault));
  };
  require(!settings.characters.empty() && settings.characters.size() < kNone,
          "it needs 1 to 65,534 characters");
  require(settings.tick_rate >= kMinTickRate && settings.tick_rate <= kMaxTickRate,
          fmt::format("the tick rate must be from {} to {} Hz", kMinTickRate, kMaxTickRate));
  require(std::isfinite(settings.view_radius) && settings.view_radius > 0.0,
          "the view radius must be above 0");
  require(std::isfinite(settings.spawn_spacing) && settings.spawn_spacing >= 0.0,
          "the spawn spacing must be 0 or more");

  std::vector<std::string> names = character_names(settings);
  std::ranges::sort(names);
  if (const auto twin = std::ranges::adjacent_find(names); twin != names.end()) {
    require(false, fmt::format("two characters are named '{}'; give one another `name` in its file", *twin));
  }
  return settings;
}

std::size_t history_ticks(const RoomSettings& settings) {
  return static_cast<std::size_t>(kHistorySeconds * settings.tick_rate) + 1;
}

StreamTerms grant(const JoinRequest& request, const RoomSettings& room) {
  StreamTerms terms{request.pose, request.encoding, room.tick_rate, 1, room.byte_budget};
  terms.interval = std::clamp(request.snapshot_interval, 1U, terms.longest_interval());
  if (request.byte_budget > 0 && (room.byte_budget == 0 || request.byte_budget < room.byte_budget)) {
    terms.byte_budget = request.byte_budget;
  }
  return terms;
}

}  // namespace

Room::Room(RoomSettings settings)
    : settings_(checked(std::move(settings))),
      level_bundle_(std::make_shared<const Bundle>(encode_level(settings_.level))),
      population_(settings_.level.spawns(), settings_.spawn_spacing, history_ticks(settings_)),
      scene_(std::make_unique<HitScene>(population_, settings_.level, history_ticks(settings_))),
      melee_(std::make_unique<Melee>(population_, settings_.level, *scene_)),
      interest_(settings_.view_radius),
      session_scratch_(std::make_unique<SessionScratch>()) {
  session_scratch_->posing.level = &settings_.level;
}

Room::~Room() = default;

void Room::tick(std::uint32_t last_tick_microseconds) {
  std::erase_if(sessions_, [&](const std::unique_ptr<Session>& session) {
    const std::optional<Status> end = session->listen(now_, *session_scratch_);
    if (end) dismiss(*session, *end);
    return end.has_value();
  });

  ++now_;
  for (const auto& session : sessions_) session->take_inputs(population_, entity_scratch_);
  step_entities();
  melee_->strike(now_);

  interest_.survey(population_);
  for (const auto& session : sessions_) {
    session->publish(now_, last_tick_microseconds, interest_, *session_scratch_);
  }
  if (settings_.after_tick) settings_.after_tick(*this);
}

void Room::step_entities() {
  const double seconds = 1.0 / settings_.tick_rate;
  std::span<const glm::dvec2> pushes;
  if (settings_.push_apart) {
    crowd_.clear();
    for (std::size_t i = 0; i < population_.size(); ++i) {
      const Entity& entity = population_[i];
      crowd_.add(entity.state().body(), entity.character().archetype.character().capsule);
    }
    pushes = crowd_.pushes(seconds);
  }
  scene_->begin(now_);
  for (std::size_t i = 0; i < population_.size(); ++i) {
    if (i + 1 < population_.size()) {
      const Entity& next = population_[i + 1];
      next.character().archetype.animator().prefetch(next.state().animator());
    }
    const glm::dvec2 push = pushes.empty() ? glm::dvec2(0.0) : pushes[i];
    population_[i].tick(now_, settings_.level, push, seconds, entity_scratch_);
    scene_->add(population_[i]);
    melee_->watch(population_[i]);
  }
}

Viewpoint Room::view_of(EntityId viewer) const {
  const Entity* entity = population_.find(viewer);
  if (entity == nullptr) throw Error(fmt::format("room '{}' has no entity {}", settings_.name, viewer));
  return {scene_->kept(static_cast<double>(now_) - entity->view().lag()), viewer};
}

std::optional<Contact> Room::cast_ray(const Viewpoint& view, const Ray& ray) {
  return scene_->sweep(view, ray, 0.0);
}

std::optional<Contact> Room::sweep_sphere(const Viewpoint& view, const Ray& ray, double radius) {
  return scene_->sweep(view, ray, radius);
}

std::vector<Contact> Room::overlap(const Viewpoint& view, const glm::dvec3& from, const glm::dvec3& to,
                                   double radius) {
  return scene_->overlap(view, {{from, to}, radius});
}

std::span<const MeleeHit> Room::melee_hits() const {
  return melee_->hits();
}

void Room::join(const JoinRequest& request, std::shared_ptr<Peer> peer) {
  if (const Status refusal = check(request); !refusal.ok()) {
    peer->close(refusal);
    return;
  }
  const StreamTerms terms = grant(request, settings_);
  std::vector<Sighted> own;
  for (const std::string& name : request.characters) {
    const Index character = character_named(name);
    Entity& entity = population_.spawn(*settings_.characters[character], character,
                                       InputQueue(settings_.tick_rate, request.predict));
    entity.view() = ViewClock(settings_.tick_rate, terms.interval);
    own.push_back({entity.id(), &entity});
  }
  sessions_.push_back(std::make_unique<Session>(std::move(peer), request, std::move(own), now_, terms));
  welcome(*sessions_.back());
}

void Room::close(const Status& status) {
  for (const auto& session : sessions_) dismiss(*session, status);
  sessions_.clear();
}

Status Room::check(const JoinRequest& request) const {
  for (const std::string& name : request.characters) {
    if (character_named(name) != kNone) continue;
    return {StatusCode::kNotFound, unknown_name("character", name, character_names(settings_))};
  }
  const std::size_t wanted = request.characters.size();
  if (sessions_.size() >= settings_.max_streams || population_.size() + wanted > settings_.max_entities ||
      !population_.has_ids_for(wanted)) {
    return {StatusCode::kResourceExhausted,
            fmt::format("the room is full: it has {} of {} entities, and {} of {} streams",
                        population_.size(), settings_.max_entities, sessions_.size(), settings_.max_streams)};
  }
  return {};
}

Index Room::character_named(const std::string& name) const {
  for (std::size_t i = 0; i < settings_.characters.size(); ++i) {
    if (name.empty() || name == settings_.characters[i]->schema.name) return static_cast<Index>(i);
  }
  return kNone;
}

void Room::welcome(Session& session) {
  v1::ServerMessage message;
  v1::Welcome& welcome = *message.mutable_welcome();
  welcome.set_room(settings_.name);
  welcome.set_tick_rate(static_cast<std::uint32_t>(settings_.tick_rate));
  welcome.set_view_radius(settings_.view_radius);
  welcome.set_level_hash(level_bundle_->hash);
  for (const Sighted& owned : session.own()) welcome.add_entities(owned.id);
  welcome.set_snapshot_interval(session.terms().interval);
  welcome.set_byte_budget(session.terms().byte_budget);
  for (const auto& character : settings_.characters) {
    v1::CharacterInfo& info = *welcome.add_characters();
    write_schema(character->schema, info);
    if (session.terms().pose == PoseMode::kJoints) write_skeleton(character->schema, info);
  }
  session.send(message, session_scratch_->bytes);
}

void Room::dismiss(Session& session, const Status& status) {
  std::vector<EntityId> ids;
  for (const Sighted& owned : session.own()) ids.push_back(owned.id);
  population_.remove(ids);
  session.close(status);
}

}  // namespace footfall
