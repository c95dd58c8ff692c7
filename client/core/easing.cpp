#include "client/core/easing.h"

#include <algorithm>
#include <cmath>

#include "shared/math/elementary.h"
#include "shared/wire/interpolate.h"

namespace footfall {
namespace {

constexpr double kRootSeconds = 0.1;  // The time constant of position and facing.
constexpr double kMostSpeed = 0.9;    // Metres a second: 3 cm in a frame at 30 frames a second.
constexpr double kMostTurnRate = kTwoPi;
constexpr double kSnapMetres = 5.0;  // A larger error would take longer to ease than it is worth.
constexpr double kPoseSeconds = 0.15;
constexpr double kNegligible = 1e-5;  // Metres, radians, or weight.

/// The share of an error of this size that is left after `seconds`.
double share_left(double size, double most_rate, double seconds) {
  if (size < kNegligible) return 0.0;
  return std::max(exponential(-seconds / kRootSeconds), 1.0 - most_rate * seconds / size);
}

bool is_playing(const RecipeEntry& entry) {
  return entry.clip != kNone && (entry.role == EntryRole::kSource || entry.role == EntryRole::kDestination);
}

const RecipeEntry* playing(const Recipe& recipe, const RecipeEntry& like) {
  const auto found = std::ranges::find_if(recipe.entries, [&](const RecipeEntry& entry) {
    return entry.clip == like.clip && entry.layer == like.layer && is_playing(entry);
  });
  return found == recipe.entries.end() ? nullptr : &*found;
}

}  // namespace

void Easing::snap_to(const Posture& posture) {
  offset_ = glm::dvec3(0.0);
  turn_ = pose_seconds_left_ = 0.0;
  drawn_ = posture;
}

void Easing::absorb_input(const Posture& was, const Posture& is) {
  offset_ += was.root.position - is.root.position;
}

void Easing::absorb_correction(const Posture& was, const Posture& is) {
  absorb_input(was, is);
  turn_ = wrap_angle(turn_ + was.root.yaw - is.root.yaw);
  if (was.recipe != is.recipe) pose_seconds_left_ = kPoseSeconds;
}

void Easing::play_on(const Schema& schema, const Recipe& before, const Recipe& after) {
  for (RecipeEntry& entry : drawn_.recipe.entries) {
    const RecipeEntry* from = playing(before, entry);
    const RecipeEntry* to = playing(after, entry);
    if (!is_playing(entry) || from == nullptr || to == nullptr) continue;
    const float phase = entry.phase + to->phase - from->phase;
    entry.phase = schema.clips[entry.clip].loop ? phase - std::floor(phase) : std::clamp(phase, 0.0f, 1.0f);
  }
}

void Easing::apply(const Schema& schema, double seconds, Posture& posture) {
  if (posture.teleports != drawn_.teleports || glm::length(offset_) > kSnapMetres) snap_to(posture);
  offset_ *= share_left(glm::length(offset_), kMostSpeed, seconds);
  turn_ *= share_left(std::abs(turn_), kMostTurnRate, seconds);
  if (pose_seconds_left_ > 0.0) ease_recipe(schema, seconds, posture);
  posture.root = {posture.root.position + offset_, wrap_angle(posture.root.yaw + turn_)};
  drawn_ = posture;
}

void Easing::ease_recipe(const Schema& schema, double seconds, Posture& posture) {
  interpolate(schema, drawn_, posture, std::min(seconds / pose_seconds_left_, 1.0), blended_);
  pose_seconds_left_ -= seconds;
  std::erase_if(blended_.recipe.entries, [](const RecipeEntry& entry) { return entry.weight < kNegligible; });
  posture.recipe = blended_.recipe;
}

}  // namespace footfall
