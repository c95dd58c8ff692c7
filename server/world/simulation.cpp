#include "server/world/simulation.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

#include <fmt/core.h>
#include <xxhash.h>

#include "server/world/interest.h"
#include "shared/asset/error.h"
#include "shared/math/prefetch.h"
#include "shared/motion/bounded.h"

namespace footfall {
namespace {

constexpr std::size_t kEntitiesInPart = History::kPageEntities;
constexpr std::size_t kTargetersInPart = 256;
constexpr std::size_t kLeastSwingsToShare = 8;

// How many entities ahead of its step each is asked for: first itself, and then what it points to.
constexpr std::size_t kEntityLead = 3;
constexpr std::size_t kPointeeLead = 1;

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

Simulation::Desk::Desk(Simulation& simulation)
    : melee(simulation.population_, simulation.settings_.level, simulation.scene_) {}

Simulation::Simulation(const RoomSettings& settings, EventList& events)
    : settings_(settings),
      events_(events),
      history_(history_ticks(settings.tick_rate)),
      population_(settings.level.spawns(), settings.spawn_spacing, settings.tick_rate),
      scene_(settings.level, population_, history_),
      crew_(settings.workers.get(), [this] { return std::make_unique<Desk>(*this); }) {}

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
  population_.remove(ids);
}

void Simulation::report(const event::Hit& hit) {
  hits_.push_back(hit);
  events_.add(hit.victim, hit);
}

void Simulation::force_target(Entity& entity, EntityId target) {
  entity.force_target(target);
  const auto place = std::ranges::lower_bound(targeters_, entity.id());
  if (place == targeters_.end() || *place != entity.id()) targeters_.insert(place, entity.id());
}

void Simulation::note(const Command& applied) {
  if (settings_.journal) log_.commands.push_back(applied);
}

void Simulation::begin_tick() {
  ++now_;
  is_replaying_ = false;
  crew_.share(targeters_.size(), kTargetersInPart, [&](const Part& part, Desk& desk) {
    for (std::size_t i = part.first; i < part.end; ++i) {
      Entity* entity = population_.find(targeters_[i]);
      const Entity* target = entity != nullptr ? population_.find(entity->forced_target()) : nullptr;
      if (target == nullptr) {
        if (entity != nullptr) entity->force_target(0);
        targeters_[i] = 0;
        continue;
      }
      entity->take_input(now_);
      entity->lock_on(*target, desk.scratch);
    }
  });
  std::erase(targeters_, 0);
}

void Simulation::begin_tick(const TickLog& log) {
  if (log.inputs.size() != population_.size()) {
    throw Error(fmt::format("tick {} has {} inputs for {} entities", log.tick, log.inputs.size(),
                            population_.size()));
  }
  for (std::size_t i = 0; i < population_.size(); ++i) {
    if (!is_playable(log.inputs[i])) {
      throw Error(
          fmt::format("tick {} has an input out of range, for entity {}", log.tick, population_[i].id()));
    }
  }
  ++now_;
  is_replaying_ = true;
  for (std::size_t i = 0; i < population_.size(); ++i) population_[i].force_input(log.inputs[i]);
}

void Simulation::step(const Referee& referee) {
  log_.tick = now_;
  if (settings_.push_apart) measure_crowd();
  step_entities(referee);
  find_melee_hits();
  judge_melee_hits(referee);
}

void Simulation::measure_crowd() {
  crowd_.resize(population_.size());
  crew_.share(population_.size(), kEntitiesInPart, [&](const Part& part, Desk&) {
    for (std::size_t i = part.first; i < part.end; ++i) {
      const Entity& entity = population_[i];
      crowd_.place(i, entity.state().body(), entity.character().archetype.character().capsule);
    }
  });
  crowd_.sort();
}

void Simulation::step_entities(const Referee& referee) {
  const std::size_t count = population_.size();
  history_.begin(population_.ids());
  places_.resize(count);
  part_events_.resize(Crew<Desk>::parts(count, kEntitiesInPart));
  if (settings_.journal) log_.inputs.resize(count);

  const auto job = [&](const Part& part, Desk& desk) { step_part(part, referee, desk); };
  if (referee.root_motion) {
    crew_.do_alone(count, kEntitiesInPart, job);
  } else {
    crew_.share(count, kEntitiesInPart, job);
  }

  for (std::vector<RoomEvent>& events : part_events_) events_.take(events);
  if (!settings_.journal) return;
  HashSums sums;
  for (const auto& desk : crew_.desks()) sums += std::exchange(desk->sums, {});
  sums_ = sums;
}

/// All that a tick does with an entity is done here, while it is in the cache.
void Simulation::step_part(const Part& part, const Referee& referee, Desk& desk) {
  const double seconds = 1.0 / settings_.tick_rate;
  EntityId stepping = 0;
  RootMotionEdit edit;
  if (referee.root_motion)
    edit = [&](const RootDelta& delta) { return referee.root_motion(stepping, delta); };

  for (std::size_t i = part.first; i < part.end; ++i) {
    prefetch_after(i, part);
    Entity& entity = population_[i];
    stepping = entity.id();
    const bool has_input = is_replaying_ || entity.driver() == Driver::kStream || entity.forced_target() != 0;
    if (!has_input) entity.take_input(now_);
    const glm::dvec2 push = settings_.push_apart ? crowd_.push_of(i, seconds) : glm::dvec2(0.0);
    entity.tick(now_, settings_.level, push, seconds, edit, desk.scratch);
    entity.remember(history_, i, desk.scratch);

    places_[i] = on_ground(entity.state().root().position);
    const bool is_swinging = desk.melee.watch(entity);
    if (is_swinging) ++desk.swinging;
    if (events_.is_wanted() && (entity.pressed() != 0 || !entity.events().empty())) {
      list_step_events(entity, view_tick(entity), part_events_[part.number]);
    }

    if (!settings_.journal) continue;
    desk.sums += HashSums::of(entity);
    log_.inputs[i] = entity.step_input();
    if (!is_swinging && entity.pressed() == 0) log_.inputs[i].view_lag = 0.0;
    if (const std::optional<RootDelta>& edited = desk.scratch.step.edited_delta) {
      log_.root_motions.push_back({stepping, *edited});
    }
  }
}

/// Inlined by force: GCC drops a call to a function that only prefetches.
[[gnu::always_inline]] inline void Simulation::prefetch_after(std::size_t index, const Part& part) const {
  if (index + kEntityLead < population_.size()) prefetch_all(std::span(&population_[index + kEntityLead], 1));
  // This reads the entity, so it stays within the part.
  if (index + kPointeeLead < part.end) population_[index + kPointeeLead].prefetch();
}

void Simulation::find_melee_hits() {
  const auto desks = crew_.desks();
  std::size_t swinging = 0;
  for (const auto& desk : desks) {
    swinging += std::exchange(desk->swinging, 0);
    desk->melee.prepare(now_);
  }
  const std::size_t grain = swinging < kLeastSwingsToShare ? desks.size() : 1;
  crew_.share(desks.size(), grain, [&](const Part& part, Desk&) {
    for (std::size_t i = part.first; i < part.end; ++i) desks[i]->melee.sweep(now_);
  });

  melee_hits_.clear();
  for (const auto& desk : desks) {
    melee_hits_.insert(melee_hits_.end(), desk->melee.hits().begin(), desk->melee.hits().end());
  }
  std::ranges::sort(melee_hits_, {}, [](const MeleeHit& hit) {
    return std::tie(hit.tick, hit.attacker, hit.weapon, hit.contact.entity, hit.contact.hitbox);
  });
}

void Simulation::judge_melee_hits(const Referee& referee) {
  std::size_t kept = 0;
  for (std::uint32_t place = 0; place < melee_hits_.size(); ++place) {
    const event::Hit hit = described(melee_hits_[place]);
    if (referee.stands && !referee.stands(place, hit)) {
      log_.cancelled_hits.push_back(place);
      continue;
    }
    report(hit);
    melee_hits_[kept++] = melee_hits_[place];
  }
  melee_hits_.resize(kept);
  for (const MeleeHit& hit : melee_hits_) set_triggers(hit);
}

void Simulation::set_triggers(const MeleeHit& hit) {
  const auto sums_of_both = [&] {
    HashSums sums = HashSums::of(*population_.find(hit.attacker));
    return sums += HashSums::of(*population_.find(hit.contact.entity));
  };
  if (sums_) *sums_ -= sums_of_both();
  crew_.desk().melee.set_triggers(hit);
  if (sums_) *sums_ += sums_of_both();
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
  sums_.reset();
  log_.root_motions.clear();
  log_.cancelled_hits.clear();
}

double Simulation::view_tick(const Entity& viewer) const {
  return scene_.kept(static_cast<double>(now_) - viewer.step_input().view_lag);
}

HashSums Simulation::hash_sums() const {
  if (sums_) return *sums_;
  HashSums sums;
  for (std::size_t i = 0; i < population_.size(); ++i) sums += HashSums::of(population_[i]);
  return sums;
}

std::uint64_t Simulation::hash() const {
  std::uint64_t hash = hashed(now_, hash_sums().mixed);
  for (const auto& [attacker, weapon, tick, seen, contact] : melee_hits_) {
    hash = hashed(hash, attacker, weapon, bits(tick), bits(seen), contact.entity, contact.hitbox,
                  contact.blocked, bits(contact.point.x), bits(contact.point.y), bits(contact.point.z));
  }
  return hash;
}

}  // namespace footfall
