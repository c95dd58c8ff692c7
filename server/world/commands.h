#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>

#include "shared/animator/commands.h"
#include "shared/wire/protocol.h"

// What a game can do to a room, through `Room::apply`. Things go by the names in their character's file.
// Positions are metres in world space, and a Root's yaw is radians.

namespace footfall {

/// In place of an id: the entity of the last Spawn before this command, in the same batch.
inline constexpr EntityId kJustSpawned = 0;

namespace command {

/// Adds an entity that no stream drives. It stands still until SetInput moves it.
struct Spawn {
  std::string character;      ///< Empty for the room's first.
  std::optional<Root> place;  ///< Without one, the first free spawn point.
  std::string player;         ///< The name that clients are told.
};

/// A stream that loses its last entity ends, with NOT_FOUND.
struct Remove {
  EntityId entity = kJustSpawned;
};

/// Ends a player's streams with PERMISSION_DENIED, and removes their entities with no grace period.
struct Kick {
  std::string player;   ///< By name, or if that is empty,
  EntityId entity = 0;  ///< by an entity that they drive.
  std::string reason;   ///< They are told it.
};

/// Stops any jump or fall. Clients do not interpolate across it, and nothing is rewound across it.
struct Teleport {
  EntityId entity = kJustSpawned;
  glm::dvec3 position{0.0};
  std::optional<double> yaw;  ///< Radians. Without one, it faces as it did.
};

/// What an entity from Spawn holds from now on, as a player would.
struct SetInput {
  EntityId entity = kJustSpawned;
  glm::vec2 move{0.0f};              ///< The stick, relative to `look`: x is right, y is forward.
  float look = 0.0f;                 ///< Degrees about +Y.
  float pitch = 0.0f;                ///< Degrees above the horizon.
  std::vector<std::string> held;     ///< Buttons that stay down,
  std::vector<std::string> pressed;  ///< and those that go down for one tick.
  std::vector<std::pair<std::string, float>> axes;  ///< Those left out are 0.
};

/// Locks an entity on to another, whatever its player chooses, until this sets 0 or the target is gone.
struct SetTarget {
  EntityId entity = kJustSpawned;
  EntityId target = 0;
};

struct SetParameter {
  EntityId entity = kJustSpawned;
  std::string name;
  double value = 1.0;  ///< A bool or a trigger is 0 or 1, and an int is whole.
};

/// One of the variables of the character's controls.
struct SetVariable {
  EntityId entity = kJustSpawned;
  std::string name;
  std::variant<double, glm::dvec2, Root> value;  ///< A number or a bool, a vector, or a place.
};

struct SetLayerWeight {
  EntityId entity = kJustSpawned;
  std::string layer;    ///< Not the first, which always weighs 1.
  double weight = 1.0;  ///< In [0, 1].
};

/// Multiplies the animator's time.
struct SetSpeed {
  EntityId entity = kJustSpawned;
  double speed = 1.0;  ///< 0 or more.
};

/// Replaces an IK chain's own goal, until ClearGoal.
struct SetGoal {
  EntityId entity = kJustSpawned;
  std::string chain;
  Goal goal;          ///< Its `joint` is not read:
  std::string joint;  ///< this names it, for `GoalSpace::kJoint`.
};

struct ClearGoal {
  EntityId entity = kJustSpawned;
  std::string chain;
};

/// Swaps clips for an override controller's. States and clocks are kept.
struct SetOverride {
  EntityId entity = kJustSpawned;
  std::string name;  ///< Empty for the controller's own clips.
};

/// Jumps to a state.
struct Play {
  EntityId entity = kJustSpawned;
  std::string state;           ///< A short name, or a full path such as `Base.Ground.Idle`.
  std::string layer;           ///< Empty for the first that has the state.
  std::optional<double> time;  ///< Without one it starts from 0, but the current state plays on.
  TimeUnit unit = TimeUnit::kNormalised;
};

struct CrossFade {
  EntityId entity = kJustSpawned;
  std::string state;  ///< Both as in Play.
  std::string layer;
  footfall::CrossFade fade;
};

/// Refused while another runs, the first layer is in a transition, or root motion is off.
struct MatchTarget {
  EntityId entity = kJustSpawned;
  footfall::MatchTarget target;  ///< Its `joint` is not read:
  std::string joint;             ///< this names it. Empty for the root.
};

/// A sudden change of velocity, on top of the entity's own motion. The ground brakes it, and walls stop it.
struct AddImpulse {
  EntityId entity = kJustSpawned;
  glm::dvec3 velocity{0.0};  ///< Metres a second.
};

/// Tells clients and the event stream of a hit that the game has found, such as a shot. It changes no entity.
struct ReportHit {
  EntityId entity = kJustSpawned;  ///< The victim.
  EntityId attacker = 0;           ///< 0 for none. It may have left since.
  std::string hitbox;
  glm::dvec3 point{0.0};
  std::string cause;  ///< The game's own label.
  bool blocked = false;
};

}  // namespace command

using Command =
    std::variant<command::Spawn, command::Remove, command::Kick, command::Teleport, command::SetInput,
                 command::SetTarget, command::SetParameter, command::SetVariable, command::SetLayerWeight,
                 command::SetSpeed, command::SetGoal, command::ClearGoal, command::SetOverride, command::Play,
                 command::CrossFade, command::MatchTarget, command::AddImpulse, command::ReportHit>;

/// What a batch does about a command for an entity or a player that is not there. Across a network, any
/// batch may race with a leave.
enum class OnMissing : std::uint8_t { kRefuse, kSkip };

/// What became of a batch of commands.
struct Applied {
  Status status;                     ///< Unless it is ok, nothing has changed.
  Tick tick = 0;                     ///< The first tick to run with the batch in effect.
  std::vector<EntityId> spawned;     ///< One for each Spawn, in order.
  std::vector<std::size_t> skipped;  ///< The places in the batch of those that `OnMissing::kSkip` left out.
};

}  // namespace footfall
