#include "server/world/simulation.h"

#include <array>
#include <bit>
#include <cmath>

#include <fmt/core.h>
#include <xxhash.h>

#include "shared/asset/error.h"
#include "shared/motion/bounded.h"

namespace footfall {
namespace {

/// Whether a room could have given it to a step.
bool is_playable(const StepInput& given) {
  return clamped(given.input) == given.input && std::isfinite(given.view_lag) && given.view_lag >= 0.0 &&
         (!given.target || bounded(*given.target, 2.0 * kWorldExtent) == *given.target);
}

template <typename... Words>
std::uint64_t hashed(Words... words) {
  const std::array<std::uint64_t, sizeof...(Words)> all{words...};
  return XXH3_64bits(all.data(), sizeof(all));
}

std::uint64_t bits(double value) {
  return std::bit_cast<std::uint64_t>(value);
}

}  // namespace

Simulation::Simulation(const RoomSettings& settings, EventList& events)
    : settings_(settings),
      events_(events),
      population_(settings.level.spawns(), settings.spawn_spacing, settings.tick_rate),
      scene_(settings.level, history_ticks(settings.tick_rate)),
      melee_(population_, settings.level, scene_, history_ticks(settings.tick_rate)) {}

Entity& Simulation::spawn(Index character, const command::Spawn& spawn) {
  const ServedCharacter& served = *settings_.characters[character];
  Entity& entity = population_.spawn(served, character, spawn.place, spawn.player);
  events_.add(entity.id(), event::Spawned{served.schema.name, spawn.player, entity.state().root()});
  return entity;
}

void Simulation::remove(std::span<const EntityId> ids) {
  if (ids.empty()) return;
  for (const EntityId id : ids) {
    note(command::Remove{id});
    events_.add(id, event::Removed{population_.find(id)->player()});
  }
  scene_.forget(ids);
  population_.remove(ids);
}

void Simulation::report(const event::Hit& hit) {
  hits_.push_back(hit);
  events_.add(hit.victim, hit);
}

void Simulation::note(const Command& applied) {
  if (settings_.journal) log_.commands.push_back(applied);
}

void Simulation::begin_tick() {
  ++now_;
  for (std::size_t i = 0; i < population_.size(); ++i) {
    Entity& entity = population_[i];
    const Entity* target = entity.forced_target() != 0 ? population_.find(entity.forced_target()) : nullptr;
    if (target == nullptr) entity.force_target(0);
    entity.take_input(now_);
    if (target != nullptr) entity.lock_on(*target, scratch_);
  }
}

void Simulation::begin_tick(const TickLog& log) {
  if (log.inputs.size() != population_.size()) {
    throw Error(fmt::format("tick {} has {} inputs for {} entities", log.tick, log.inputs.size(),
                            population_.size()));
  }
  ++now_;
  for (std::size_t i = 0; i < population_.size(); ++i) {
    if (!is_playable(log.inputs[i])) {
      throw Error(
          fmt::format("tick {} has an input out of range, for entity {}", log.tick, population_[i].id()));
    }
    population_[i].force_input(log.inputs[i]);
  }
}

void Simulation::step(const Referee& referee) {
  log_.tick = now_;
  step_entities(referee);
  strike(referee);
}

void Simulation::step_entities(const Referee& referee) {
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

  EntityId stepping = 0;
  RootMotionEdit edit;
  if (referee.root_motion)
    edit = [&](const RootDelta& delta) { return referee.root_motion(stepping, delta); };

  scene_.begin(now_);
  for (std::size_t i = 0; i < population_.size(); ++i) {
    if (i + 1 < population_.size()) {
      const Entity& next = population_[i + 1];
      next.character().archetype.animator().prefetch(next.state().animator());
    }
    Entity& entity = population_[i];
    stepping = entity.id();
    entity.tick(now_, settings_.level, pushes.empty() ? glm::dvec2(0.0) : pushes[i], seconds, edit, scratch_);
    scene_.add(entity);
    const bool is_swinging = melee_.watch(entity);
    if (events_.is_wanted()) events_.add_step(entity, view_tick(entity));
    if (!settings_.journal) continue;
    log_.inputs.push_back(entity.step_input());
    if (!is_swinging && entity.pressed() == 0) log_.inputs.back().view_lag = 0.0;
    if (scratch_.step.edited_delta) log_.root_motions.push_back({stepping, *scratch_.step.edited_delta});
  }
}

void Simulation::strike(const Referee& referee) {
  std::uint32_t next_place = 0;
  const auto stands = [&](const MeleeHit& found) {
    const event::Hit hit = described(found);
    const std::uint32_t place = next_place++;
    if (referee.stands && !referee.stands(place, hit)) {
      log_.cancelled_hits.push_back(place);
      return false;
    }
    report(hit);
    return true;
  };
  melee_.strike(now_, std::cref(stands));
}

event::Hit Simulation::described(const MeleeHit& hit) const {
  const Contact& contact = hit.contact;
  const Character& attacker = population_.find(hit.attacker)->character().archetype.character();
  const Character& victim = population_.find(contact.entity)->character().archetype.character();
  return {{.tick = now_,
           .victim = contact.entity,
           .attacker = hit.attacker,
           .hitbox = contact.hitbox,
           .point = contact.point,
           .cause = attacker.weapons[hit.weapon].shape.name,
           .blocked = contact.blocked},
          victim.hitboxes[contact.hitbox].name};
}

void Simulation::end_tick() {
  events_.end_tick(now_);
  hits_.clear();
  log_.commands.clear();
  log_.inputs.clear();
  log_.root_motions.clear();
  log_.cancelled_hits.clear();
}

double Simulation::view_tick(const Entity& viewer) const {
  return scene_.kept(static_cast<double>(now_) - viewer.step_input().view_lag);
}

std::uint64_t Simulation::hash() const {
  std::uint64_t hash = hashed(now_);
  for (std::size_t i = 0; i < population_.size(); ++i) {
    hash = hashed(hash, population_[i].id(), population_[i].state().hash());
  }
  for (const auto& [attacker, weapon, tick, seen, contact] : melee_.hits()) {
    hash = hashed(hash, attacker, weapon, bits(tick), bits(seen), contact.entity, contact.hitbox,
                  contact.blocked, bits(contact.point.x), bits(contact.point.y), bits(contact.point.z));
  }
  return hash;
}

}  // namespace footfall
