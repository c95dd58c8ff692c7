// Draws are sequenced by statements and braces alone: compilers differ on the order of a call's arguments.

#include <array>
#include <limits>

#include "tests/support/random_character.h"

namespace footfall {
namespace {

class Commander {
 public:
  Commander(Random& random, const Character& character, const Animator& animator, AnimatorState state,
            Manners manners)
      : random_(random), character_(character), animator_(animator), state_(state), manners_(manners) {}

  void set_parameter() {
    const std::vector<Parameter>& parameters = character_.controller.parameters;
    const Index parameter = index_in(parameters);
    const ParameterType type =
        parameter < parameters.size() ? parameters[parameter].type : ParameterType::kFloat;
    double value = number(-1.5, 2.0);
    if (type == ParameterType::kBool) value = value > 0.0 ? 1.0 : 0.0;
    if (type == ParameterType::kFloat && random_.chance(0.3)) {
      animator_.damp_parameter(state_, parameter, value, number(0, 0.3), 1.0 / 30);
    } else {
      animator_.set_parameter(state_, parameter, value);
    }
  }

  void change_setting() {
    const Index layer = index_in(character_.controller.layers);
    switch (random_.below(5)) {
      case 0: return animator_.set_layer_weight(state_, layer, number(-0.3, 1.5));
      case 1: return animator_.set_speed(state_, number(0.3, 2));
      case 2: return animator_.set_scale(state_, number(0.5, 2));
      case 3: return animator_.set_root_motion(state_, static_cast<RootMotionMode>(random_.below(5) % 3));
      default:
        return animator_.set_clip_override(
            state_, random_.chance(0.3) ? kNone : index_in(character_.controller.overrides));
    }
  }

  void take_control() {
    const StateId id = any_state();
    const TimeUnit unit = random_.chance(0.5) ? TimeUnit::kSeconds : TimeUnit::kNormalised;
    switch (random_.below(8)) {
      case 0: return animator_.play(state_, id);
      case 1: return animator_.play(state_, id, number(0, 2), unit);
      case 2: animator_.match_target(state_, match()); return;
      case 3: return animator_.clear_goal(state_, index_in(character_.ik_chains));
      case 4: return set_goal();
      default: return animator_.cross_fade(state_, id, {number(0, 0.8), number(0, 1), number(-1, 0.5), unit});
    }
  }

 private:
  bool misbehaves() { return manners_ == Manners::kHostile && random_.chance(0.2); }

  double number(double low, double high) {
    using Limits = std::numeric_limits<double>;
    static constexpr std::array kExtremes{
        0.0, 1e-30, 1e7, 1e30, Limits::max(), Limits::denorm_min(), Limits::infinity(), Limits::quiet_NaN()};
    if (!misbehaves()) return random_.between(low, high);
    const double extreme = kExtremes[random_.below(kExtremes.size())];
    return random_.chance(0.5) ? extreme : -extreme;
  }

  float weight() { return static_cast<float>(number(-0.2, 1.3)); }
  glm::dvec3 point() { return {number(-2, 2), number(0, 2), number(-2, 2)}; }
  glm::quat rotation() { return {weight(), weight(), weight(), weight()}; }

  template <typename List>
  Index index_in(const List& list) {
    if (misbehaves()) return static_cast<Index>(list.size() + random_.below(2) * 1000);
    return list.empty() ? kNone : static_cast<Index>(random_.below(list.size()));
  }

  StateId any_state() {
    const Index layer = index_in(character_.controller.layers);
    if (layer >= character_.controller.layers.size()) return {layer, 0};
    return {layer, index_in(character_.controller.graph_of(layer).states)};
  }

  MatchTarget match() {
    return {point(),
            rotation(),
            random_.chance(0.5) ? kNone : index_in(character_.skeleton),
            {weight(), weight(), weight()},
            weight(),
            number(0, 0.5),
            number(0.5, 1),
            random_.chance(0.5)};
  }

  void set_goal() {
    const Index chain = index_in(character_.ik_chains);
    animator_.set_goal(state_, chain,
                       {static_cast<GoalSpace>(random_.below(3)), index_in(character_.skeleton), point(),
                        rotation(), point(), weight(), weight(), weight()});
  }

  Random& random_;
  const Character& character_;
  const Animator& animator_;
  AnimatorState state_;
  Manners manners_;
};

}  // namespace

void command_at_random(Random& random, const Character& character, const Animator& animator,
                       AnimatorState state, Manners manners) {
  Commander commander(random, character, animator, state, manners);
  while (random.chance(0.4)) commander.set_parameter();
  if (random.chance(0.04)) commander.change_setting();
  if (random.chance(0.08)) commander.take_control();
}

}  // namespace footfall
