#include "server/world/limb_paths.h"

#include <algorithm>

namespace footfall {

void LimbTracer::next_round(Tick oldest) {
  ++round_;
  // The oldest tick has lost the one before. Its paths must not depend on whether anyone asked in time.
  if (const auto stale = std::ranges::find(ticks_, oldest, &Traced::tick); stale != ticks_.end()) {
    stale->entries.clear();
    stale->capsules.clear();
  }
}

LimbTracer::Traced& LimbTracer::traced_of(Tick tick) {
  auto found = std::ranges::find(ticks_, tick, &Traced::tick);
  if (found == ticks_.end()) {
    found = std::ranges::find_if(ticks_, [&](const Traced& each) { return each.round + 1 < round_; });
    if (found == ticks_.end()) found = ticks_.emplace(found);
    found->tick = tick;
    found->entries.clear();
    found->capsules.clear();
  }
  found->round = round_;
  return *found;
}

LimbPaths LimbTracer::paths(const Entity& entity, Tick tick) {
  Traced& traced = traced_of(tick);
  auto entry = std::ranges::lower_bound(traced.entries, entity.id(), {}, &Entry::id);
  if (entry == traced.entries.end() || entry->id != entity.id()) {
    const std::size_t start = traced.capsules.size();
    entry = traced.entries.insert(entry, {entity.id(), trace(entity, tick, traced.capsules), start});
  }
  const std::size_t hitboxes = entity.character().archetype.character().hitboxes.size();
  return {std::span(traced.capsules).subspan(entry->start, hitboxes * (entry->steps + 2)), entry->steps};
}

std::uint32_t LimbTracer::trace(const Entity& entity, Tick tick, std::vector<WorldCapsule>& capsules) {
  const auto place = [&](double fraction, std::vector<WorldCapsule>& hitboxes) {
    entity.rewind(std::max(static_cast<double>(tick - 1) + fraction, entity.arrival()), posture_);
    entity.character().hitboxes.place(posture_, level_, scratch_, hitboxes);
  };
  place(0.0, start_);
  place(0.5, inside_);
  place(1.0, end_);
  std::size_t steps = 1;
  for (std::size_t i = 0; i < start_.size(); ++i)
    steps = std::max(steps, static_cast<std::size_t>(steps_along(start_[i], inside_[i], end_[i])));

  const std::size_t stride = steps + 2;
  capsules.resize(capsules.size() + start_.size() * stride);
  const std::span<WorldCapsule> own = std::span(capsules).last(start_.size() * stride);
  for (std::size_t step = 0; step <= steps; ++step) {
    const bool is_inside = step > 0 && step < steps;
    if (is_inside && steps > 2) place(static_cast<double>(step) / static_cast<double>(steps), inside_);
    const std::vector<WorldCapsule>& pose = is_inside ? inside_ : step == 0 ? start_ : end_;
    for (std::size_t i = 0; i < pose.size(); ++i) own[i * stride + 1 + step] = pose[i];
  }
  for (std::size_t i = 0; i < own.size(); i += stride) own[i] = ball_around(own.subspan(i + 1, steps + 1));
  return static_cast<std::uint32_t>(steps);
}

}  // namespace footfall
