#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include <glm/mat4x4.hpp>

#include "shared/motion/level.h"

namespace footfall {

inline constexpr std::size_t kMaxSceneryVertices = 3 * kMaxLevelShapes;

/// What a level takes from a mesh file, in the file's own space.
struct Scenery {
  std::vector<glm::dvec3> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  std::vector<glm::dmat4> spawns;  ///< Each faces along its +Z.
};

/// Such as "Spawn", "spawn.002", "PlayerSpawn" and "Spawn Point 3", but not "Spawn Room".
[[nodiscard]] bool is_spawn_name(std::string_view name);

/// Adds `part` as `placement` puts it; mirrored, it still faces outward. Throws Malformed for too much.
void add_scenery(Scenery& whole, const Scenery& part, const glm::dmat4& placement);

/// The default scene of a .gltf or .glb file. `folder` holds external buffers. Throws Malformed.
[[nodiscard]] Scenery read_gltf_scenery(std::string_view bytes, const std::filesystem::path& folder);

/// Throws Malformed.
[[nodiscard]] Scenery read_obj_scenery(std::string_view text);

}  // namespace footfall
