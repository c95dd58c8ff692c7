#include "server/world/melee.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace footfall {
namespace {

constexpr double kPathTolerance = 0.005;  // Metres from a straight step to the arc that it stands for.
constexpr double kFewestSteps = 4.0;
constexpr double kMostSteps = 32.0;

/// For one swing in one tick. Without a limit, a heap of attackers would each test the whole heap.
constexpr std::size_t kMostVictims = 16;

void keep_nearest(std::vector<HitScene::Candidate>& candidates) {
  if (candidates.size() <= kMostVictims) return;
  std::ranges::nth_element(candidates, candidates.begin() + kMostVictims, {},
                           [](const HitScene::Candidate& each) { return std::tie(each.distance, each.id); });
  candidates.resize(kMostVictims);
}

/// A sphere about all of a path.
WorldCapsule ball_around(std::span<const WorldCapsule> path) {
  const Segment& middle = path[path.size() / 2].axis;
  const glm::dvec3 centre = 0.5 * (middle.from + middle.to);
  double radius = 0.0;
  for (const auto& [axis, thickness] : path) {
    radius = std::max(
        {radius, glm::distance(centre, axis.from) + thickness, glm::distance(centre, axis.to) + thickness});
  }
  return {{centre, centre}, radius};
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

Melee::Melee(const Population& population, const Level& level, HitScene& scene)
    : population_(population), level_(level), scene_(scene) {}

bool Melee::watch(Entity& entity) {
  const ServedCharacter& character = entity.character();
  character.windows.advance({entity.state().animator(), entity.events(), character.schema,
                             entity.posture_before().recipe, entity.posture().recipe},
                            entity.swings(), openings_);
  for (const Opening& opening : openings_) swings_.push_back({&entity, opening});
  return !openings_.empty();
}

void Melee::strike(Tick now, const std::function<bool(const MeleeHit&)>& stands) {
  hits_.clear();
  for (const Swing& swing : swings_) sweep(swing, static_cast<double>(now - 1));
  swings_.clear();
  std::ranges::sort(hits_, {}, [](const MeleeHit& hit) {
    return std::tie(hit.tick, hit.attacker, hit.weapon, hit.contact.entity);
  });
  std::size_t kept = 0;
  for (const MeleeHit& hit : hits_) {
    if (stands(hit)) hits_[kept++] = hit;
  }
  hits_.resize(kept);
  for (const MeleeHit& hit : hits_) set_triggers(hit);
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
  keep_nearest(candidates_);

  for (const HitScene::Candidate& candidate : candidates_) {
    if (std::ranges::count(struck, Swings::Strike{weapon, candidate.id}) > 0) continue;
    const Entity* victim = scene_.victim(candidate, seen_to);
    if (victim == nullptr) continue;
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
  const Segment middle = weapon_at(attacker, weapon, 0.5 * (from + to)).axis;
  const Segment straight = between(start, end, 0.5).axis;

  // An arc's bulge falls with the square of the number of steps.
  const double bulge =
      std::max(glm::distance(middle.from, straight.from), glm::distance(middle.to, straight.to));
  const double wanted = std::ceil(std::sqrt(2.0 * bulge / kPathTolerance));
  const auto steps = static_cast<int>(std::min(std::max(kFewestSteps, wanted), kMostSteps));
  path_.assign(1, start);
  for (int step = 1; step < steps; ++step)
    path_.push_back(weapon_at(attacker, weapon, from + (to - from) * step / steps));
  path_.push_back(end);
}

void Melee::trace_victim(const Entity& victim, double from, double to, const WorldCapsule& ball) {
  const double first = std::floor(from);
  const auto last = static_cast<std::size_t>(std::min(std::ceil(to) - first, 2.0));
  for (std::size_t i = 0; i <= last; ++i)
    scene_.hitboxes_at(victim, static_cast<Tick>(first) + i, victim_.poses[i]);
  victim_.last = last;
  victim_.from = from - first;
  victim_.to = to - first;

  victim_.near.clear();
  for (std::size_t hitbox = 0; hitbox < victim_.poses[0].size(); ++hitbox) {
    std::array<WorldCapsule, 3> path;
    for (std::size_t i = 0; i < path.size(); ++i) path[i] = victim_.poses[std::min(i, last)][hitbox];
    const WorldCapsule around = ball_around(std::span(path).first(last + 1));
    if (glm::distance(around.axis.from, ball.axis.from) <= around.radius + ball.radius + kPathTolerance)
      victim_.near.push_back(static_cast<Index>(hitbox));
  }
}

WorldCapsule Melee::VictimPath::at(Index hitbox, double fraction) const {
  const double time = glm::mix(from, to, fraction);
  const std::size_t before = std::min(static_cast<std::size_t>(time), last);
  return between(poses[before][hitbox], poses[std::min(before + 1, last)][hitbox],
                 time - static_cast<double>(before));
}

std::optional<Meeting> Melee::first_meeting(const Entity& attacker) const {
  const auto steps = static_cast<double>(path_.size() - 1);
  std::optional<Meeting> first;
  for (std::size_t step = 0; step + 1 < path_.size() && !first; ++step) {
    const double start = static_cast<double>(step) / steps;
    for (const Index hitbox : victim_.near) {
      std::optional<Meeting> meeting =
          meet({path_[step], path_[step + 1]},
               {victim_.at(hitbox, start), victim_.at(hitbox, start + 1.0 / steps)});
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
