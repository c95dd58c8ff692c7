#include "shared/wire/track.h"

#include <algorithm>
#include <utility>

namespace footfall {
namespace {

// Status channels: the root, the scale, each parameter, each curve, then a group for each layer.
constexpr std::size_t kYaw = 3;
constexpr std::size_t kScale = Track::kRootChannels;
constexpr std::size_t kFirstParameter = kScale + 1;
enum LayerChannel : std::size_t { kLayerWeight, kTime, kNextTime, kProgress, kLayerChannels };

// Recipe channels: a group for each entry, then a group for each goal.
enum EntryChannel : std::size_t { kPhaseOffset, kEntryWeight, kEntryChannels };
constexpr std::size_t kGoalChannels = 13;

/// A new weight is about to change, by about this much. Starting it awake saves naming it.
constexpr int kNewWeightActivity = 6 * Channel::kActivityPerBit;

/// `value` modulo `period`, in [low, low + period).
std::int64_t wrapped(std::int64_t value, std::int64_t low, std::int64_t period) {
  if (value >= low && value < low + period) return value;
  return low + ((value - low) % period + period) % period;
}

/// In (-half a turn, half a turn].
std::int64_t wrapped_yaw(std::int64_t steps) {
  return wrapped(steps, 1 - kYawSteps / 2, kYawSteps);
}

Grid grid_of(const Parameter& parameter) {
  return parameter.type == ParameterType::kFloat ? kFloatGrid : Grid{1.0};
}

/// Calls `visit(value, grid)` for each of a goal's numbers, in the order of its channels.
template <typename Goal, typename Visit>
void for_each_number(Goal& goal, const Grid& weights, Visit visit) {
  auto& [space, position, rotation, hint] = goal.target;
  for (auto* part : {&position.x, &position.y, &position.z, &hint.x, &hint.y, &hint.z}) {
    visit(*part, kPositionGrid);
  }
  for (auto* part : {&rotation.x, &rotation.y, &rotation.z, &rotation.w}) visit(*part, kQuaternionGrid);
  for (auto* part : {&goal.position_weight, &goal.rotation_weight, &goal.hint_weight}) visit(*part, weights);
}

/// The old entry whose channels `shape` takes over: the first just like it, or else the last of its clip in
/// its layer, which is the destination when a transition completes. `old.size()` if there is none.
std::size_t predecessor(std::span<const Track::EntryShape> old, const Track::EntryShape& shape) {
  std::size_t found = old.size();
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (old[i] == shape) return i;
    if (old[i].layer == shape.layer && old[i].clip == shape.clip) found = i;
  }
  return found;
}

float unit_interval(float value) {
  return std::clamp(value, 0.0f, 1.0f);
}

}  // namespace

Track::RootSteps root_steps(const glm::dvec3& position, double yaw) {
  return {kPositionGrid.steps(position.x), kPositionGrid.steps(position.y), kPositionGrid.steps(position.z),
          wrapped_yaw(kYawGrid.steps(yaw))};
}

Track::Track(const Schema& schema, std::uint32_t period)
    : schema_(&schema), period_(period), layers_(schema.layers.size()) {
  status_.resize(first_channel_of(layers_.size()));
  status_[kScale].ramps = false;
  for (std::size_t i = 0; i < schema.parameters.size(); ++i) {
    status_[kFirstParameter + i].ramps = schema.parameters[i].type == ParameterType::kFloat;
  }
}

std::size_t Track::first_channel_of(std::size_t layer) const {
  return kFirstParameter + schema_->parameters.size() + schema_->curves.size() + layer * kLayerChannels;
}

Channel& Track::clock(std::size_t layer) {
  return status_[first_channel_of(layer) + kTime];
}

void Track::slow_to(std::uint32_t period) {
  period_ = period;
  const std::int64_t steepest = Channel::kFineLimit / period;
  for (std::vector<Channel>* channels : {&status_, &recipe_}) {
    for (Channel& channel : *channels) {
      channel.fine_slope = std::clamp(channel.fine_slope, -steepest, steepest) * period;
    }
  }
}

