#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/world/commands.h"
#include "shared/asset/error.h"
#include "shared/motion/step.h"

// The commands that concern one entity alone. A bad name or number throws Error, and changes nothing.

namespace footfall {

/// An Error with a code other than INVALID_ARGUMENT.
struct Refusal : Error {
  Refusal(StatusCode why, const std::string& message) : Error(message), code(why) {}

  StatusCode code;
};

/// Whether it is for `steer`.
[[nodiscard]] bool changes_state(const Command& any);

/// Does nothing for a command that changes no state.
void steer(const Command& any, const Archetype& archetype, EntityState& state);

struct HeldInput {
  Input input;
  std::uint32_t pressed = 0;
};

[[nodiscard]] HeldInput held_input(const command::SetInput& order, const Controls& controls);

/// The index of the hitbox.
[[nodiscard]] Index checked_hitbox(const command::ReportHit& report, const Character& victim);

void check_place(const Root& place);

/// Text that clients will be sent.
void check_label(std::string_view text, std::string_view what);

}  // namespace footfall
