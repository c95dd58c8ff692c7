#include "shared/pose/mix_plan.h"

#include <algorithm>

namespace footfall::posing {
namespace {

constexpr float kMaxEntryWeight = 1e4f;   ///< Far above any overshoot in use, and keeps squared sums finite.
constexpr float kMinLayerWeight = 1e-6f;  ///< Moves nothing that shows, and its square cannot underflow.

KeyPosition key_position(const Clip& clip, double phase) {
  const double keys = phase * (clip.key_count - 1);
  const std::uint32_t key = std::min(static_cast<std::uint32_t>(keys), clip.key_count - 2);
  return {key, static_cast<float>(keys - key)};
}

}  // namespace

LayerPlanner::LayerPlanner(const Character& character, const Tables& tables, const Recipe& recipe,
                           std::vector<Sample>& samples)
    : character_(character), tables_(tables), recipe_(recipe), remaining_(recipe.entries), samples_(samples) {
  if (samples_.size() < remaining_.size()) samples_.resize(remaining_.size());
}

bool LayerPlanner::next(LayerPlan& plan) {
  while (!remaining_.empty()) {
    const std::size_t layer = remaining_.front().layer;
    std::size_t count = 0;
    bool animates = false;
    for (; count < remaining_.size() && remaining_[count].layer == layer; ++count) {
      animates = animates || animates_joints(remaining_[count]);
    }
    const std::span<const RecipeEntry> entries = remaining_.first(count);
    remaining_ = remaining_.subspan(count);

    // Held entries show only through others, which come first.
    const float weight = recipe_.layer_weights[layer];
    if (!animates || !(weight >= kMinLayerWeight) || entries.front().role == EntryRole::kHeld) continue;
    plan = {.samples = plan_samples(entries),
            .mask = tables_.masks.data() + layer * tables_.block_count * kBlockSlots,
            .weight = std::min(weight, 1.0f),
            .additive = character_.controller.layers[layer].blend == LayerBlend::kAdditive};
    return true;
  }
  return false;
}

bool LayerPlanner::animates_joints(const RecipeEntry& entry) const {
  return entry.clip != kNone && !character_.clips[entry.clip].tracks.empty();
}

std::span<const Sample> LayerPlanner::plan_samples(std::span<const RecipeEntry> entries) {
  std::size_t first_held = entries.size();
  while (entries[first_held - 1].role == EntryRole::kHeld) --first_held;
  const bool holds = first_held < entries.size();

  Sample* sample = samples_.data();
  const auto add = [&](const RecipeEntry& entry, bool ends_mix) {
    *sample = {.weight = entry.weight > 0.0f ? std::min(entry.weight, kMaxEntryWeight) : 0.0f,
               .keeps = entry.keeps && holds,
               .ends_mix = ends_mix};
    if (animates_joints(entry)) {
      sample->blocks = tables_.clip_blocks.data() + entry.clip * tables_.block_count;
      sample->at = key_position(character_.clips[entry.clip], entry.phase);
    }
    ++sample;
  };
  for (std::size_t i = first_held; i < entries.size(); ++i) {
    add(entries[i], i + 1 == entries.size() || entries[i + 1].generation != entries[i].generation);
  }
  for (std::size_t i = 0; i < first_held; ++i) add(entries[i], i + 1 == first_held);
  return {samples_.data(), entries.size()};
}

}  // namespace footfall::posing
