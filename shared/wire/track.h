#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shared/wire/channel.h"
#include "shared/wire/entity_steps.h"
#include "shared/wire/status_layout.h"

namespace footfall {

/// An entity as both ends of a packed stream know it: a shape, which seldom changes, and channels of
/// integers. The encoder and every decoder make the same calls on their own copies, and so predict alike.
class Track {
 public:
  struct LayerShape {
    Index state = kNone;
    Index next = kNone;

    bool operator==(const LayerShape&) const = default;
  };

  struct GoalShape {
    Index chain = 0;
    Index space = kNone;

    bool operator==(const GoalShape&) const = default;
  };

  /// `schema` outlives this.
  explicit Track(const Schema& schema, std::uint32_t period = 1);

  [[nodiscard]] const Schema& schema() const { return *schema_; }
  [[nodiscard]] std::uint32_t teleports() const { return teleports_; }
  [[nodiscard]] std::span<const LayerShape> layers() const { return layers_; }
  [[nodiscard]] std::span<const EntryShape> entries() const { return entries_; }
  [[nodiscard]] std::span<const GoalShape> goals() const { return goals_; }

  /// Root, scale, parameters, curves and layers: what every client gets.
  [[nodiscard]] std::span<Channel> status_channels() { return status_; }
  [[nodiscard]] std::span<const Channel> status_channels() const { return status_; }

  /// Entries and goals: what a client with no pose goes without.
  [[nodiscard]] std::span<Channel> recipe_channels() { return recipe_; }
  [[nodiscard]] std::span<const Channel> recipe_channels() const { return recipe_; }

  /// The status channel that times a layer's current state.
  [[nodiscard]] Channel& clock(std::size_t layer) { return status_[first_channel_of(layer) + status::kTime]; }

  /// Ticks from one record to the next, which is what slopes are measured over.
  [[nodiscard]] std::uint32_t period() const { return period_; }

  /// Makes a track of every tick into one of every `period`, by steepening its slopes.
  void slow_to(std::uint32_t period);

  /// Moves the root without touching its slope, which is the root delta.
  void teleport(std::uint32_t teleports, const status::RootSteps& root);

  // Each of these carries over the channels that keep their meaning, and starts the rest at 0.
  void set_layer(std::size_t layer, LayerShape shape);
  void set_entries(std::span<const EntryShape> shapes);
  void set_goals(std::span<const GoalShape> shapes);

  /// Moves yaw by whole turns, to within half a turn of `centre`. A decoder centres it on 0 after the status
  /// advances. An encoder centres it on its target before, and so comes to the same value by the short way.
  void wrap_yaw(std::int64_t centre = 0) {
    Channel& yaw = status_[status::kYaw];
    yaw.jump_to(centre + wrapped_yaw(yaw.value() - centre));
  }

  /// What the recipe channels should hold for `steps`, which has this track's shape. Phases are sent against
  /// clocks, so advance the status first.
  void recipe_targets(const EntitySteps& steps, std::vector<std::int64_t>& targets) const;

  void read(Posture& posture) const;
  void read(EntityView& view) const;

 private:
  [[nodiscard]] std::size_t first_channel_of(std::size_t layer) const {
    return first_layer_channel_ + layer * status::kLayerChannels;
  }
  [[nodiscard]] bool ends_layer(std::size_t entry) const {
    return entry + 1 == entries_.size() || entries_[entry + 1].layer != entries_[entry].layer;
  }
  [[nodiscard]] Channel own_weight(std::size_t entry) const;
  [[nodiscard]] Channel total_weight(std::uint8_t layer) const;
  [[nodiscard]] std::int64_t expected_phase(const EntryShape& entry) const;

  const Schema* schema_;
  std::size_t first_layer_channel_;
  std::uint32_t teleports_ = 0;
  std::uint32_t period_;
  std::vector<LayerShape> layers_;
  std::vector<EntryShape> entries_;
  std::vector<GoalShape> goals_;
  std::vector<Channel> status_;
  std::vector<Channel> recipe_;
};

/// The order of a recipe's entries: by layer, then role, then generation.
template <typename Entry>
[[nodiscard]] constexpr bool comes_before(const Entry& a, const Entry& b) {
  if (a.layer != b.layer) return a.layer < b.layer;
  return a.role != b.role ? a.role < b.role : a.generation < b.generation;
}

}  // namespace footfall
