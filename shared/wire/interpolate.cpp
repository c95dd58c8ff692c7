#include "shared/wire/interpolate.h"

#include <algorithm>

#include "shared/math/elementary.h"
#include "shared/wire/entry_pairs.h"
#include "shared/wire/joint_space.h"
#include "shared/wire/track.h"

namespace footfall {
namespace {

template <typename Value, typename Real>
Value mix(const Value& from, const Value& to, Real fraction) {
  return from + (to - from) * fraction;
}

bool is_held(const RecipeEntry& entry) {
  return entry.role == EntryRole::kHeld;
}

void insert_in_order(std::vector<RecipeEntry>& entries, const RecipeEntry& entry) {
  if (entry.weight <= 0.0f) return;
  entries.insert(std::upper_bound(entries.begin(), entries.end(), entry, comes_before<RecipeEntry>), entry);
}

/// Partners advance together, and the rest fade in or out. Held entries do not fade: a layer takes those of
/// `to`, or those of `from` if it has none.
void interpolate_entries(EntryPairs& pairs, const Recipe& from, const Recipe& to, float fraction,
                         std::vector<RecipeEntry>& entries) {
  entries.clear();
  std::size_t partners = 0;
  for (const RecipeEntry& last : to.entries) {
    RecipeEntry entry = last;
    if (!is_held(last)) {
      const RecipeEntry* first = pairs.before(last);
      if (first != nullptr) ++partners;
      entry.weight = mix(first != nullptr ? first->weight : 0.0f, last.weight, fraction);
      entry.phase = first != nullptr
                        ? pairs.played_on(*first, pairs.step(*first, last) * fraction)
                        : pairs.played_on(last, pairs.step_of_newcomer(last) * (fraction - 1.0f));
    }
    if (entry.weight > 0.0f) entries.push_back(entry);
  }
  if (partners == from.entries.size()) return;  // As in most ticks, none is leaving.
  for (const RecipeEntry& first : from.entries) {
    RecipeEntry entry = first;
    if (is_held(first)) {
      const auto replaces = [&](const RecipeEntry& other) {
        return is_held(other) && other.layer == first.layer;
      };
      if (std::any_of(to.entries.begin(), to.entries.end(), replaces)) continue;
    } else {
      if (pairs.after(first) != nullptr) continue;
      entry.phase = pairs.played_on(first, pairs.step_of_leaver(first) * fraction);
      entry.weight *= 1.0f - fraction;
    }
    insert_in_order(entries, entry);
  }
}

IkGoal weightless(const IkGoal& goal) {
  return {goal.chain, goal.target};
}

IkGoal mix_goals(const IkGoal& from, const IkGoal& to, float fraction) {
  IkGoal goal{from.chain, from.target, mix(from.position_weight, to.position_weight, fraction),
              mix(from.rotation_weight, to.rotation_weight, fraction),
              mix(from.hint_weight, to.hint_weight, fraction)};
  if (from.target.space != to.target.space) return goal;  // Points in different spaces do not mix.
  goal.target.position = mix(from.target.position, to.target.position, fraction);
  goal.target.rotation = nlerp(from.target.rotation, to.target.rotation, fraction);
  goal.target.hint = mix(from.target.hint, to.target.hint, fraction);
  return goal;
}

void interpolate_goals(const std::vector<IkGoal>& from, const std::vector<IkGoal>& to, float fraction,
                       std::vector<IkGoal>& goals) {
  goals.clear();
  for (auto first = from.begin(), last = to.begin(); first != from.end() || last != to.end();) {
    const bool in_from = first != from.end() && (last == to.end() || first->chain <= last->chain);
    const bool in_to = last != to.end() && (first == from.end() || last->chain <= first->chain);
    goals.push_back(
        mix_goals(in_from ? *first : weightless(*last), in_to ? *last : weightless(*first), fraction));
    if (in_from) ++first;
    if (in_to) ++last;
  }
}

LayerStatus mix_layers(const LayerStatus& from, const LayerStatus& to, double fraction) {
  LayerStatus layer = from;
  if (completed(from, to)) {
    layer.next_time = mix(from.next_time, to.time, fraction);
    layer.progress = mix(from.progress, 1.0, fraction);
  } else if (from.state == to.state) {
    layer.time = mix(from.time, to.time, fraction);
    if (from.next != to.next) return layer;
    layer.next_time = mix(from.next_time, to.next_time, fraction);
    layer.progress = mix(from.progress, to.progress, fraction);
  }
  return layer;
}

/// `fraction` is strictly between 0 and 1, and there is no teleport.
void mix_postures(EntryPairs pairs, const Posture& from, const Posture& to, double fraction,
                  Posture& result) {
  const auto share = static_cast<float>(fraction);
  result.root = {mix(from.root.position, to.root.position, fraction),
                 wrap_angle(from.root.yaw + wrap_angle(to.root.yaw - from.root.yaw) * fraction)};
  result.teleports = from.teleports;
  result.scale = mix(from.scale, to.scale, share);

  Recipe& recipe = result.recipe;
  recipe.layer_weights.resize(from.recipe.layer_weights.size());
  for (std::size_t layer = 0; layer < recipe.layer_weights.size(); ++layer) {
    recipe.layer_weights[layer] =
        mix(from.recipe.layer_weights[layer], to.recipe.layer_weights[layer], share);
  }
  interpolate_entries(pairs, from.recipe, to.recipe, share, recipe.entries);
  interpolate_goals(from.recipe.goals, to.recipe.goals, share, recipe.goals);
}

}  // namespace

void interpolate(const Schema& schema, const Posture& from, const Posture& to, double fraction,
                 Posture& result) {
  if (fraction <= 0.0 || fraction >= 1.0 || from.teleports != to.teleports) {
    result = fraction >= 1.0 ? to : from;
    return;
  }
  mix_postures({schema, from.recipe, to.recipe}, from, to, fraction, result);
}

void interpolate(const Skeleton& skeleton, std::span<const JointPose> from, std::span<const JointPose> to,
                 double fraction, std::vector<JointPose>& result) {
  const auto share = static_cast<float>(fraction);
  result.resize(from.size());
  for (std::size_t i = 0; i < from.size(); ++i) {
    const JointPose first = relative_joint(skeleton, from, i);
    const JointPose last = relative_joint(skeleton, to, i);
    result[i] = placed_on(parent_in(result, skeleton[i]),
                          {nlerp(first.rotation, last.rotation, share),
                           mix(first.position, last.position, share), mix(first.scale, last.scale, share)});
  }
}

void interpolate(const Schema& schema, const EntityView& from, const EntityView& to, double fraction,
                 EntityView& result, double ticks) {
  result = fraction >= 1.0 ? to : from;
  if (fraction <= 0.0 || fraction >= 1.0 || from.posture.teleports != to.posture.teleports) return;

  mix_postures({schema, from, to, ticks}, from.posture, to.posture, fraction, result.posture);
  interpolate(schema.skeleton, from.joints, to.joints, fraction, result.joints);
  result.displacement = to.displacement;  // That of the tick being crossed.
  result.turn = to.turn;
  for (std::size_t i = 0; i < result.parameters.size(); ++i) {
    if (schema.parameters[i].type != ParameterType::kFloat) continue;
    result.parameters[i] = mix(from.parameters[i], to.parameters[i], fraction);
  }
  for (std::size_t i = 0; i < result.curves.size(); ++i) {
    result.curves[i] = mix(from.curves[i], to.curves[i], static_cast<float>(fraction));
  }
  for (std::size_t i = 0; i < result.layers.size(); ++i) {
    result.layers[i] = mix_layers(from.layers[i], to.layers[i], fraction);
  }
}

}  // namespace footfall
