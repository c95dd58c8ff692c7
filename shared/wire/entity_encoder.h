#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/wire/entity_steps.h"
#include "shared/wire/track.h"

namespace footfall {

/// Working memory for encoders. Keep one for each thread: once grown, it allocates nothing.
struct EncoderScratch {
  Recipe recipe;
  std::vector<Track::EntryShape> entries;
  std::vector<Track::GoalShape> goals;
  std::vector<std::size_t> insertions;
  std::vector<std::int64_t> targets;
};

/// Packs one entity, once for each record, for all the clients that see it at the same pace.
class EntityEncoder {
 public:
  /// `schema` outlives this.
  explicit EntityEncoder(const Schema& schema);

  /// From an encoder of every tick, one that goes on from the same values in one tick of every `period`.
  [[nodiscard]] EntityEncoder slowed_to(std::uint32_t period) const;

  /// Takes the entity's exact values, one period after the last.
  void advance(const EntityView& exact, EncoderScratch& scratch);
  void advance(const EntitySteps& steps, EncoderScratch& scratch) { advance(steps.exact, scratch); }

  /// Asks for the memory that `advance` will touch.
  void prefetch() const { __builtin_prefetch(track_.status_channels().data()); }

  /// The length of the latest update, with its recipe.
  [[nodiscard]] float update_bytes() const { return static_cast<float>(update_.bytes.size()); }

  /// The values that clients decode.
  [[nodiscard]] const Track& track() const { return track_; }

  /// The record for a client that had the last one. Empty when it would predict everything.
  [[nodiscard]] std::string_view update(PoseMode pose) const { return update_.for_mode(pose); }

  /// The record for any other client. Made when first asked for.
  [[nodiscard]] std::string_view resync(PoseMode pose);

 private:
  /// The recipe comes last in a record, so a client in another mode gets a prefix of the same bytes.
  struct Record {
    std::string bytes;
    std::size_t status_size = 0;

    [[nodiscard]] std::string_view for_mode(PoseMode pose) const {
      return std::string_view(bytes).substr(0, pose == PoseMode::kRecipe ? bytes.size() : status_size);
    }
  };

  /// A state's exact time, in a channel's fine units, watched for a constant rate.
  struct Clock {
    std::int64_t fine_value = 0;
    std::int64_t fine_slope = 0;
    int steady_ticks = 0;
    bool lock_due = false;
  };

  void watch_clocks(const EntityView& exact);
  bool write_status_shape(BitWriter& writer, const EntityView& exact);
  bool write_recipe_shape(BitWriter& writer, EncoderScratch& scratch);

  Track track_;
  std::vector<Clock> clocks_;  ///< One for each layer.
  bool started_ = false;
  Record update_;
  Record resync_;
};

}  // namespace footfall
