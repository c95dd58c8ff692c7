// One update, from the graphs to the recipe.

#include <algorithm>
#include <cmath>

#include "shared/animator/animator.h"
#include "shared/animator/curves.h"
#include "shared/animator/events.h"
#include "shared/animator/goals.h"
#include "shared/animator/graph.h"
#include "shared/animator/held.h"
#include "shared/animator/match.h"
#include "shared/animator/playback.h"
#include "shared/animator/root_motion.h"
#include "shared/animator/settled.h"
#include "shared/math/prefetch.h"

namespace footfall {
namespace anim {
namespace {

/// Makes room for a busy update at once, so that a rare moment does not allocate long after the start. The
/// lists all grow together, so that one of them tells whether the rest are large enough.
void make_room(const Tables& tables, AnimatorOutput& output) {
  constexpr std::size_t kUsualEvents = 64;
  Scratch& scratch = output.scratch;
  const std::size_t entries = tables.scratch_size;
  scratch.graphs.resize(std::min(entries, kMaxLayers));
  scratch.child_weights.resize(entries);
  scratch.shares.resize(entries);
  scratch.held_curves.resize(entries);
  scratch.leaves.reserve(4 * entries);
  scratch.entries.reserve(entries);
  scratch.held.reserve(entries);
  scratch.consumed_triggers.reserve(kUsualEvents);
  output.recipe.entries.reserve(entries);
  output.recipe.goals.reserve(entries);
  output.events.reserve(kUsualEvents);
}

inline void prepare_scratch(const Tables& tables, AnimatorOutput& output) {
  if (output.scratch.held_curves.size() < tables.scratch_size) make_room(tables, output);
  output.scratch.leaves.clear();
}

inline void start_recipe(const View& view, Recipe& recipe) {
  const std::span<const float> weights = view.tables.layer_weights.in(view.state);
  if (recipe.layer_weights.size() != weights.size()) recipe.layer_weights.resize(weights.size());
  for (std::size_t layer = 0; layer < weights.size(); ++layer) recipe.layer_weights[layer] = weights[layer];
  recipe.entries.clear();
}

/// Appends a layer's entries to the recipe, and returns them.
inline std::span<const RecipeEntry> add_layer(const View& view, const LayerMix& mix, Recipe& recipe) {
  const std::size_t first = recipe.entries.size();
  add_entries(view, mix, recipe.entries);
  if (mix.table.held.count != 0) add_held(view, mix, first, recipe.entries);
  return std::span(recipe.entries).subspan(first);
}

/// Advances and samples a layer, whatever it is doing. The first of the layers that share a graph runs it.
/// Inlined, it would slow the loop down for the layers that are settled.
[[gnu::noinline]] void play_layer(const Update& update, Index layer, Recipe& recipe, RootMotion& motion) {
  const LayerTable& table = update.tables.layers[layer];
  if (update.tables.layers[table.owner].followers.front() == layer) advance_graph(update, table.owner);

  const bool shows = update.layer_weight(layer) > 0.0f;
  const bool holds = table.held.count != 0;
  if (!shows && !holds) return;
  const auto& [step, left] = update.scratch.graphs[table.owner];
  const LayerMix mix = mix_layer(update, layer, step);
  if (holds) remember_source(update, mix);
  if (!shows) return;
  const std::span<const RecipeEntry> entries = add_layer(update, mix, recipe);
  if (!table.curves.empty()) blend_curves(update, layer, mix.frozen_weight, entries);
  if (update.moves_root(table)) {
    blend_root_motion(update, mix, motion);
    if (left.source.state != kNone) keep_remainder(update, mix_layer(update, layer, left), motion);
  }
  fire_events(update, mix);
}

RootMotion play_layers(const Update& update, Recipe& recipe) {
  const Tables& tables = update.tables;
  update.scratch.consumed_triggers.clear();
  update.scratch.match_source.state = kNone;
  std::ranges::copy(tables.curve_rests, tables.curves.in(update.block).begin());
  RootMotion motion;
  for (const Index layer : tables.playing_layers) {
    if (!play_settled(update, layer, recipe, motion)) play_layer(update, layer, recipe, motion);
  }
  // Only now, so that every layer has seen them.
  for (const Index trigger : update.scratch.consumed_triggers)
    tables.parameters.in(update.block)[trigger] = 0.0;
  tables.settings.in(update.block).started = true;
  return motion;
}

/// Last of all, so that conditions and trees see a curve one update later.
void drive_parameters(const Tables& tables, AnimatorState state) {
  for (const Index curve : tables.driving_curves)
    tables.parameters.in(state)[tables.character.curves[curve].parameter] = tables.curves.in(state)[curve];
}

}  // namespace
}  // namespace anim

void Animator::update(AnimatorState state, const Root& root, double seconds, AnimatorOutput& output) const {
  const anim::Settings& settings = tables_->settings.in(state);
  const double scaled =
      std::isfinite(seconds) && seconds > 0.0 ? std::min(seconds * settings.speed, anim::kMaxTime) : 0.0;
  const anim::Update update{{*tables_, state, output.scratch}, state, output.events, scaled};
  anim::prepare_scratch(*tables_, output);
  anim::start_recipe(update, output.recipe);
  output.events.clear();

  const anim::RootMotion motion = anim::play_layers(update, output.recipe);
  if (output.events.size() > 1) anim::order_events(output.events);

  output.root_delta = {motion.delta.translation * settings.scale, motion.delta.yaw};
  output.gravity_weight = motion.gravity_weight;
  if (settings.matching) anim::steer_to_match(update, anim::finite_or_origin(root), output);
  anim::drive_parameters(*tables_, state);

  if (settings.goals_set != 0 && settings.root_motion == RootMotionMode::kApply) {
    place_goals(state, moved(anim::finite_or_origin(root), output.root_delta), output.recipe);
  } else {
    place_goals(state, root, output.recipe);
  }
}

void Animator::prefetch(ConstAnimatorState state) const {
  constexpr std::size_t kMostBytes = 1024;  // 16 cache lines: about as many misses as a core can wait for.
  prefetch_all(state.first(std::min(tables_->busy_size, kMostBytes)));
}

void Animator::current_recipe(ConstAnimatorState state, const Root& root, AnimatorOutput& output) const {
  const anim::View view{*tables_, state, output.scratch};
  anim::prepare_scratch(*tables_, output);
  anim::start_recipe(view, output.recipe);
  for (const Index layer : tables_->playing_layers) {
    if (view.layer_weight(layer) == 0.0f) continue;
    const anim::GraphStep step = anim::observe_graph(view, tables_->layers[layer].owner);
    anim::add_layer(view, anim::mix_layer(view, layer, step), output.recipe);
  }
  place_goals(state, root, output.recipe);
}

double Animator::ground_speed(ConstAnimatorState state, AnimatorOutput& output) const {
  const anim::LayerTable& table = tables_->layers[0];
  if (!table.frozen_root) return 0.0;
  const anim::View view{*tables_, state, output.scratch};
  anim::prepare_scratch(*tables_, output);
  const anim::GraphStep step = anim::observe_graph(view, table.owner);
  const glm::dvec3 velocity = anim::mean_velocity(view, anim::mix_layer(view, 0, step));
  return std::sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
}

void Animator::place_goals(ConstAnimatorState state, const Root& root, Recipe& recipe) const {
  anim::write_goals(*tables_, state, root, recipe.goals);
}

}  // namespace footfall
