#include "tools/import/level/scenery.h"

#include <string>

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include "tools/import/source/malformed.h"
#include "tools/import/source/names.h"

namespace footfall {

bool is_spawn_name(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  return letters.ends_with("spawn") || letters.ends_with("spawnpoint");
}

void add_scenery(Scenery& whole, const Scenery& part, const glm::dmat4& placement) {
  if (whole.triangles.size() + part.triangles.size() > kMaxLevelShapes ||
      whole.vertices.size() + part.vertices.size() > kMaxSceneryVertices) {
    throw Malformed(
        fmt::format("the level has over {} triangles or {} vertices; export a simpler collision mesh",
                    kMaxLevelShapes, kMaxSceneryVertices));
  }
  const auto first = static_cast<std::uint32_t>(whole.vertices.size());
  const bool is_mirrored = glm::determinant(glm::dmat3(placement)) < 0.0;
  for (const glm::dvec3& vertex : part.vertices)
    whole.vertices.emplace_back(placement * glm::dvec4(vertex, 1.0));
  for (const auto& [a, b, c] : part.triangles) {
    whole.triangles.push_back({first + a, first + (is_mirrored ? c : b), first + (is_mirrored ? b : c)});
  }
  for (const glm::dmat4& spawn : part.spawns) whole.spawns.push_back(placement * spawn);
}

}  // namespace footfall
