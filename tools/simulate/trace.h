#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "shared/motion/foot_planter.h"
#include "shared/motion/step.h"
#include "shared/pose/poser.h"

namespace footfall::simulation {

/// Describes an entity after a step, in the JSON of docs/simulate.md.
class Tracer {
 public:
  /// `archetype` and `level` outlive this.
  Tracer(const Archetype& archetype, const Level& level, bool with_joints);

  [[nodiscard]] std::string line(std::int64_t tick, const EntityState& state, const StepOutput& output);

 private:
  const Archetype& archetype_;
  const Level& level_;
  std::optional<Poser> poser_;
  FootPlanter planter_;
  PoseScratch scratch_;
};

}  // namespace footfall::simulation
