#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "shared/asset/bundle.h"
#include "shared/math/transform.h"

namespace footfall {

class Geometry;

/// No coordinate of a position passes this, in metres: the motor stops a character at the edge.
inline constexpr double kWorldExtent = 1e6;

inline constexpr double kEarthGravity = 9.81;  ///< Metres per second squared.

struct LevelBox {
  glm::dvec3 centre{0.0};                   ///< Metres, world space, as is all in a level.
  glm::dvec3 size{1.0};                     ///< Along its own axes; each positive.
  glm::dquat rotation{1.0, 0.0, 0.0, 0.0};  ///< Unit length.

  bool operator==(const LevelBox&) const = default;
};

/// All that is within `radius` of a line segment.
struct LevelCapsule {
  glm::dvec3 from{0.0};
  glm::dvec3 to{0.0};
  double radius = 0.5;

  bool operator==(const LevelCapsule&) const = default;
};

/// What a level is made from. With no triangle, box or capsule it is endless flat ground at height 0.
struct LevelPlan {
  double gravity = kEarthGravity;  ///< Downward.
  std::vector<glm::dvec3> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;  ///< Anticlockwise from outside. Both sides block.
  std::vector<LevelBox> boxes;
  std::vector<LevelCapsule> capsules;
  std::vector<Root> spawns;  ///< One at least, unless the level is flat. Each stands on a floor.

  bool operator==(const LevelPlan&) const = default;
};

/// The static world that characters move through. Immutable: copies share it, on any threads.
class Level {
 public:
  /// Flat ground.
  Level();

  /// Throws Error for a number out of range, and for a spawn point in a wall or off the floor.
  explicit Level(LevelPlan plan);

  [[nodiscard]] static const Level& flat();

  [[nodiscard]] const LevelPlan& plan() const { return *plan_; }
  [[nodiscard]] double gravity() const { return plan_->gravity; }
  [[nodiscard]] std::span<const Root> spawns() const { return plan_->spawns; }

  /// Null for flat ground.
  [[nodiscard]] const Geometry* geometry() const { return geometry_.get(); }

 private:
  std::shared_ptr<const LevelPlan> plan_;
  std::shared_ptr<const Geometry> geometry_;
};

/// A level as it is sent to clients. The same level always gives the same bytes.
[[nodiscard]] Bundle encode_level(const Level& level);

/// Checks that `bytes` have `hash`, then their format version, then all that `Level` does. Throws Error.
[[nodiscard]] Level decode_level(std::string_view bytes, BundleHash hash);

}  // namespace footfall
