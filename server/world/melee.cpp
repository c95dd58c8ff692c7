#include "server/world/melee.h"

#include <algorithm>
#include <cmath>

namespace footfall {
namespace {

constexpr int kFewestSteps = 4;  // Of a weapon in a tick: its middle may not show how it curves.

/// For one swing in one tick. Without a limit, a heap of attackers would each test the whole heap.
constexpr std::size_t kMostVictims = 16;

/// The point on the axis of an entity's capsule that is most nearly level with `target`.
glm::dvec3 stance_toward(const Entity& entity, const glm::dvec3& target) {
  const Capsule& capsule = entity.character().archetype.character().capsule;
  const PackedPosture::Outline posture = entity.packed().outline();
  const glm::dvec3& feet = posture.position;
  const double height =
      std::max(std::min(target.y - feet.y, (capsule.height - capsule.radius) * posture.scale),
               capsule.radius * posture.scale);
  return {feet.x, feet.y + height, feet.z};
}

}  // namespace

Melee::Melee(const Population& population, const Level& level, HitScene& scene)
    : population_(population), level_(level), scene_(scene), tracer_(level) {}

bool Melee::watch(Entity& entity) {
  const ServedCharacter& character = entity.character();
  const ConstAnimatorState state = entity.state().animator();
  if (character.windows.is_idle(state, entity.swings())) return false;
  character.packer.unpack(entity.packed_before(), before_);
  character.packer.unpack(entity.packed(), posture_);
  character.windows.advance({state, entity.events(), character.schema, before_.recipe, posture_.recipe},
                            entity.swings(), openings_);
  for (const Opening& opening : openings_) swings_.push_back({&entity, opening});
  return !openings_.empty();
}

Melee::Times Melee::times_of(const Swing& swing, Tick now) const {
  const auto tick_start = static_cast<double>(now - 1);
  const double from = std::max(tick_start + swing.opening.from, swing.attacker->arrival());
  const double to = tick_start + swing.opening.to;
  const double lag = swing.attacker->step_input().view_lag;
  return {from, to, scene_.kept(from - lag), scene_.kept(to - lag)};
}

void Melee::prepare(Tick now) {
  for (const Swing& swing : swings_) {
    const Times times = times_of(swing, now);
    scene_.prepare(times.seen_from);
    scene_.prepare(times.seen_to);
  }
}

void Melee::sweep(Tick now) {
  hits_.clear();
  tracer_.next_round(static_cast<Tick>(scene_.kept(0.0)));
  for (const Swing& swing : swings_) sweep(swing, times_of(swing, now));
  swings_.clear();
}

void Melee::sweep(const Swing& swing, const Times& times) {
  Entity& attacker = *swing.attacker;
  const Index weapon = swing.opening.weapon;
  std::vector<Swings::Strike>& struck = attacker.swings().struck;
  if (swing.opening.is_new)
    std::erase_if(struck, [&](const auto& strike) { return strike.weapon == weapon; });

  const auto [from, to, seen_from, seen_to] = times;
  if (from > to) return;
  trace_path(attacker, weapon, from, to);

  const WorldCapsule ball = ball_around(path_);
  scene_.gather(seen_from, {seen_to, attacker.id()}, ball.axis.from, ball.radius, kMostVictims, leads_,
                candidates_);
  for (const HitScene::Candidate& candidate : candidates_) {
    const Entity* victim = candidate.entity;
    if (std::ranges::count(struck, Swings::Strike{weapon, victim->id()}) > 0) continue;
    trace_victim(*victim, std::max(seen_from, victim->arrival()), seen_to, ball);
    std::optional<Meeting> meeting = first_meeting(attacker);
    if (!meeting) continue;

    victim->rewind(seen_to, posture_);
    const Root& root = posture_.root;
    meeting->contact.entity = victim->id();
    meeting->contact.blocked =
        HitScene::blocks(candidate, root.yaw, attacker.packed().outline().position - root.position);
    struck.push_back({weapon, victim->id()});
    hits_.push_back({attacker.id(), weapon, glm::mix(from, to, meeting->fraction),
                     glm::mix(seen_from, seen_to, meeting->fraction), meeting->contact});
  }
}

WorldCapsule Melee::weapon_at(const Entity& attacker, Index weapon, double tick) {
  attacker.rewind(tick, posture_);
  attacker.character().weapons.place(posture_, level_, scratch_, weapons_);
  return weapons_[weapon];
}

void Melee::trace_path(const Entity& attacker, Index weapon, double from, double to) {
  const WorldCapsule start = weapon_at(attacker, weapon, from);
  const WorldCapsule end = weapon_at(attacker, weapon, to);
  const WorldCapsule middle = weapon_at(attacker, weapon, 0.5 * (from + to));
  const int steps = std::max(kFewestSteps, steps_along(start, middle, end));
  path_.assign(1, start);
  for (int step = 1; step < steps; ++step)
    path_.push_back(weapon_at(attacker, weapon, from + (to - from) * step / steps));
  path_.push_back(end);
}

void Melee::trace_victim(const Entity& victim, double from, double to, const WorldCapsule& ball) {
  const double first = std::min(std::floor(from) + 1.0, std::ceil(to));
  victim_.from = from - (first - 1.0);
  victim_.to = to - (first - 1.0);
  auto& [earlier, later] = victim_.ticks;
  earlier = tracer_.paths(victim, static_cast<Tick>(first));
  later = to > first ? tracer_.paths(victim, static_cast<Tick>(first) + 1) : earlier;

  const auto is_in_reach = [&](const WorldCapsule& around) {
    const glm::dvec3 offset = around.axis.from - ball.axis.from;
    const double reach = around.radius + ball.radius + kPathTolerance;
    return glm::dot(offset, offset) <= reach * reach;
  };
  victim_.near.clear();
  for (std::size_t hitbox = 0; hitbox < earlier.size(); ++hitbox) {
    if (is_in_reach(earlier.ball(hitbox)) || is_in_reach(later.ball(hitbox)))
      victim_.near.push_back(static_cast<Index>(hitbox));
  }
}

WorldCapsule Melee::VictimPath::at(Index hitbox, double fraction) const {
  const double time = std::clamp(glm::mix(from, to, fraction), from, to);
  return time <= 1.0 ? along(ticks[0].path(hitbox), time) : along(ticks[1].path(hitbox), time - 1.0);
}

std::optional<Meeting> Melee::first_meeting(const Entity& attacker) const {
  // Each of the weapon's steps is split, where the victim's limbs curve more than it does.
  const std::size_t own_steps = path_.size() - 1;
  const std::size_t limb_steps = std::max(victim_.ticks[0].steps(), victim_.ticks[1].steps());
  const std::size_t count = (limb_steps + own_steps - 1) / own_steps * own_steps;
  const auto steps = static_cast<double>(count);
  std::optional<Meeting> first;
  for (std::size_t step = 0; step < count && !first && !victim_.near.empty(); ++step) {
    const double start = static_cast<double>(step) / steps;
    const double end = static_cast<double>(step + 1) / steps;
    const MovingCapsule weapon{along(path_, start), along(path_, end)};
    for (const Index hitbox : victim_.near) {
      std::optional<Meeting> meeting = meet(weapon, {victim_.at(hitbox, start), victim_.at(hitbox, end)});
      if (!meeting) continue;
      meeting->fraction = start + meeting->fraction / steps;
      meeting->contact.hitbox = hitbox;
      if (first && meeting->fraction >= first->fraction) continue;
      if (!scene_.hides(stance_toward(attacker, meeting->contact.point), meeting->contact.point))
        first = meeting;
    }
  }
  return first;
}

void Melee::set_triggers(const MeleeHit& hit) const {
  Entity& attacker = *population_.find(hit.attacker);
  const Archetype& attacking = attacker.character().archetype;
  const Weapon& weapon = attacking.character().weapons[hit.weapon];
  const HitTriggers& triggers = hit.contact.blocked ? weapon.on_block : weapon.on_hit;
  attacking.animator().set_parameter(attacker.state().animator(), triggers.attacker, 1.0);

  Entity& victim = *population_.find(hit.contact.entity);
  const Archetype& struck = victim.character().archetype;
  const Index trigger = triggers.victim.empty() ? kNone : struck.animator().find_parameter(triggers.victim);
  if (trigger != kNone && struck.character().controller.parameters[trigger].type == ParameterType::kTrigger) {
    struck.animator().set_parameter(victim.state().animator(), trigger, 1.0);
  }
}

}  // namespace footfall
