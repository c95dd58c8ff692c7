#pragma once

#include "tools/load/load_test.h"

namespace footfall {

/// Plays a scenario until a stop is requested, with a progress line on standard error.
[[nodiscard]] load::Report play_with_progress(const load::Scenario& scenario, const load::Target& target);

/// Throws Error if the run lost players that no threshold excuses.
void require_no_losses(const load::Report& report);

}  // namespace footfall
