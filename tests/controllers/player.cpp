#include "tests/controllers/player.h"

#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "shared/asset/error.h"
#include "shared/math/elementary.h"
#include "shared/pose/poser.h"

namespace footfall {
namespace {

template <typename List>
Index index_of(const List& items, const std::string& name) {
  const Index index = index_by_name(items, name);
  if (index == kNone) throw Error("the character has no " + name);
  return index;
}

}  // namespace

Player::Player(std::shared_ptr<const Character> character, Level level)
    : archetype_(std::move(character)), level_(std::move(level)) {}

void Player::hold(const std::vector<std::string>& buttons) {
  const std::vector<std::string>& known = archetype_.character().controls.buttons;
  input.buttons = 0;
  for (const std::string& button : buttons) {
    const auto found = std::ranges::find(known, button);
    ASSERT_NE(found, known.end()) << button;
    input.buttons |= 1u << (found - known.begin());
  }
}

void Player::tick() {
  Surroundings surroundings(level_);
  surroundings.target = target;
  step(archetype_, entity_, clamped(input), surroundings, 1.0 / rate, output_);
}

void Player::run(double seconds) {
  for (long ticks = std::lround(seconds * rate); ticks > 0; --ticks) tick();
}

double Player::run_until(const std::function<bool()>& is_done) {
  int ticks = 0;
  for (; ticks < 5 * rate && !is_done(); ++ticks) tick();
  EXPECT_TRUE(is_done()) << "it is still in " << state();
  return static_cast<double>(ticks) / rate;
}

void Player::set_scale(double scale) {
  archetype_.animator().set_scale(entity_.animator(), scale);
}

double Player::yaw() const {
  return to_degrees(body().root.yaw);
}

double Player::speed() const {
  return std::hypot(body().velocity.x, body().velocity.z);
}

double Player::parameter(const std::string& name) const {
  const Index index = index_of(archetype_.character().controller.parameters, name);
  return archetype_.animator().parameters(entity_.animator())[index];
}

LayerStatus Player::base() const {
  return archetype_.animator().layer(entity_.animator(), 0);
}

std::string Player::state() const {
  const LayerStatus layer = base();
  return archetype_.character()
      .controller.layers[0]
      .states[layer.next == kNone ? layer.state : layer.next]
      .name;
}

glm::dvec3 Player::joint(const std::string& name) const {
  const Character& character = archetype_.character();
  std::vector<JointPose> joints(character.skeleton.size());
  PoseScratch scratch;
  Poser(character).pose(output_.animator.recipe, scratch, joints);
  return to_world(body().root,
                  glm::dvec3(joints[index_of(character.skeleton, name)].position) * body().scale);
}

Level level_with(const LevelBox& box) {
  return Level({.boxes = {{{0, -0.5, 0}, {200, 1, 200}}, box}, .spawns = {{}}});
}

}  // namespace footfall
