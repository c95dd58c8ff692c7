#pragma once

#include <functional>

#include "client/load/swarm.h"
#include "tools/load/report.h"

namespace footfall::load {

struct Target {
  Endpoint server;
  TokenSource token_for;  ///< For a server with keys.
};

struct Spectator {
  std::function<void(const Sample&)> on_sample;  ///< Each second.
  std::function<bool()> wants_to_stop;
};

/// Plays a scenario on this thread. It ends early if every stream has. Throws Error for a scenario that does
/// not fit its character.
[[nodiscard]] Report run_load_test(const Scenario& scenario, const Target& target,
                                   const Spectator& spectator);

}  // namespace footfall::load
