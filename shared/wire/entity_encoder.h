#pragma once

#include <string>
#include <vector>

#include "shared/wire/entity_steps.h"
#include "shared/wire/track.h"

namespace footfall {

/// Working memory for encoders. Keep one for each thread: once grown, it allocates nothing.
struct EncoderScratch {
  EntitySteps steps;
  std::vector<EntryShape> entries;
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

  /// Takes the entity's values, one period after the last.
  void advance(const EntitySteps& steps, EncoderScratch& scratch);
  void advance(const EntityView& exact, EncoderScratch& scratch);

  /// Asks for the memory that `advance` will touch.
  void prefetch() const;

  /// The length of the latest update, with its recipe.
  [[nodiscard]] float update_bytes() const { return static_cast<float>(update_.size) / 8.0f; }

  /// The values that clients decode.
  [[nodiscard]] const Track& track() const { return track_; }

  /// The record for a client that had the last one. Empty when it would predict everything.
  [[nodiscard]] BitSpan update(PoseMode pose) const { return update_.for_mode(pose); }

  /// The record for any other client. Made when first asked for.
  [[nodiscard]] BitSpan resync(PoseMode pose);

 private:
  /// The recipe comes last in a record, so a client in another mode gets a prefix of the same bits.
  struct Record {
    std::string words;
    std::uint32_t status_size = 0;  ///< Both in bits.
    std::uint32_t size = 0;

    [[nodiscard]] BitSpan for_mode(PoseMode pose) const {
      return {words.data(), pose == PoseMode::kRecipe ? size : status_size};
    }
  };

  /// A state's exact time, in a channel's fine units, watched for a constant rate.
  struct Clock {
    std::int64_t fine_value = 0;
    std::int64_t fine_slope = 0;
    int steady_ticks = 0;
    bool lock_due = false;
  };

  [[nodiscard]] bool watch_clocks(const EntitySteps& steps);
  void write_status_shape(BitWriter& writer, const EntitySteps& steps, bool teleported);
  [[nodiscard]] bool has_shape_of(const PostureSteps& posture) const;
  void write_recipe_shape(BitWriter& writer, const PostureSteps& posture, EncoderScratch& scratch);

  Track track_;
  std::vector<Clock> clocks_;  ///< One for each layer.
  bool started_ = false;
  Record update_;
  Record resync_;
};

}  // namespace footfall
