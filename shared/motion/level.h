#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/asset/bundle.h"
#include "shared/asset/error.h"
#include "shared/math/transform.h"

namespace footfall {

class Geometry;

/// No coordinate of a position passes this, in metres: the motor stops a character at the edge.
inline constexpr double kWorldExtent = 1e6;

inline constexpr double kEarthGravity = 9.81;  ///< Metres per second squared.
inline constexpr double kMaxGravity = 1000.0;

inline constexpr double kLevelExtent = 1e5;  ///< Metres from the origin along each axis, of a level's parts.
inline constexpr std::size_t kMaxLevelShapes = 1'000'000;  ///< Triangles and capsules; a box is twelve.
inline constexpr std::size_t kMaxSpawns = 4096;
inline constexpr double kSpawnTolerance = 0.25;  ///< Metres that a spawn point may be sunk in its floor.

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
  std::vector<Root> spawns;  ///< Each over a floor. A level that is not flat finds one, if given none.

  bool operator==(const LevelPlan&) const = default;
};

/// A spawn point that is in a wall, or has no floor under it.
class BadSpawn : public Error {
 public:
  BadSpawn(std::size_t index, const std::string& message) : Error(message), index_(index) {}

  [[nodiscard]] std::size_t index() const { return index_; }

 private:
  std::size_t index_;
};

/// The static world that characters move through. Immutable: copies share it, on any threads.
class Level {
 public:
  /// Flat ground.
  Level();

  /// Throws Error for a number or an index out of range, and BadSpawn.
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
