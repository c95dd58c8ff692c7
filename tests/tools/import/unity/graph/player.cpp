#include "tests/tools/import/unity/graph/player.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "shared/asset/error.h"
#include "shared/asset/validate.h"
#include "shared/math/random.h"

namespace footfall {
namespace {

Character validated(Character character) {
  validate(character);
  return character;
}

double random_value(ParameterType type, Random& random) {
  if (type == ParameterType::kFloat) return random.between(-1.0, 1.0) * (random.chance(0.3) ? 10.0 : 1.0);
  return static_cast<double>(random.below(type == ParameterType::kInt ? 17 : 2));
}

}  // namespace

Player::Player(Character character)
    : character_(validated(std::move(character))), animator_(character_), state_(animator_.state_size()) {
  animator_.reset(state_);
}

void Player::set(const std::string& parameter, double value) {
  const Index index = animator_.find_parameter(parameter);
  if (index == kNone) throw Error("no parameter " + parameter);
  animator_.set_parameter(state_, index, value);
}

Player::Travel Player::run(int ticks) {
  Travel travel;
  for (int tick = 0; tick < ticks; ++tick) {
    animator_.update(state_, {}, 1.0 / 30.0, output_);
    travel.forward += output_.root_delta.translation.z;
    travel.left += output_.root_delta.translation.x;
    travel.turn += output_.root_delta.yaw;
  }
  return travel;
}

std::string Player::state(Index layer) const {
  return character_.controller.graph_of(layer).states.at(animator_.layer(state_, layer).state).name;
}

double Player::weight(const std::string& clip) const {
  double sum = 0.0;
  for (const RecipeEntry& entry : output_.recipe.entries) {
    if (entry.clip != kNone && character_.clips[entry.clip].name == clip) sum += entry.weight;
  }
  return sum;
}

bool Player::survives(int ticks, std::uint64_t seed) {
  const std::vector<Parameter>& parameters = character_.controller.parameters;
  const auto is_sound = [](const RecipeEntry& entry) {
    return entry.phase >= 0.0f && entry.phase <= 1.0f && std::isfinite(entry.weight);
  };
  Random random(seed);
  for (int tick = 0; tick < ticks; ++tick) {
    if (!parameters.empty() && random.chance(0.5)) {
      const auto index = static_cast<Index>(random.below(parameters.size()));
      animator_.set_parameter(state_, index, random_value(parameters[index].type, random));
    }
    const Travel travel = run(1);
    if (!std::isfinite(travel.forward + travel.left + travel.turn + output_.root_delta.translation.y))
      return false;
    if (!std::ranges::all_of(output_.recipe.entries, is_sound)) return false;
  }
  return true;
}

}  // namespace footfall
