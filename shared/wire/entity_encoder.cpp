#include "shared/wire/entity_encoder.h"

#include <algorithm>
#include <cstdlib>

#include "shared/wire/record_format.h"

namespace footfall {
namespace {

/// A lock costs about five bytes and saves two bits a tick, so it waits for a rate that is likely to last.
constexpr int kSteadyTicksBeforeLock = 20;

Track::LayerShape shape_of(const LayerStatus& layer) {
  return {layer.state, layer.next};
}

void write_layer(BitWriter& writer, const Schema::LayerInfo& layer, Track::LayerShape shape) {
  write_optional_index(writer, shape.state, layer.states.size());
  write_optional_index(writer, shape.next, layer.states.size());
}

void write_entry(BitWriter& writer, const Schema& schema, const Track::EntryShape& shape) {
  write_optional_index(writer, shape.clip, schema.clips.size());
  writer.index(shape.layer, schema.layers.size());
  writer.index(static_cast<std::size_t>(shape.role), kRoleCount);
  if (shape.role == EntryRole::kHeld) writer.number(shape.generation);
  writer.flag(shape.keeps);
}

void write_goals(BitWriter& writer, const Schema& schema, std::span<const Track::GoalShape> goals) {
  writer.number(goals.size());
  for (const Track::GoalShape& goal : goals) {
    writer.index(goal.chain, schema.ik_chains.size());
    write_optional_index(writer, goal.space, schema.joint_count);
  }
}

/// One bit for each old entry, saying whether it stays, and then the entries to insert.
void write_entry_edits(BitWriter& writer, const Track& track, EncoderScratch& scratch) {
  const std::vector<Track::EntryShape>& entries = scratch.entries;
  std::size_t next = 0;
  std::size_t length = 0;
  scratch.insertions.clear();
  for (const Track::EntryShape& old : track.entries()) {
    const auto kept = std::find(entries.begin() + static_cast<std::ptrdiff_t>(next), entries.end(), old);
    if (!writer.flag(kept != entries.end())) continue;
    while (entries[next] != old) scratch.insertions.push_back(next++);
    ++next;
    ++length;
  }
  while (next < entries.size()) scratch.insertions.push_back(next++);

  writer.number(scratch.insertions.size());
  for (const std::size_t position : scratch.insertions) {
    writer.index(position, ++length);
    write_entry(writer, track.schema(), entries[position]);
  }
}

/// Where the root was put, before a period of its own motion took it on.
Track::RootSteps root_before_motion(const EntityView& exact, double period) {
  Track::RootSteps root = root_steps(exact.posture.root.position, exact.posture.root.yaw);
  const Track::RootSteps motion = root_steps(exact.displacement * period, exact.turn * period);
  for (std::size_t i = 0; i < root.size(); ++i) {
    root[i] = std::clamp(root[i] - motion[i], -Grid::kLimit, Grid::kLimit);
  }
  return root;
}

}  // namespace

EntityEncoder::EntityEncoder(const Schema& schema) : track_(schema), clocks_(schema.layers.size()) {}

EntityEncoder EntityEncoder::slowed_to(std::uint32_t period) const {
  EntityEncoder slower = *this;
  slower.track_.slow_to(period);
  slower.update_ = {};
  slower.resync_ = {};
  return slower;
}

void EntityEncoder::advance(const EntityView& exact, EncoderScratch& scratch) {
  update_.bytes.clear();
  resync_.bytes.clear();
  BitWriter writer(update_.bytes);

  watch_clocks(exact);
  const bool status_reshaped = write_status_shape(writer, exact);
  track_.status_targets(exact, scratch.targets);
  const bool status_missed = write_residuals(writer, track_.status_channels(), scratch.targets);
  track_.wrap_yaw();
  update_.status_size = status_reshaped || status_missed ? writer.size() : 0;

  scratch.recipe = exact.posture.recipe;
  quantise(scratch.recipe, track_.schema().precision);
  const bool recipe_reshaped = write_recipe_shape(writer, scratch);
  track_.recipe_targets(scratch.recipe, scratch.targets);
  const bool recipe_missed = write_residuals(writer, track_.recipe_channels(), scratch.targets);
  writer.finish();

  if (update_.status_size == 0 && !recipe_reshaped && !recipe_missed) update_.bytes.clear();
  started_ = true;
}

void EntityEncoder::watch_clocks(const EntityView& exact) {
  const Grid phases = Grid::of_bits(track_.schema().precision.phase_bits);
  const auto limit = static_cast<double>(Channel::kFineLimit);
  for (std::size_t layer = 0; layer < clocks_.size(); ++layer) {
    Clock& clock = clocks_[layer];
    const double time = exact.layers[layer].time;
    const double fine = time * phases.steps_per_unit * (1 << Channel::kFractionBits);
    const auto fine_value = static_cast<std::int64_t>(std::clamp(fine, -limit, limit));
    const std::int64_t fine_slope = fine_value - clock.fine_value;
    const bool steady = std::abs(fine_slope - clock.fine_slope) <= 1 &&
                        shape_of(exact.layers[layer]) == track_.layers()[layer];
    const int steady_ticks = steady ? std::min(clock.steady_ticks + 1, kSteadyTicksBeforeLock) : 0;
    const bool missed = track_.clock(layer).prediction() != phases.steps(time);
    clock = {fine_value, fine_slope, steady_ticks, missed && steady_ticks == kSteadyTicksBeforeLock};
  }
}

bool EntityEncoder::write_status_shape(BitWriter& writer, const EntityView& exact) {
  const bool teleported = !started_ || exact.posture.teleports != track_.teleports();
  const auto moved_on = [&](std::size_t layer) {
    return shape_of(exact.layers[layer]) != track_.layers()[layer];
  };
  bool reshaped = teleported;
  for (std::size_t layer = 0; layer < clocks_.size(); ++layer) {
    reshaped = reshaped || moved_on(layer) || clocks_[layer].lock_due;
  }
  if (!writer.flag(reshaped)) return false;

  if (writer.flag(teleported)) {
    const Track::RootSteps root = root_before_motion(exact, track_.period());
    writer.number(exact.posture.teleports);
    for (const std::int64_t steps : root) writer.signed_number(steps, kTeleportOrder);
    track_.teleport(exact.posture.teleports, root);
  }
  for (std::size_t layer = 0; layer < clocks_.size(); ++layer) {
    const Clock& clock = clocks_[layer];
    if (!writer.flag(moved_on(layer) || clock.lock_due)) continue;
    if (writer.flag(clock.lock_due)) {
      Channel& channel = track_.clock(layer);
      const std::int64_t last_value = clock.fine_value - clock.fine_slope;
      writer.signed_number(last_value - channel.fine_value, kLockOrder);
      writer.signed_number(clock.fine_slope - channel.fine_slope, kLockOrder);
      channel.fine_value = last_value;
      channel.fine_slope = clock.fine_slope;
    } else {
      write_layer(writer, track_.schema().layers[layer], shape_of(exact.layers[layer]));
      track_.set_layer(layer, shape_of(exact.layers[layer]));
    }
  }
  return true;
}

bool EntityEncoder::write_recipe_shape(BitWriter& writer, EncoderScratch& scratch) {
  scratch.entries.clear();
  for (const RecipeEntry& entry : scratch.recipe.entries) {
    scratch.entries.push_back({entry.clip, entry.layer, entry.role, entry.generation, entry.keeps});
  }
  scratch.goals.clear();
  for (const IkGoal& goal : scratch.recipe.goals) scratch.goals.push_back({goal.chain, goal.target.space});

  const bool entries_changed = !std::ranges::equal(scratch.entries, track_.entries());
  const bool goals_changed = !std::ranges::equal(scratch.goals, track_.goals());
  if (!writer.flag(entries_changed || goals_changed)) return false;

  if (writer.flag(entries_changed)) {
    write_entry_edits(writer, track_, scratch);
    track_.set_entries(scratch.entries);
  }
  if (writer.flag(goals_changed)) {
    write_goals(writer, track_.schema(), scratch.goals);
    track_.set_goals(scratch.goals);
  }
  return true;
}

std::string_view EntityEncoder::resync(PoseMode pose) {
  if (!resync_.bytes.empty()) return resync_.for_mode(pose);
  const Schema& schema = track_.schema();
  BitWriter writer(resync_.bytes);

  writer.number(track_.teleports());
  for (std::size_t layer = 0; layer < schema.layers.size(); ++layer) {
    write_layer(writer, schema.layers[layer], track_.layers()[layer]);
  }
  for (const Channel& channel : track_.status_channels()) write_channel(writer, channel);
  resync_.status_size = writer.size();

  writer.number(track_.entries().size());
  for (const Track::EntryShape& entry : track_.entries()) write_entry(writer, schema, entry);
  write_goals(writer, schema, track_.goals());
  for (const Channel& channel : track_.recipe_channels()) write_channel(writer, channel);
  writer.finish();
  return resync_.for_mode(pose);
}

}  // namespace footfall
