#include "client/bots/bot.h"

#include <algorithm>

#include "shared/math/elementary.h"

namespace footfall {
namespace {

constexpr double kLeashMetres = 5.0;

// It is stuck if it pushes the stick for this long and gets no further than this. That outlasts a round trip.
constexpr double kStuckSeconds = 0.7;
constexpr double kStuckMetres = 0.2;

// How often it does each thing. The rest of the time it walks or runs ahead.
constexpr double kStopShare = 0.12;
constexpr double kAttackShare = 0.08;
constexpr double kStrafeShare = 0.25;
constexpr double kRunChance = 0.45;

std::uint32_t button_or_none(const Schema& character, std::string_view name) {
  return std::ranges::find(character.buttons, name) == character.buttons.end() ? 0 : character.button(name);
}

}  // namespace

Bot::Bot(std::uint64_t seed, const Schema& character, const glm::dvec3& home)
    : random_(seed),
      home_(home),
      run_button_(button_or_none(character, "run")),
      attack_button_(button_or_none(character, "attack")),
      last_progress_(home) {}

Input Bot::think(const glm::dvec3& position, double seconds) {
  input_.buttons &= ~attack_button_;  // A tap.
  seconds_left_ -= seconds;
  if (is_stuck(position, seconds)) {
    turn_away();
  } else if (seconds_left_ <= 0.0) {
    change_mind(position);
  }
  return input_;
}

bool Bot::is_stuck(const glm::dvec3& position, double seconds) {
  stuck_seconds_ += seconds;
  const bool stuck = stuck_seconds_ > kStuckSeconds;
  if (stuck || input_.move == glm::vec2(0.0f) || glm::distance(position, last_progress_) > kStuckMetres) {
    last_progress_ = position;
    stuck_seconds_ = 0.0;
  }
  return stuck;
}

/// It gives up on its home too, which may lie behind a wall or up a ledge.
void Bot::turn_away() {
  seconds_left_ = random_.between(0.5, 1.5);
  home_ = last_progress_;
  input_.look =
      static_cast<float>(to_degrees(wrap_angle(to_radians(input_.look + random_.between(120.0, 240.0)))));
}

void Bot::change_mind(const glm::dvec3& position) {
  seconds_left_ = random_.between(0.5, 1.5);
  const double choice = random_.between(0.0, 1.0);
  if (choice < kStopShare + kAttackShare) {
    input_.move = {0.0f, 0.0f};
    input_.buttons = choice < kStopShare ? 0 : attack_button_;
    return;
  }
  input_.buttons = random_.chance(kRunChance) ? run_button_ : 0;

  const glm::dvec3 way_home = home_ - position;
  const bool strayed = glm::length(way_home) > kLeashMetres;
  if (!strayed && choice < kStopShare + kAttackShare + kStrafeShare) {
    const SinCos side =
        sin_cos(to_radians(45.0 * static_cast<double>(2 + random_.below(5))));  // Or backward.
    input_.move = {side.sin, side.cos};
    return;
  }
  const double heading = strayed ? arc_tangent(way_home.x, way_home.z) : to_radians(input_.look);
  const double spread = to_radians(strayed ? 30.0 : 120.0);
  input_.look = static_cast<float>(to_degrees(wrap_angle(heading + random_.between(-spread, spread))));
  input_.move = {0.0f, 1.0f};
}

}  // namespace footfall
