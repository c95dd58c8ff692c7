#include "shared/motion/step.h"

#include <algorithm>
#include <new>
#include <utility>

#include <xxhash.h>

#include "shared/motion/rules.h"

namespace footfall {

Archetype::Archetype(std::shared_ptr<const Character> character)
    : character_(std::move(character)), animator_(*character_) {}

struct EntityState::Header {
  Body body;
  std::uint32_t previous_buttons = 0;
  std::uint32_t teleports = 0;
};

EntityState::EntityState(const Archetype& archetype, const Root& spawn)
    : animator_offset_(sizeof(Header) + archetype.character().controls.variables.size() * sizeof(RuleValue)),
      block_(animator_offset_ + archetype.animator().state_size()) {
  static_assert(sizeof(Header) == 6 * sizeof(double) + 2 * sizeof(std::uint32_t), "Padding would be hashed.");
  new (block_.data()) Header{.body = body_at(spawn)};
  std::ranges::transform(archetype.character().controls.variables, writable_variables().begin(),
                         &Variable::initial);
  archetype.animator().reset(animator());
}

EntityState::Header& EntityState::header() {
  return *std::launder(reinterpret_cast<Header*>(block_.data()));
}

const EntityState::Header& EntityState::header() const {
  return *std::launder(reinterpret_cast<const Header*>(block_.data()));
}

const Body& EntityState::body() const {
  return header().body;
}

const Root& EntityState::root() const {
  return body().root;
}

void EntityState::teleport(const Root& root) {
  header().body = body_at(root);
  ++header().teleports;
}

std::uint32_t EntityState::teleports() const {
  return header().teleports;
}

std::span<RuleValue> EntityState::writable_variables() {
  return {reinterpret_cast<RuleValue*>(block_.data() + sizeof(Header)),
          (animator_offset_ - sizeof(Header)) / sizeof(RuleValue)};
}

std::span<const RuleValue> EntityState::variables() const {
  return {reinterpret_cast<const RuleValue*>(block_.data() + sizeof(Header)),
          (animator_offset_ - sizeof(Header)) / sizeof(RuleValue)};
}

AnimatorState EntityState::animator() {
  return std::span(block_).subspan(animator_offset_);
}

ConstAnimatorState EntityState::animator() const {
  return std::span(block_).subspan(animator_offset_);
}

std::uint64_t EntityState::hash() const {
  return XXH3_64bits(block_.data(), block_.size());
}

void step(const Archetype& archetype, EntityState& state, const Input& input, const Level& level,
          double seconds, StepOutput& output) {
  const Animator& animator = archetype.animator();
  EntityState::Header& header = state.header();
  Body& body = header.body;
  const glm::dvec3 start = body.root.position;

  rules::Context context{.animator = animator,
                         .animator_state = state.animator(),
                         .variables = state.writable_variables(),
                         .body = body,
                         .level = level,
                         .input = input,
                         .previous_buttons = std::exchange(header.previous_buttons, input.buttons),
                         .seconds = seconds};
  rules::run(archetype.character().controls, context);

  // Turning first lets this tick's stride go the new way, and gives match targets the frame that it goes in.
  output.turn =
      context.facing ? turn_towards(body, context.facing->yaw, context.facing->rate * seconds) : 0.0;

  const bool is_matching = animator.is_matching(state.animator());
  animator.update(state.animator(), body.root, seconds, output.animator);

  const RootMotionMode mode = animator.root_motion(state.animator());
  const RootDelta delta = mode == RootMotionMode::kApply ? output.animator.root_delta : RootDelta{};
  const double gravity_weight = mode == RootMotionMode::kOff ? 1.0 : output.animator.gravity_weight;
  // A match that steers the height turns gravity off, and a jump or a fall must not carry it past its target.
  if (is_matching && gravity_weight == 0.0) body.vertical_velocity = 0.0;
  output.turn += move_body(body, delta, gravity_weight, level, seconds);
  output.displacement = body.root.position - start;

  // The animator placed them for where the root delta alone leads.
  Recipe& recipe = output.animator.recipe;
  if (!recipe.goals.empty()) animator.place_goals(state.animator(), body.root, recipe);
}

}  // namespace footfall
