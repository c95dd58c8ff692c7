#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/world/commands.h"
#include "shared/motion/input.h"

namespace footfall {

class Room;

/// All that an entity's tick takes from whoever drives it.
struct StepInput {
  Input input;
  std::optional<glm::dvec3> target;  ///< Where it saw what it is locked on to.
  double view_lag = 0.0;             ///< Ticks by which its victims are rewound.

  bool operator==(const StepInput&) const = default;
};

struct RootMotionChange {
  EntityId entity = 0;
  RootDelta delta;  ///< What the motor was given.

  bool operator==(const RootMotionChange&) const = default;
};

/// All that came into a room's simulation from outside, up to the end of one tick. With the room's settings
/// and the logs before it, that is enough for `Room::replay` to run the tick again, to the same bits.
struct TickLog {
  Tick tick = 0;

  /// Those applied since the tick before, in order, from hooks or from outside. Joins are here as Spawn, and
  /// leaves and kicks as Remove. There is no Kick and no kJustSpawned. Neither is there SetInput or
  /// SetTarget, whose effects are in `inputs`.
  std::vector<Command> commands;

  /// One for each entity, by rising id. The lag, which never repeats, is 0 unless a swing or a press read it.
  std::vector<StepInput> inputs;

  std::vector<RootMotionChange> root_motions;  ///< By rising id.
  std::vector<std::uint32_t> cancelled_hits;   ///< Rising places among the melee hits that were found.
};

/// Where a room writes itself down.
class Journal {
 public:
  virtual ~Journal() = default;

  /// Called in every tick from the first, on the thread that ticks. `room` is as `replay(log)` would leave
  /// it, so this is the moment to take hashes. If it throws, it is treated as a hook is.
  virtual void write(const Room& room, const TickLog& log) = 0;
};

}  // namespace footfall
