#include "shared/wire/track.h"

#include <algorithm>
#include <utility>

namespace footfall {
namespace {

using namespace status;

// Recipe channels: a group for each entry, then a group for each goal. The last entry of a layer has the
// layer's total in place of its own weight, since that total seldom moves.
enum EntryChannel : std::size_t { kPhaseOffset, kEntryWeight, kEntryChannels };
constexpr std::size_t kGoalChannels = 13;

/// A new weight is about to change, by about this much. Starting it awake saves naming it.
constexpr int kNewWeightActivity = 9 * Channel::kActivityPerBit;

/// `value` modulo `period`, in [low, low + period).
std::int64_t wrapped(std::int64_t value, std::int64_t low, std::int64_t period) {
  if (value >= low && value < low + period) return value;
  return low + ((value - low) % period + period) % period;
}

/// The old entry whose channels `shape` takes over: the first just like it, or else the last of its clip in
/// its layer, which is the destination when a transition completes. `old.size()` if there is none.
std::size_t predecessor(std::span<const EntryShape> old, const EntryShape& shape) {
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

Track::Track(const Schema& schema, std::uint32_t period)
    : schema_(&schema),
      first_layer_channel_(first_of_layer(schema, 0)),
      period_(period),
      layers_(schema.layers.size()) {
  status_.resize(first_channel_of(layers_.size()));
  status_[kScale] = Channel::jumping();
  for (std::size_t i = 0; i < schema.parameters.size(); ++i) {
    if (schema.parameters[i].type != ParameterType::kFloat) status_[kFirstParameter + i] = Channel::jumping();
  }
}

void Track::slow_to(std::uint32_t period) {
  period_ = period;
  for (std::vector<Channel>* channels : {&status_, &recipe_}) {
    for (Channel& channel : *channels) {
      channel.set(channel.fine_value(), channel.fine_slope() * period, channel.activity());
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

/// For the last entry of a layer, this is what its total leaves.
Channel Track::own_weight(std::size_t entry) const {
  Channel weight = recipe_[entry * kEntryChannels + kEntryWeight];
  if (!ends_layer(entry)) return weight;
  weight.set(weight.fine_value(), weight.fine_slope(), kNewWeightActivity);
  for (std::size_t i = entry; i > 0 && !ends_layer(i - 1); --i) {
    const Channel& other = recipe_[(i - 1) * kEntryChannels + kEntryWeight];
    weight.set(weight.fine_value() - other.fine_value(), weight.fine_slope() - other.fine_slope(),
               kNewWeightActivity);
  }
  return weight;
}

Channel Track::total_weight(std::uint8_t layer) const {
  const auto end = std::ranges::upper_bound(entries_, layer, {}, &EntryShape::layer);
  if (end == entries_.begin() || end[-1].layer != layer) return Channel::awake(kNewWeightActivity);
  return recipe_[static_cast<std::size_t>(end - entries_.begin() - 1) * kEntryChannels + kEntryWeight];
}

void Track::set_entries(std::span<const EntryShape> shapes) {
  // Made apart and copied in, so that no entity keeps room for two lists.
  static thread_local std::vector<Channel> channels;
  channels.clear();
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const std::size_t old = predecessor(entries_, shapes[i]);
    const bool is_new = old == entries_.size();
    channels.push_back(is_new ? Channel{} : recipe_[old * kEntryChannels + kPhaseOffset]);
    if (i + 1 == shapes.size() || shapes[i + 1].layer != shapes[i].layer) {
      channels.push_back(total_weight(shapes[i].layer));
    } else {
      channels.push_back(is_new ? Channel::awake(kNewWeightActivity) : own_weight(old));
    }
  }
  const auto goals = recipe_.begin() + static_cast<std::ptrdiff_t>(entries_.size() * kEntryChannels);
  channels.insert(channels.end(), goals, recipe_.end());
  recipe_ = channels;
  entries_.assign(shapes.begin(), shapes.end());
}

void Track::set_goals(std::span<const GoalShape> shapes) {
  recipe_.resize(entries_.size() * kEntryChannels);
  recipe_.resize(recipe_.size() + shapes.size() * kGoalChannels);
  goals_.assign(shapes.begin(), shapes.end());
}

/// The phase that an entry has when its state's clock alone decides it, as it mostly does.
std::int64_t Track::expected_phase(const EntryShape& entry) const {
  if (entry.role >= EntryRole::kFrozen || entry.clip == kNone) return 0;
  const std::size_t channel = entry.role == EntryRole::kSource ? kTime : kNextTime;
  const std::int64_t time = status_[first_channel_of(entry.layer) + channel].value();
  const std::int64_t cycle = std::int64_t{1} << schema_->precision.phase_bits;
  return schema_->clips[entry.clip].loop ? time & (cycle - 1) : std::clamp<std::int64_t>(time, 0, cycle);
}

void Track::recipe_targets(const EntitySteps& steps, std::vector<std::int64_t>& targets) const {
  // A clip's end is not its start.
  const std::int64_t phase_count = (std::int64_t{1} << schema_->precision.phase_bits) + 1;
  if (targets.size() < recipe_.size()) targets.resize(recipe_.size());
  std::int64_t* next = targets.data();
  std::int64_t total = 0;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const auto& [shape, phase, weight] = steps.posture.entries[i];
    total += weight;
    *next++ = wrapped(phase - expected_phase(shape), -phase_count / 2, phase_count);
    *next++ = ends_layer(i) ? std::exchange(total, 0) : weight;
  }
  for (const std::int64_t number : steps.goals) *next++ = number;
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
  std::int64_t others = 0;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const EntryShape& shape = entries_[i];
    const std::int64_t phase = wrapped(expected_phase(shape) + (channel++)->value(), 0, phase_count);
    const std::int64_t sent = (channel++)->value();
    const std::int64_t weight = std::max<std::int64_t>(ends_layer(i) ? sent - others : sent, 1);
    others = ends_layer(i) ? 0 : others + sent;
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