void Track::teleport(std::uint32_t teleports, const RootSteps& root) {
  teleports_ = teleports;
  for (std::size_t i = 0; i < kRootChannels; ++i) status_[i].jump_to(root[i]);
}

void Track::set_layer(std::size_t layer, LayerShape shape) {
  const std::span channels = std::span(status_).subspan(first_channel_of(layer), kLayerChannels);
  const LayerShape old = std::exchange(layers_[layer], shape);
  if (shape.state == old.next && shape.next == kNone) {
    channels[kTime] = channels[kNextTime];  // The transition completed.
  } else if (shape.state != old.state) {
    channels[kTime].jump_to(0);
  }
  channels[kNextTime] = {};
  channels[kProgress] = {};
}

void Track::set_entries(std::span<const EntryShape> shapes) {
  // The new channels grow behind the old, which are then cut away; so this needs no second list.
  const std::size_t old_size = recipe_.size();
  for (const EntryShape& shape : shapes) {
    const std::size_t old = predecessor(entries_, shape);
    const bool is_new = old == entries_.size();
    recipe_.push_back(is_new ? Channel{} : recipe_[old * kEntryChannels + kPhaseOffset]);
    recipe_.push_back(is_new ? Channel{.activity = kNewWeightActivity}
                             : recipe_[old * kEntryChannels + kEntryWeight]);
  }
  const auto goals = recipe_.begin() + static_cast<std::ptrdiff_t>(entries_.size() * kEntryChannels);
  std::rotate(goals, recipe_.begin() + static_cast<std::ptrdiff_t>(old_size), recipe_.end());
  recipe_.erase(recipe_.begin(), goals);
  entries_.assign(shapes.begin(), shapes.end());
}

void Track::set_goals(std::span<const GoalShape> shapes) {
  recipe_.resize(entries_.size() * kEntryChannels);
  recipe_.resize(recipe_.size() + shapes.size() * kGoalChannels);
  goals_.assign(shapes.begin(), shapes.end());
}

void Track::wrap_yaw() {
  status_[kYaw].jump_to(wrapped_yaw(status_[kYaw].value()));
}

/// The phase that an entry has when its state's clock alone decides it, as it mostly does.
std::int64_t Track::expected_phase(const EntryShape& entry) const {
  if (entry.role >= EntryRole::kFrozen || entry.clip == kNone) return 0;
  const std::size_t channel = entry.role == EntryRole::kSource ? kTime : kNextTime;
  const std::int64_t time = status_[first_channel_of(entry.layer) + channel].value();
  const std::int64_t cycle = std::int64_t{1} << schema_->precision.phase_bits;
  return schema_->clips[entry.clip].loop ? time & (cycle - 1) : std::clamp<std::int64_t>(time, 0, cycle);
}

void Track::status_targets(const EntityView& view, std::vector<std::int64_t>& targets) const {
  const Grid phases = Grid::of_bits(schema_->precision.phase_bits);
  const Grid weights = Grid::of_bits(schema_->precision.weight_bits);
  const RootSteps root = root_steps(view.posture.root.position, view.posture.root.yaw);
  targets.assign(root.begin(), root.end());
  targets[kYaw] = status_[kYaw].value() + wrapped_yaw(root[kYaw] - status_[kYaw].value());
  targets.push_back(kScaleGrid.steps(view.posture.scale));
  for (std::size_t i = 0; i < view.parameters.size(); ++i) {
    targets.push_back(grid_of(schema_->parameters[i]).steps(view.parameters[i]));
  }
  for (const float curve : view.curves) targets.push_back(kFloatGrid.steps(curve));
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    targets.push_back(weights.steps(view.posture.recipe.layer_weights[layer]));
    targets.push_back(phases.steps(view.layers[layer].time));
    targets.push_back(phases.steps(view.layers[layer].next_time));
    targets.push_back(kFloatGrid.steps(view.layers[layer].progress));
  }
}

