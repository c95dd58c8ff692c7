#include "server/world/melee.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace footfall {
namespace {

constexpr int kFewestSteps = 4;  // Of a weapon in a tick: its middle may not show how it curves.

/// For one swing in one tick. Without a limit, a heap of attackers would each test the whole heap.
constexpr std::size_t kMostVictims = 16;

/// Keeps the nearest of those that can be hit at `tick`, so that a pile of corpses shields nobody.
void keep_nearest(std::vector<HitScene::Candidate>& candidates, double tick) {
  const auto nearness = [](const HitScene::Candidate& each) { return std::tie(each.distance, each.id); };
  const auto is_spared = [&](const HitScene::Candidate& each) {
    return HitScene::victim(each, tick) == nullptr;
  };
  const auto keep = [&] {
    if (candidates.size() > kMostVictims)
      std::ranges::nth_element(candidates, candidates.begin() + kMostVictims, {}, nearness);
    return std::span(candidates).first(std::min(candidates.size(), kMostVictims));
  };
  if (std::ranges::any_of(keep(), is_spared)) std::erase_if(candidates, is_spared);
  candidates.resize(keep().size());
}

/// The point on the axis of an entity's capsule that is most nearly level with `target`.
glm::dvec3 stance_toward(const Entity& entity, const glm::dvec3& target) {
  const Capsule& capsule = entity.character().archetype.character().capsule;
  const Posture& posture = entity.posture();
  const glm::dvec3& feet = posture.root.position;
  const double height =
      std::max(std::min(target.y - feet.y, (capsule.height - capsule.radius) * posture.scale),
               capsule.radius * posture.scale);
  return {feet.x, feet.y + height, feet.z};
}

}  // namespace

Melee::Melee(const Population& population, const Level& level, HitScene& scene, std::size_t history_ticks)
    : population_(population), level_(level), scene_(scene), tracer_(level, history_ticks) {}

bool Melee::watch(Entity& entity) {
  const ServedCharacter& character = entity.character();
  character.windows.advance({entity.state().animator(), entity.events(), character.schema,
                             entity.posture_before().recipe, entity.posture().recipe},
                            entity.swings(), openings_);
  for (const Opening& opening : openings_) swings_.push_back({&entity, opening});
  return !openings_.empty();
}

void Melee::sweep(Tick now) {
  hits_.clear();
  for (const Swing& swing : swings_) sweep(swing, static_cast<double>(now - 1));
  swings_.clear();
}

void Melee::sweep(const Swing& swing, double tick_start) {
  Entity& attacker = *swing.attacker;
  const Index weapon = swing.opening.weapon;
  std::vector<Swings::Strike>& struck = attacker.swings().struck;
  if (swing.opening.is_new)
    std::erase_if(struck, [&](const auto& strike) { return strike.weapon == weapon; });

  const double from = std::max(tick_start + swing.opening.from, attacker.arrival());
  const double to = tick_start + swing.opening.to;
  if (from > to) return;
  trace_path(attacker, weapon, from, to);

  const double seen_from = scene_.kept(from - attacker.step_input().view_lag);
  const double seen_to = scene_.kept(to - attacker.step_input().view_lag);
  const WorldCapsule ball = ball_around(path_);
  scene_.gather(seen_from, {seen_to, attacker.id()}, ball.axis.from, ball.radius, candidates_);
  keep_nearest(candidates_, seen_to);

  for (const HitScene::Candidate& candidate : candidates_) {
    if (std::ranges::count(struck, Swings::Strike{weapon, candidate.id}) > 0) continue;
    const Entity* victim = candidate.passage->entity;
    trace_victim(*victim, std::max(seen_from, victim->arrival()), seen_to, ball);
    std::optional<Meeting> meeting = first_meeting(attacker);
    if (!meeting) continue;

    victim->rewind(seen_to, posture_);
    const Root& root = posture_.root;
    meeting->contact.entity = candidate.id;
    meeting->contact.blocked =
        HitScene::blocks(*victim, candidate, root.yaw, attacker.posture().root.position - root.position);
    struck.push_back({weapon, candidate.id});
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
