#include "server/world/hit_index.h"

#include <algorithm>

namespace footfall {
namespace {

constexpr Tick kIdleTicks = 8;          // A tree that is not asked for in so long gives up its memory.
constexpr double kFloatError = 1e-6;    // Relative; several roundings of a float.
constexpr double kLargestBound = 1e30;  // Fits a float.

float narrowed(double value) {
  return static_cast<float>(std::clamp(value, -kLargestBound, kLargestBound));
}

Cylinder around(EntityId id, const PackedPosture::Outline& before, const PackedPosture::Outline& after,
                const Reach& first, const Reach& last) {
  const double scale = std::max(before.scale, after.scale);
  const glm::dvec3 middle = 0.5 * (before.position + after.position);
  const glm::dvec3 slack = glm::abs(after.position - middle) + glm::abs(middle) * kFloatError;
  return {.centre = {static_cast<float>(middle.x), static_cast<float>(middle.z)},
          .radius = narrowed(std::max(first.radius, last.radius) * scale + slack.x + slack.z),
          .low = narrowed(middle.y + std::min(first.low, last.low) * scale - slack.y),
          .high = narrowed(middle.y + std::max(first.high, last.high) * scale + slack.y),
          .id = id};
}

}  // namespace

std::vector<HitIndex::Indexed>::iterator HitIndex::spare() {
  const auto idle = std::ranges::find_if(indexed_, [&](const Indexed& each) {
    return each.tick < history_.oldest() || each.last_asked + kIdleTicks < history_.newest();
  });
  return idle != indexed_.end() ? idle : indexed_.emplace(idle);
}

void HitIndex::prepare(Tick tick) {
  const Tick now = history_.newest();
  auto found = std::ranges::find(indexed_, tick, &Indexed::tick);
  // The oldest tick has lost the one before. Its tree must not depend on whether anyone asked in time.
  const bool is_stale = found != indexed_.end() && tick == history_.oldest() && found->built != now;
  if (found == indexed_.end() || is_stale) {
    if (!is_stale) found = spare();
    found->built = now;
    list_cylinders(tick);
    found->tick = tick;
    found->tree.build(cylinders_, scratch_);
  }
  found->last_asked = now;
}

const CylinderTree& HitIndex::tree(Tick tick) const {
  return std::ranges::find(indexed_, tick, &Indexed::tick)->tree;
}

void HitIndex::list_cylinders(Tick tick) {
  cylinders_.clear();
  const std::span<const EntityId> ids = history_.ids(tick);
  std::size_t member = 0;
  std::size_t next_before = 0;
  for (std::size_t place = 0; place < ids.size(); ++place) {
    const EntityId id = ids[place];
    while (member < population_.size() && population_.id_at(member) < id) ++member;
    if (member == population_.size() || population_.id_at(member) != id) continue;  // It has left.
    const ServedCharacter& character = population_.character_at(member);
    if (character.archetype.character().hitboxes.empty()) continue;

    const PackedPosture after = history_.at(tick, place);
    const PackedPosture::Outline end = after.outline();
    PackedPosture before = after;
    if (const auto earlier =
            tick > history_.oldest() ? history_.find(tick - 1, id, next_before) : std::nullopt) {
      before = history_.at(tick - 1, *earlier);
      next_before = *earlier + 1;
    }
    const PackedPosture::Outline start = before.outline();
    cylinders_.push_back(around(id, start.teleports == end.teleports ? start : end, end,
                                reach_of(character, before), reach_of(character, after)));
  }
}

Reach HitIndex::reach_of(const ServedCharacter& character, PackedPosture packed) {
  if (character.hitboxes.may_overshoot()) character.packer.unpack(packed, posture_);
  return character.hitboxes.reach(posture_.recipe);
}

}  // namespace footfall
