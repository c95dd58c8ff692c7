#pragma once

#include "footfall/v1/play.pb.h"
#include "shared/wire/limb_hit.h"

namespace footfall {

void write_hit(const LimbHit& hit, v1::Hit& message);

/// False unless the message is finite and in range. The caller checks the hitbox against the victim's schema.
[[nodiscard]] bool read_hit(const v1::Hit& message, LimbHit& hit);

}  // namespace footfall
