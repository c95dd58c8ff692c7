#pragma once

#include <functional>
#include <map>
#include <string_view>

#include "shared/motion/step.h"

namespace footfall::simulation {

struct Damping {
  double target = 0.0;
  double seconds = 0.0;
};

/// The entity, and what the script holds on it from tick to tick.
struct Session {
  const Animator& animator;
  EntityState state;
  std::function<void(std::string_view)> warn;
  Input input;
  Surroundings surroundings;
  std::map<Index, Damping> damped;  ///< By parameter.
};

/// What one key of a script line does, with its names resolved.
using Command = std::function<void(Session&)>;

}  // namespace footfall::simulation
