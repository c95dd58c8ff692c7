#include "shared/motion/step.h"

#include <algorithm>
#include <new>
#include <utility>

#include <xxhash.h>

#include "shared/math/prefetch.h"
#include "shared/motion/attachments.h"
#include "shared/motion/bounded.h"
#include "shared/motion/motor.h"
#include "shared/motion/rules.h"

namespace footfall {

Archetype::Archetype(std::shared_ptr<const Character> character)
    : character_(std::move(character)), animator_(*character_), rules_(rules::lower(*character_)) {}

struct EntityState::Header {
  Body body;
  std::uint32_t previous_buttons = 0;
  std::uint32_t teleports = 0;
};

EntityState::EntityState(const Archetype& archetype, const Root& spawn)
    : animator_offset_(sizeof(Header) + archetype.character().controls.variables.size() * sizeof(RuleValue)),
      block_(animator_offset_ + archetype.animator().state_size()) {
  static_assert(sizeof(Header) == sizeof(Body) + 2 * sizeof(std::uint32_t), "Padding would be hashed.");
  new (block_.data()) Header{.body = body_at(spawn, archetype.character().capsule)};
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
  teleport_body(header().body, root);
  ++header().teleports;
}

void EntityState::add_impulse(const glm::dvec3& velocity) {
  Body& body = header().body;
  body.shove = bounded(body.shove + glm::dvec2(velocity.x, velocity.z), kMaxSpeed);
  body.vertical_velocity = bounded(body.vertical_velocity + velocity.y, kMaxSpeed);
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

void EntityState::set_variable(Index variable, const RuleValue& value) {
  writable_variables()[variable] = bounded(value, kMaxRuleMagnitude);
}

AnimatorState EntityState::animator() {
  return std::span(block_).subspan(animator_offset_);
}

ConstAnimatorState EntityState::animator() const {
  return std::span(block_).subspan(animator_offset_);
}

void EntityState::prefetch(const Archetype& archetype) const {
  prefetch_all(bytes().first(animator_offset_));
  archetype.animator().prefetch(animator());
}

std::uint64_t EntityState::hash() const {
  return XXH3_64bits(block_.data(), block_.size());
}

bool EntityState::restore(const Archetype& archetype, std::span<const std::byte> bytes) {
  if (bytes.size() != block_.size()) return false;
  EntityState other = *this;
  std::ranges::copy(bytes, other.block_.begin());
  const auto is_in_range = [](const RuleValue& value) { return bounded(value, kMaxRuleMagnitude) == value; };
  if (!is_valid(other.body()) || !std::ranges::all_of(other.variables(), is_in_range)) return false;
  if (!archetype.animator().is_valid(other.animator())) return false;
  *this = other;
  return true;
}

void step(const Archetype& archetype, EntityState& state, const Input& input,
          const Surroundings& surroundings, double seconds, StepOutput& output, const RootMotionEdit& edit) {
  const Character& character = archetype.character();
  const Animator& animator = archetype.animator();
  const Level& level = surroundings.level;
  EntityState::Header& header = state.header();
  Body& body = header.body;
  if (const std::optional<Root> spawn = rescue(body, level)) state.teleport(*spawn);
  settle_body(body, character.capsule, animator.scale(state.animator()), level);

  rules::Context context{.character = character,
                         .animator = animator,
                         .animator_state = state.animator(),
                         .workspace = output.animator,
                         .variables = state.writable_variables(),
                         .body = body,
                         .surroundings = surroundings,
                         .input = input,
                         .previous_buttons = std::exchange(header.previous_buttons, input.buttons),
                         .seconds = seconds};
  rules::run(archetype.rules(), output.rule_cells, context);

  // Turning first lets this tick's stride go the new way, and gives match targets the frame that it goes in.
  output.turn = turn_body(body, context.intent, seconds);

  Drive drive{.is_matching = animator.is_matching(state.animator()),
              .velocity = context.intent.velocity,
              .push = surroundings.push,
              .seconds = seconds};
  animator.update(state.animator(), body.root, seconds, output.animator);
  move_attachments(character.attachments, output.animator.events, animator, state.animator());
  rules::note_events(character.controls, output.animator.events, state.writable_variables());

  const RootMotionMode mode = animator.root_motion(state.animator());
  if (mode == RootMotionMode::kApply) drive.root_delta = output.animator.root_delta;
  if (mode != RootMotionMode::kOff) drive.gravity_weight = output.animator.gravity_weight;
  drive.root_delta.yaw = context.intent.ignores_root_rotation ? 0.0 : finite_or_zero(drive.root_delta.yaw);
  output.edited_delta.reset();
  if (edit) {
    const bool only_reports = mode == RootMotionMode::kReport;
    const std::optional<RootDelta> wanted =
        edit(only_reports ? output.animator.root_delta : drive.root_delta);
    if (wanted && *wanted != drive.root_delta) {
      drive.root_delta = {bounded(wanted->translation, kWorldExtent), bounded(wanted->yaw, kWorldExtent)};
      output.edited_delta = *wanted;
    }
  }
  output.turn += drive.root_delta.yaw;
  output.displacement = move_body(body, character.capsule, drive, level);

  // The animator placed them for where the root delta alone leads.
  Recipe& recipe = output.animator.recipe;
  if (!recipe.goals.empty()) animator.place_goals(state.animator(), body.root, recipe);
}

}  // namespace footfall