void Track::recipe_targets(const Recipe& recipe, std::vector<std::int64_t>& targets) const {
  const Grid phases = Grid::of_bits(schema_->precision.phase_bits);
  const Grid weights = Grid::of_bits(schema_->precision.weight_bits);
  const std::int64_t phase_count = phases.steps(1.0) + 1;  // A clip's end is not its start.
  targets.clear();
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const std::int64_t offset = phases.steps(recipe.entries[i].phase) - expected_phase(entries_[i]);
    targets.push_back(wrapped(offset, -phase_count / 2, phase_count));
    targets.push_back(weights.steps(recipe.entries[i].weight));
  }
  for (const IkGoal& goal : recipe.goals) {
    for_each_number(goal, weights,
                    [&](float value, const Grid& grid) { targets.push_back(grid.steps(value)); });
  }
}

void Track::read(Posture& posture) const {
  const Grid phases = Grid::of_bits(schema_->precision.phase_bits);
  const Grid weights = Grid::of_bits(schema_->precision.weight_bits);
  const auto position = [&](std::size_t axis) { return kPositionGrid.value(status_[axis].value()); };
  posture.root = {{position(0), position(1), position(2)}, wrap_angle(kYawGrid.value(status_[kYaw].value()))};
  posture.teleports = teleports_;
  posture.scale = static_cast<float>(kScaleGrid.value(status_[kScale].value()));

  Recipe& recipe = posture.recipe;
  recipe.layer_weights.resize(layers_.size());
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    const std::int64_t weight = status_[first_channel_of(layer) + kLayerWeight].value();
    recipe.layer_weights[layer] = unit_interval(static_cast<float>(weights.value(weight)));
  }

  const std::int64_t phase_count = phases.steps(1.0) + 1;
  auto channel = recipe_.begin();
  recipe.entries.clear();
  for (const EntryShape& shape : entries_) {
    const std::int64_t phase = wrapped(expected_phase(shape) + (channel++)->value(), 0, phase_count);
    const std::int64_t weight = std::max<std::int64_t>((channel++)->value(), 1);
    recipe.entries.push_back({shape.clip, shape.layer, shape.role, shape.generation, shape.keeps,
                              static_cast<float>(phases.value(phase)),
                              static_cast<float>(weights.value(weight))});
  }

  recipe.goals.clear();
  for (const GoalShape& shape : goals_) {
    IkGoal& goal = recipe.goals.emplace_back(IkGoal{.chain = shape.chain, .target = {.space = shape.space}});
    for_each_number(goal, weights, [&](float& value, const Grid& grid) {
      value = static_cast<float>(grid.value((channel++)->value()));
    });
    for (float* weight : {&goal.position_weight, &goal.rotation_weight, &goal.hint_weight}) {
      *weight = unit_interval(*weight);
    }
  }
}

void Track::read(EntityView& view) const {
  read(view.posture);
  const auto displacement = [&](std::size_t axis) { return kPositionGrid.value(status_[axis].slope()); };
  view.displacement =
      glm::dvec3(displacement(0), displacement(1), displacement(2)) / static_cast<double>(period_);
  view.turn = kYawGrid.value(status_[kYaw].slope()) / period_;

  auto channel = status_.begin() + kFirstParameter;
  view.parameters.resize(schema_->parameters.size());
  for (std::size_t i = 0; i < view.parameters.size(); ++i) {
    view.parameters[i] = grid_of(schema_->parameters[i]).value((channel++)->value());
  }
  view.curves.resize(schema_->curves.size());
  for (float& curve : view.curves) curve = static_cast<float>(kFloatGrid.value((channel++)->value()));

  const Grid phases = Grid::of_bits(schema_->precision.phase_bits);
  view.layers.resize(layers_.size());
  for (std::size_t layer = 0; layer < layers_.size(); ++layer, channel += kLayerChannels) {
    view.layers[layer] = {.state = layers_[layer].state,
                          .next = layers_[layer].next,
                          .time = phases.value(channel[kTime].value()),
                          .next_time = phases.value(channel[kNextTime].value()),
                          .progress = kFloatGrid.value(channel[kProgress].value())};
  }
}

}  // namespace footfall
