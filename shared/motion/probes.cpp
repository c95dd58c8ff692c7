#include "shared/motion/probes.h"

#include <algorithm>

namespace footfall {

double headroom(const Body& /*body*/, const Capsule& /*capsule*/, const Level& /*level*/) {
  return kProbeRange;
}

double ground_distance(const Body& body, const Capsule& /*capsule*/, const Level& /*level*/) {
  return body.is_supported ? 0.0 : std::clamp(body.root.position.y, 0.0, kProbeRange);
}

std::optional<Obstacle> obstacle_ahead(const Body& /*body*/, const Capsule& /*capsule*/,
                                       const Level& /*level*/, double /*range*/) {
  return std::nullopt;
}

}  // namespace footfall
