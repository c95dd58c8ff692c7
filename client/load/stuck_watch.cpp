#include "client/load/stuck_watch.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace footfall::load {
namespace {

constexpr double kProgressMetres = 0.5;
constexpr double kFallingSpeed = 5.0;  // Metres a second: more than a run down a slope gives.

}  // namespace

std::optional<Stuck> StuckWatch::observe(const EntityView& view, const Input& input, double seconds) {
  const glm::dvec3& position = view.posture.root.position;
  if (is_falling(position, seconds)) return Stuck{StuckKind::kFalling, 0, fell_from_};
  if (is_frozen(view, input, seconds)) return Stuck{StuckKind::kFrozen, ended_.layer, position};
  if (is_blocked(position, input, seconds)) return Stuck{StuckKind::kBlocked, 0, position};
  return std::nullopt;
}

bool StuckWatch::is_falling(const glm::dvec3& position, double seconds) {
  if (std::exchange(last_height_, position.y) - position.y > kFallingSpeed * seconds) {
    falling_seconds_ += seconds;
  } else {
    falling_seconds_ = 0.0;
    fell_from_ = position;
  }
  return falling_seconds_ > patience_;
}

bool StuckWatch::is_blocked(const glm::dvec3& position, const Input& input, double seconds) {
  if (glm::distance(position, last_progress_) > kProgressMetres) {
    last_progress_ = position;
    pushing_seconds_ = 0.0;
  } else if (character_->repertoire.moves && input.move != glm::vec2(0.0f)) {
    pushing_seconds_ += seconds;
  }
  return pushing_seconds_ > patience_;
}

bool StuckWatch::is_frozen(const EntityView& view, const Input& input, double seconds) {
  if (const Ended ended = find_ended(view); ended != ended_) {
    ended_ = ended;
    still_held_ = character_->repertoire.held;
    frozen_seconds_ = 0.0;
  }
  still_held_ &= input.buttons;
  if (ended_.state != kNone && still_held_ == 0) frozen_seconds_ += seconds;
  return frozen_seconds_ > patience_;
}

StuckWatch::Ended StuckWatch::find_ended(const EntityView& view) const {
  const auto& weights = view.posture.recipe.layer_weights;
  for (std::size_t layer = 0; layer < std::min(view.layers.size(), character_->layers.size()); ++layer) {
    const LayerStatus& status = view.layers[layer];
    const auto& states = character_->layers[layer].states;
    if (status.state >= states.size() || !states[status.state].ends) continue;
    if (status.next == kNone && std::abs(status.time) >= 1.0 && weights[layer] > 0.0f)
      return {layer, status.state};
  }
  return {};
}

}  // namespace footfall::load
