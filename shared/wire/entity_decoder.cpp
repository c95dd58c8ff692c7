#include "shared/wire/entity_decoder.h"

#include <algorithm>

#include "shared/asset/limits.h"
#include "shared/wire/record_format.h"

namespace footfall {
namespace {

/// Always at most `limit`.
template <typename Count>
Count read_count(BitReader& reader, std::uint64_t limit) {
  const std::uint64_t count = reader.number();
  return reader.require(count <= limit) ? static_cast<Count>(count) : Count{0};
}

Track::LayerShape read_layer(BitReader& reader, const Schema::LayerInfo& layer) {
  const Index state = read_optional_index(reader, layer.states.size());
  return {state, read_optional_index(reader, layer.states.size())};
}

EntryShape read_entry(BitReader& reader, const Schema& schema) {
  EntryShape shape;
  shape.clip = read_optional_index(reader, schema.clips.size());
  shape.layer = static_cast<std::uint8_t>(reader.index(schema.layers.size()));
  shape.role = static_cast<EntryRole>(reader.index(kRoleCount));
  if (shape.role == EntryRole::kHeld) shape.generation = read_count<std::uint8_t>(reader, UINT8_MAX);
  shape.keeps = reader.flag();
  return shape;
}

void read_lock(BitReader& reader, Channel& clock) {
  const std::int64_t value = clock.fine_value() + reader.signed_number(2 * Channel::kFineLimit, kLockOrder);
  const std::int64_t slope = clock.fine_slope() + reader.signed_number(4 * Channel::kFineLimit, kLockOrder);
  clock.set(value, slope, clock.activity());
}

}  // namespace

void EntityDecoder::read_resync(BitReader& reader) {
  const Schema& schema = track_.schema();
  track_.teleport(read_count<std::uint32_t>(reader, UINT32_MAX), {});
  for (std::size_t layer = 0; layer < schema.layers.size(); ++layer) {
    track_.set_layer(layer, read_layer(reader, schema.layers[layer]));
  }
  for (Channel& channel : track_.status_channels()) read_channel(reader, channel);

  if (pose_ == PoseMode::kRecipe) {
    entries_.clear();
    for (auto left = read_count<std::size_t>(reader, kMaxRecipeEntries); left > 0 && reader.ok(); --left) {
      entries_.push_back(read_entry(reader, schema));
    }
    commit_entries(reader);
    read_goals(reader);
    for (Channel& channel : track_.recipe_channels()) read_channel(reader, channel);
  }
}

void EntityDecoder::read_update(BitReader& reader) {
  const bool status_wakes = read_opening(reader, [&] { read_status_shape(reader); });
  read_residuals(reader, track_.status_channels(), status_wakes);
  track_.wrap_yaw();
  if (pose_ != PoseMode::kRecipe) return;

  const bool recipe_wakes = read_opening(reader, [&] {
    if (reader.flag()) read_entry_edits(reader);
    if (reader.flag()) read_goals(reader);
  });
  read_residuals(reader, track_.recipe_channels(), recipe_wakes);
}

void EntityDecoder::coast() {
  for (const std::span<Channel> channels : {track_.status_channels(), track_.recipe_channels()}) {
    for (Channel& channel : channels) {
      if (!channel.at_rest()) channel.coast();
    }
  }
  track_.wrap_yaw();
}

void EntityDecoder::read_status_shape(BitReader& reader) {
  if (reader.flag()) {
    const auto teleports = read_count<std::uint32_t>(reader, UINT32_MAX);
    status::RootSteps root{};
    for (std::int64_t& steps : root) steps = reader.signed_number(Grid::kLimit, kTeleportOrder);
    track_.teleport(teleports, root);
  }
  const Schema& schema = track_.schema();
  for (std::size_t layer = 0; layer < schema.layers.size(); ++layer) {
    if (!reader.flag()) continue;
    if (reader.flag()) {
      read_lock(reader, track_.clock(layer));
    } else {
      track_.set_layer(layer, read_layer(reader, schema.layers[layer]));
    }
  }
}

void EntityDecoder::read_entry_edits(BitReader& reader) {
  entries_.clear();
  for (const EntryShape& old : track_.entries()) {
    if (reader.flag()) entries_.push_back(old);
  }
  const std::size_t room = kMaxRecipeEntries - entries_.size();
  for (auto left = read_count<std::size_t>(reader, room); left > 0 && reader.ok(); --left) {
    const auto position = static_cast<std::ptrdiff_t>(reader.index(entries_.size() + 1));
    entries_.insert(entries_.begin() + position, read_entry(reader, track_.schema()));
  }
  commit_entries(reader);
}

void EntityDecoder::commit_entries(BitReader& reader) {
  const bool in_order = std::is_sorted(entries_.begin(), entries_.end(), comes_before<EntryShape>);
  if (reader.require(in_order)) track_.set_entries(entries_);
}

void EntityDecoder::read_goals(BitReader& reader) {
  const Schema& schema = track_.schema();
  goals_.clear();
  for (auto left = read_count<std::size_t>(reader, schema.ik_chains.size()); left > 0; --left) {
    const auto chain = static_cast<Index>(reader.index(schema.ik_chains.size()));
    reader.require(goals_.empty() || goals_.back().chain < chain);
    goals_.push_back({chain, read_optional_index(reader, schema.joint_count)});
  }
  if (reader.ok()) track_.set_goals(goals_);
}

}  // namespace footfall
