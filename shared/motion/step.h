#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "shared/animator/animator.h"
#include "shared/motion/body.h"
#include "shared/motion/input.h"
#include "shared/motion/rule_program.h"
#include "shared/motion/surroundings.h"

namespace footfall {

inline constexpr int kDefaultTickRate = 30;  ///< Hz.
inline constexpr int kMinTickRate = 5;
inline constexpr int kMaxTickRate = 240;

/// A character made ready to step. Immutable, and shared by all its entities.
class Archetype {
 public:
  explicit Archetype(std::shared_ptr<const Character> character);

  [[nodiscard]] const Character& character() const { return *character_; }
  [[nodiscard]] const Animator& animator() const { return animator_; }
  [[nodiscard]] const rules::Program& rules() const { return rules_; }

 private:
  std::shared_ptr<const Character> character_;
  Animator animator_;
  rules::Program rules_;
};

/// What one step yields. Reuse it: once its lists have grown, a step allocates nothing.
struct StepOutput {
  AnimatorOutput animator;
  glm::dvec3 displacement{0.0};           ///< Metres, world space: how far the motor really moved the entity.
  double turn = 0.0;                      ///< Radians about +Y, likewise.
  std::optional<RootDelta> edited_delta;  ///< What the motor was given, if a `RootMotionEdit` changed that.
  std::vector<RuleValue> rule_cells;      ///< Working memory.
};

/// Takes the root delta that is about to move an entity, or that its animator only reports. Gives the one to
/// move it by, or nothing to leave the step as it is.
using RootMotionEdit = std::function<std::optional<RootDelta>(const RootDelta&)>;

class EntityState;

/// One tick of one entity: controls, animator, motor. The same arguments give the same bits everywhere.
/// `input` is finite and clamped, and `seconds` is positive.
void step(const Archetype& archetype, EntityState& state, const Input& input,
          const Surroundings& surroundings, double seconds, StepOutput& output,
          const RootMotionEdit& edit = {});

/// All that one entity carries from tick to tick, in one flat block. Copying saves it and assigning restores
/// it.
class EntityState {
 public:
  EntityState(const Archetype& archetype, const Root& spawn);

  [[nodiscard]] const Root& root() const;

  [[nodiscard]] const Body& body() const;

  /// Moves the entity without counting it as motion, and stops any jump or fall. Its next step frees it from
  /// any wall that it is then in.
  void teleport(const Root& root);

  /// Adds metres a second, in world space. Gravity takes back the upward part, and the ground the rest.
  void add_impulse(const glm::dvec3& velocity);

  /// How often it has been teleported, so that a client knows not to interpolate.
  [[nodiscard]] std::uint32_t teleports() const;

  [[nodiscard]] AnimatorState animator();
  [[nodiscard]] ConstAnimatorState animator() const;

  /// One for each of the controls' variables.
  [[nodiscard]] std::span<const RuleValue> variables() const;

  /// `variable` is in range. The value saturates, as a rule's does.
  void set_variable(Index variable, const RuleValue& value);

  /// Asks for the memory that a step will touch.
  void prefetch(const Archetype& archetype) const;

  /// Equal for equal states, on every machine.
  [[nodiscard]] std::uint64_t hash() const;

  /// The whole state, for another process with the same character.
  [[nodiscard]] std::span<const std::byte> bytes() const { return block_; }

  /// Takes on what `bytes` gave. False, and nothing changes, for a block that no step could safely run on.
  [[nodiscard]] bool restore(const Archetype& archetype, std::span<const std::byte> bytes);

  bool operator==(const EntityState&) const = default;

 private:
  friend void step(const Archetype& archetype, EntityState& state, const Input& input,
                   const Surroundings& surroundings, double seconds, StepOutput& output,
                   const RootMotionEdit& edit);

  struct Header;

  [[nodiscard]] Header& header();
  [[nodiscard]] const Header& header() const;
  [[nodiscard]] std::span<RuleValue> writable_variables();

  std::size_t animator_offset_;
  std::vector<std::byte> block_;  ///< The header, the variables, then the animator's state.
};

}  // namespace footfall
