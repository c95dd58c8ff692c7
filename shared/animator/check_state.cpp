// Whether bytes that came from elsewhere are a state that is safe to run.

#include <algorithm>
#include <cmath>
#include <limits>

#include "shared/animator/animator.h"
#include "shared/animator/tables.h"
#include "shared/animator/transitions.h"

namespace footfall {
namespace anim {
namespace {

constexpr double kMaxFloat = std::numeric_limits<float>::max();
constexpr double kMaxClock = 1e18;  ///< Whole cycles are counted in 63 bits.

/// All of these are false for a NaN.
bool between(double value, double least, double most) {
  return value >= least && value <= most;
}

bool is_share(double value) {
  return between(value, 0.0, 1.0);
}

template <typename Vector>
bool all_between(const Vector& vector, double least, double most) {
  for (int i = 0; i < Vector::length(); ++i) {
    if (!between(vector[i], least, most)) return false;
  }
  return true;
}

bool is_rotation(const glm::quat& rotation) {
  constexpr double kRoundingError = 2e-6;
  return std::abs(glm::dot(rotation, rotation) - 1.0) <= kRoundingError;
}

/// A bool with any other byte in it must not even be read as one.
template <typename... Bools>
bool are_bools(const Bools&... values) {
  return ((*reinterpret_cast<const unsigned char*>(&values) <= 1) && ...);
}

bool is_index_or_none(Index index, std::size_t count) {
  return index == kNone || index < count;
}

bool is_sound(const Tables& tables, const Settings& settings) {
  return are_bools(settings.started, settings.matching) && (!settings.matching || tables.match) &&
         between(settings.scale, 1.0 / kMaxFactor, kMaxFactor) && between(settings.speed, 0.0, kMaxFactor) &&
         (tables.goals.count == kMaxIkChains || settings.goals_set >> tables.goals.count == 0) &&
         is_index_or_none(settings.clip_override, tables.controller.overrides.size()) &&
         settings.root_motion <= RootMotionMode::kOff;
}

bool is_sound(const Tables& tables, const MatchState& match) {
  return are_bools(match.complete_if_interrupted) &&
         all_between(match.position, -kMaxDistance, kMaxDistance) &&
         between(match.start, -kMaxClock, kMaxClock) && between(match.end, -kMaxClock, kMaxClock) &&
         is_rotation(match.rotation) && all_between(match.position_weight, 0.0, 1.0) &&
         is_share(match.rotation_weight) && is_index_or_none(match.joint, tables.character.skeleton.size());
}

bool is_sound(const Tables& tables, const GoalState& goal) {
  return are_bools(goal.in_world) && all_between(goal.position, -kMaxDistance, kMaxDistance) &&
         all_between(goal.hint, -kMaxDistance, kMaxDistance) && is_rotation(goal.rotation) &&
         all_between(goal.weights, 0.0, 1.0) &&
         is_index_or_none(goal.joint, tables.character.skeleton.size());
}

bool is_sound(const Tables& tables, const WeightMemo& memo) {
  if (memo.tree == kNone) return true;
  if (memo.tree >= tables.children.size()) return false;
  const std::size_t children = tables.children[memo.tree].size();
  return memo.count <= std::min(children, WeightMemo::kRoom) && std::ranges::all_of(memo.weights, is_share) &&
         std::ranges::all_of(memo.children, [&](Index child) { return child < children; });
}

bool is_sound(const Tables& tables, const StoredEntry& entry) {
  return are_bools(entry.keeps) && is_share(entry.phase) && between(entry.weight, 0.0, kMaxWeight) &&
         is_index_or_none(entry.clip, tables.character.clips.size()) && entry.generation < kMaxGenerations &&
         (entry.clip != kNone || entry.keeps || entry.weight == 0.0f);
}

bool is_sound(const Tables& /*tables*/, const FrozenRoot& root) {
  return all_between(root.velocity, -kMaxFloat, kMaxFloat) &&
         between(root.turn_rate, -kMaxFloat, kMaxFloat) && is_share(root.gravity_weight) &&
         between(root.weight, 0.0, kMaxFloat);
}

bool is_sound(const Tables& /*tables*/, const CurveShare<float>& share) {
  return std::isfinite(share.sum) && std::isfinite(share.covered) && std::isfinite(share.kept);
}

template <typename Item>
bool all_sound(const Tables& tables, ConstAnimatorState state, const Slice<Item>& slice) {
  return std::ranges::all_of(slice.in(state), [&](const Item& item) { return is_sound(tables, item); });
}

bool are_sound_parameters(const Tables& tables, ConstAnimatorState state) {
  return std::ranges::equal(
      tables.parameters.in(state), tables.controller.parameters,
      [](double value, const Parameter& parameter) { return value == rounded_to(parameter.type, value); });
}

/// A recipe promises its readers that only held entries have generations, and that these come in order.
bool are_in_order(const LayerTable& table, ConstAnimatorState state) {
  const std::span<const StoredEntry> held = table.held.in(state);
  const auto end = std::ranges::find(held, 0.0f, &StoredEntry::weight);
  return std::ranges::is_sorted(held.begin(), end, {}, &StoredEntry::generation) &&
         std::ranges::all_of(table.frozen.in(state),
                             [](const StoredEntry& entry) { return entry.generation == 0; });
}

bool is_sound_playback(const LayerTable& table, const Playback& playback) {
  return are_bools(playback.fresh) && is_index_or_none(playback.state, table.states.size()) &&
         between(playback.time, -kMaxClock, kMaxClock) && between(playback.motion_time, -kMaxTime, kMaxTime);
}

bool names_transition_or_none(const LayerTable& table, TransitionId id) {
  if (id.position == kNone) return true;
  return is_index_or_none(id.owner, table.states.size()) &&
         id.position < transitions_of(table, id.owner).size();
}

bool is_sound_request(const LayerTable& table, const Request& request) {
  return are_bools(request.restart) && request.state < table.states.size() &&
         between(request.duration, 0.0, kMaxTime) && between(request.offset, -kMaxTime, kMaxTime) &&
         is_share(request.progress) && request.unit <= TimeUnit::kSeconds;
}

bool is_sound_graph(const LayerTable& table, ConstAnimatorState state) {
  const GraphState& graph = table.graph_state.in(state);
  const bool is_fading = graph.elapsed >= 0.0 && graph.elapsed < graph.duration && graph.duration <= kMaxTime;
  return are_bools(graph.frozen, graph.requested) && graph.current.state != kNone &&
         is_sound_playback(table, graph.current) && is_sound_playback(table, graph.next) &&
         (graph.in_transition() ? is_fading : !graph.frozen) &&
         names_transition_or_none(table, graph.running) &&
         (!graph.requested || is_sound_request(table, table.request.in(state)));
}

}  // namespace
}  // namespace anim

bool Animator::is_valid(ConstAnimatorState state) const {
  const anim::Tables& tables = *tables_;
  const auto sound = [&](const auto&... slices) { return (anim::all_sound(tables, state, slices) && ...); };
  const auto is_finite = [](float value) { return std::isfinite(value); };
  const auto is_sound_layer = [&](const anim::LayerTable& table) {
    return sound(table.memo.slice, table.frozen, table.frozen_root.slice, table.frozen_curves, table.held,
                 table.last_shown) &&
           anim::are_in_order(table, state) &&
           (table.layer->states.empty() || anim::is_sound_graph(table, state));
  };
  return state.size() == tables.state_size &&
         sound(tables.settings.slice, tables.match.slice, tables.goals) &&
         anim::are_sound_parameters(tables, state) && std::ranges::all_of(curves(state), is_finite) &&
         layer_weight(state, 0) == 1.0 &&
         std::ranges::all_of(tables.layer_weights.in(state), anim::is_share) &&
         std::ranges::all_of(tables.layers, is_sound_layer);
}

}  // namespace footfall
