#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "shared/motion/step.h"
#include "shared/pose/poser.h"

namespace footfall::simulation {

/// Describes an entity after a step, in the JSON of docs/simulate.md.
class Tracer {
 public:
  /// `archetype` outlives this.
  Tracer(const Archetype& archetype, bool with_joints);

  [[nodiscard]] std::string line(std::int64_t tick, const EntityState& state, const StepOutput& output);

 private:
  const Archetype& archetype_;
  std::optional<Poser> poser_;
  PoseScratch scratch_;
};

}  // namespace footfall::simulation
