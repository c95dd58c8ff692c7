#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/asset/controller.h"

namespace footfall {

struct StateRef {
  Index layer = 0;
  Index state = 0;
};

/// The states that a person could mean by `name`: a short name, any tail of "Layer.Machine.State", or
/// "Layer.State". They come by layer, then by state. Synced layers have none of their own.
[[nodiscard]] std::vector<StateRef> find_states(const Controller& controller, std::string_view name);

/// "Layer.Machine.State".
[[nodiscard]] std::string path_of(const Controller& controller, StateRef state);

/// The message for a `name` that `find_states` does not find.
[[nodiscard]] std::string unknown_state(const Controller& controller, std::string_view name);

}  // namespace footfall
