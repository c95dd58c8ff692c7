#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "client/load/character_census.h"
#include "shared/motion/input.h"
#include "shared/wire/entity_view.h"

namespace footfall::load {

enum class StuckKind : std::uint8_t {
  kBlocked,  ///< It pushes the stick, and gets nowhere.
  kFalling,  ///< Out of the level, most likely.
  kFrozen,   ///< A state has played to its end, and nothing leads out of it.
};

struct Stuck {
  StuckKind kind = StuckKind::kBlocked;
  std::size_t layer = 0;     ///< The one that is frozen, or else the first.
  glm::dvec3 position{0.0};  ///< Where its trouble began.
};

/// Judges whether one bot has stopped getting anywhere.
class StuckWatch {
 public:
  /// `character` outlives this.
  StuckWatch(const CharacterCensus& character, double patience_seconds)
      : character_(&character), patience_(patience_seconds) {}

  /// Takes how the bot is, after `seconds` more of play. Says what is wrong, once that has outlasted the
  /// patience.
  [[nodiscard]] std::optional<Stuck> observe(const EntityView& view, const Input& input, double seconds);

 private:
  struct Ended {
    std::size_t layer = 0;
    Index state = kNone;

    bool operator==(const Ended&) const = default;
  };

  [[nodiscard]] bool is_falling(const glm::dvec3& position, double seconds);
  [[nodiscard]] bool is_blocked(const glm::dvec3& position, const Input& input, double seconds);
  [[nodiscard]] bool is_frozen(const EntityView& view, const Input& input, double seconds);
  [[nodiscard]] Ended find_ended(const EntityView& view) const;

  const CharacterCensus* character_;
  double patience_;

  double last_height_ = 0.0;
  glm::dvec3 fell_from_{0.0};
  double falling_seconds_ = 0.0;

  glm::dvec3 last_progress_{0.0};
  double pushing_seconds_ = 0.0;  ///< Since it was there.

  Ended ended_;
  std::uint32_t still_held_ = 0;  ///< Since that state ended. One of them may be what keeps it there.
  double frozen_seconds_ = 0.0;
};

}  // namespace footfall::load
