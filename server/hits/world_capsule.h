#pragma once

#include <optional>

#include "server/hits/hit.h"
#include "shared/motion/nearest.h"

namespace footfall {

/// A hitbox, a weapon or a query's shape, in the world.
struct WorldCapsule {
  Segment axis;
  double radius = 0.0;
};

[[nodiscard]] WorldCapsule between(const WorldCapsule& from, const WorldCapsule& to, double fraction);

// These fill in a contact's distance, point and normal.

/// Nothing unless `shape` touches `target`.
[[nodiscard]] std::optional<Contact> touch(const WorldCapsule& shape, const WorldCapsule& target);

/// Where a sphere that moves along `ray` first touches `target`. The ray's direction is of unit length.
[[nodiscard]] std::optional<Contact> touch(const Ray& ray, double radius, const WorldCapsule& target);

/// A capsule whose ends each move in a straight line.
struct MovingCapsule {
  WorldCapsule start;
  WorldCapsule end;
};

struct Meeting {
  double fraction = 0.0;  ///< Of the way from start to end.
  Contact contact;
};

/// When the two first touch, to a millimetre. However thin they are, neither passes through the other.
[[nodiscard]] std::optional<Meeting> meet(const MovingCapsule& shape, const MovingCapsule& target);

}  // namespace footfall
