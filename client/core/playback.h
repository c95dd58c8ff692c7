#pragma once

#include <cstddef>
#include <memory>

#include "shared/wire/timeline.h"

namespace footfall {

/// One entity's recent records, and how to show it smoothly whatever their pace and however late they come.
///
/// `render` is the stream's render tick. The entity is drawn at `tick_at(render)`, which is earlier if it is
/// sent less often than snapshots are, so that there is a record on each side to interpolate between.
class Playback {
 public:
  /// `schema` outlives this, and `capacity` records are kept: one or more.
  Playback(const Schema& schema, int tick_rate, std::size_t capacity)
      : schema_(&schema), tick_rate_(tick_rate), timeline_(capacity) {}

  /// Adds the record of a later tick, which `fill(EntityView&)` writes. The last frame was drawn at `render`.
  template <typename Fill>
  void append(Tick tick, double render, Fill fill) {
    const bool guessed = !empty() && tick_at(render) > static_cast<double>(timeline_.back(0).tick);
    if (guessed) keep_guess(render);
    fill(timeline_.append(tick));
    if (guessed) ease_from(render);
  }

  /// From `render` on, drifts toward being drawn `ticks` behind the stream.
  void fall_behind(double render, double ticks);

  /// The stream's clock jumped. If a guess was on screen, the entity eases from there, instead of jumping
  /// too.
  void skip(double from_render, double to_render);

  [[nodiscard]] double tick_at(double render) const;

  [[nodiscard]] bool empty() const { return timeline_.empty(); }

  // The rest need it not to be empty.
  [[nodiscard]] const EntityView& newest() const { return timeline_.newest(); }

  /// As the server had it at a fractional tick. Outside what is kept, the nearest holds.
  void sample(double tick, EntityView& view) const;

  /// What to show: that, or a guess where records have not come, or the way back from a wrong guess.
  void draw(double render, EntityView& view) const;

 private:
  /// What was on screen when the truth came.
  struct Guess {
    double render = 0.0;
    double ease_ticks = 0.0;
    EntityView before;  ///< A tick earlier, which gives its rates.
    EntityView shown;
    EntityView truth_then;

    // Working memory.
    EntityView carried;
    EntityView truth;
  };

  void follow(double tick, EntityView& view) const;
  void keep_guess(double render);
  void ease_from(double render);

  const Schema* schema_;
  double tick_rate_;
  Timeline<EntityView> timeline_;
  std::unique_ptr<Guess> guess_;  ///< Made when the buffer first runs dry.

  // In ticks: the lag was `lag_` at the render tick `lag_since_`, and heads for `wanted_lag_`.
  double lag_ = 0.0;
  double lag_since_ = 0.0;
  double wanted_lag_ = 0.0;
};

}  // namespace footfall
