#include "shared/wire/entity_encoder.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "shared/math/prefetch.h"
#include "shared/wire/record_format.h"

namespace footfall {
namespace {

/// A lock costs about five bytes and saves two bits a tick, so it waits for a rate that is likely to last.
constexpr int kSteadyTicksBeforeLock = 20;

Track::LayerShape shape_of(const LayerStatus& layer) {
  return {layer.state, layer.next};
}

Track::GoalShape goal_shape_of(const IkGoal& goal) {
  return {goal.chain, goal.target.space};
}

void write_layer(BitWriter& writer, const Schema::LayerInfo& layer, Track::LayerShape shape) {
  write_optional_index(writer, shape.state, layer.states.size());
  write_optional_index(writer, shape.next, layer.states.size());
}

void write_entry(BitWriter& writer, const Schema& schema, const EntryShape& shape) {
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
  const std::vector<EntryShape>& entries = scratch.entries;
  std::size_t next = 0;
  std::size_t length = 0;
  scratch.insertions.clear();
  for (const EntryShape& old : track.entries()) {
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
status::RootSteps root_before_motion(const EntitySteps& steps, double period) {
  status::RootSteps root = status::root_steps(steps.displacement * period, steps.turn * period);
  for (std::size_t i = 0; i < root.size(); ++i) {
    root[i] = std::clamp(steps.status[i] - root[i], -Grid::kLimit, Grid::kLimit);
  }
  return root;
}

std::uint32_t size_of(const BitWriter& writer) {
  return static_cast<std::uint32_t>(writer.size());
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

void EntityEncoder::prefetch() const {
  prefetch_all(track_.status_channels());
  prefetch_all(track_.recipe_channels());
  prefetch_all(std::span(clocks_));
  __builtin_prefetch(track_.layers().data());
  __builtin_prefetch(track_.entries().data());
  __builtin_prefetch(update_.words.data());
}

void EntityEncoder::advance(const EntityView& exact, EncoderScratch& scratch) {
  quantise(track_.schema(), exact, scratch.steps);
  advance(scratch.steps, scratch);
}

void EntityEncoder::advance(const EntitySteps& steps, EncoderScratch& scratch) {
  update_.words.clear();
  resync_.size = 0;
  BitWriter writer(update_.words);

  const bool teleported = !std::exchange(started_, true) || steps.posture.teleports != track_.teleports();
  const bool status_reshaped = watch_clocks(steps) || teleported;
  if (status_reshaped) write_status_shape(writer, steps, teleported);
  track_.wrap_yaw(steps.status[status::kYaw]);
  const bool status_missed = write_residuals(writer, track_.status_channels(), steps.status, status_reshaped);
  const bool has_status = status_reshaped || status_missed;
  update_.status_size = has_status ? size_of(writer) : 0;

  const bool recipe_reshaped = !has_shape_of(steps.posture);
  if (recipe_reshaped) write_recipe_shape(writer, steps.posture, scratch);
  track_.recipe_targets(steps, scratch.targets);
  const bool recipe_missed =
      write_residuals(writer, track_.recipe_channels(), scratch.targets, recipe_reshaped);
  update_.size = has_status || recipe_reshaped || recipe_missed ? size_of(writer) : 0;
  writer.finish_word();
}

/// True if a layer has moved on, or its clock is due a lock.
bool EntityEncoder::watch_clocks(const EntitySteps& steps) {
  const Grid phases = Grid::of_bits(track_.schema().precision.phase_bits);
  const auto limit = static_cast<double>(Channel::kFineLimit);
  bool has_news = false;
  for (std::size_t layer = 0; layer < clocks_.size(); ++layer) {
    Clock& clock = clocks_[layer];
    const double time = steps.layers[layer].time;
    const double fine = time * phases.steps_per_unit * (1 << Channel::kFractionBits);
    const auto fine_value = static_cast<std::int64_t>(std::clamp(fine, -limit, limit));
    const std::int64_t fine_slope = fine_value - clock.fine_value;
    const bool stays = shape_of(steps.layers[layer]) == track_.layers()[layer];
    const bool steady = stays && std::abs(fine_slope - clock.fine_slope) <= 1;
    const int steady_ticks = steady ? std::min(clock.steady_ticks + 1, kSteadyTicksBeforeLock) : 0;
    const bool lock_due =
        steady_ticks == kSteadyTicksBeforeLock && track_.clock(layer).prediction() != phases.steps(time);
    clock = {fine_value, fine_slope, steady_ticks, lock_due};
    has_news = has_news || !stays || lock_due;
  }
  return has_news;
}

void EntityEncoder::write_status_shape(BitWriter& writer, const EntitySteps& steps, bool teleported) {
  announce_shape(writer);
  if (writer.flag(teleported)) {
    const status::RootSteps root = root_before_motion(steps, track_.period());
    writer.number(steps.posture.teleports);
    for (const std::int64_t part : root) writer.signed_number(part, kTeleportOrder);
    track_.teleport(steps.posture.teleports, root);
  }
  for (std::size_t layer = 0; layer < clocks_.size(); ++layer) {
    const Clock& clock = clocks_[layer];
    const Track::LayerShape shape = shape_of(steps.layers[layer]);
    if (!writer.flag(shape != track_.layers()[layer] || clock.lock_due)) continue;
    if (writer.flag(clock.lock_due)) {
      Channel& channel = track_.clock(layer);
      const std::int64_t last_value = clock.fine_value - clock.fine_slope;
      writer.signed_number(last_value - channel.fine_value(), kLockOrder);
      writer.signed_number(clock.fine_slope - channel.fine_slope(), kLockOrder);
      channel.set(last_value, clock.fine_slope, channel.activity());
    } else {
      write_layer(writer, track_.schema().layers[layer], shape);
      track_.set_layer(layer, shape);
    }
  }
}

bool EntityEncoder::has_shape_of(const PostureSteps& posture) const {
  return std::ranges::equal(posture.entries, track_.entries(), {}, &PostureSteps::Entry::shape) &&
         std::ranges::equal(posture.goals, track_.goals(), {}, goal_shape_of);
}

void EntityEncoder::write_recipe_shape(BitWriter& writer, const PostureSteps& posture,
                                       EncoderScratch& scratch) {
  announce_shape(writer);
  scratch.entries.clear();
  for (const PostureSteps::Entry& entry : posture.entries) scratch.entries.push_back(entry.shape);
  if (writer.flag(!std::ranges::equal(scratch.entries, track_.entries()))) {
    write_entry_edits(writer, track_, scratch);
    track_.set_entries(scratch.entries);
  }

  scratch.goals.clear();
  for (const IkGoal& goal : posture.goals) scratch.goals.push_back(goal_shape_of(goal));
  if (writer.flag(!std::ranges::equal(scratch.goals, track_.goals()))) {
    write_goals(writer, track_.schema(), scratch.goals);
    track_.set_goals(scratch.goals);
  }
}

BitSpan EntityEncoder::resync(PoseMode pose) {
  if (resync_.size != 0) return resync_.for_mode(pose);
  resync_.words.clear();
  const Schema& schema = track_.schema();
  BitWriter writer(resync_.words);

  writer.number(track_.teleports());
  for (std::size_t layer = 0; layer < schema.layers.size(); ++layer) {
    write_layer(writer, schema.layers[layer], track_.layers()[layer]);
  }
  for (const Channel& channel : track_.status_channels()) write_channel(writer, channel);
  resync_.status_size = size_of(writer);

  writer.number(track_.entries().size());
  for (const EntryShape& entry : track_.entries()) write_entry(writer, schema, entry);
  write_goals(writer, schema, track_.goals());
  for (const Channel& channel : track_.recipe_channels()) write_channel(writer, channel);
  resync_.size = size_of(writer);
  writer.finish_word();
  return resync_.for_mode(pose);
}

}  // namespace footfall
