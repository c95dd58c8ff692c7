#include <algorithm>
#include <numeric>

#include <glm/gtc/type_ptr.hpp>

#include "tools/import/gltf/accessor.h"
#include "tools/import/gltf/load_model.h"
#include "tools/import/level/scenery.h"

namespace footfall {
namespace {

using gltf::checked_index;
using gltf::item_at;

glm::dmat4 matrix_of(const tinygltf::Node& node) {
  if (!node.matrix.empty()) return glm::make_mat4(node.matrix.data());
  glm::dmat4 matrix(1.0);
  if (const std::vector<double>& xyzw = node.rotation; !xyzw.empty()) {
    matrix = glm::mat4_cast(glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2])));
  }
  if (!node.scale.empty()) matrix = glm::scale(matrix, glm::make_vec3(node.scale.data()));
  if (!node.translation.empty()) matrix[3] = glm::dvec4(glm::make_vec3(node.translation.data()), 1.0);
  return matrix;
}

std::vector<std::uint32_t> read_indices(const tinygltf::Model& model, int accessor, std::size_t vertices) {
  std::vector<std::uint32_t> indices;
  if (accessor < 0) {
    indices.resize(vertices);
    std::iota(indices.begin(), indices.end(), 0u);
    return indices;
  }
  static_assert(kMaxSceneryVertices < 1 << 24, "A float must hold any index that is in range.");
  for (const float index : gltf::read_accessor(model, accessor, 1, kMaxSceneryVertices)) {
    if (index < 0.0f || index >= static_cast<float>(vertices)) {
      throw Malformed(
          fmt::format("accessor {} refers to vertex {}, but its mesh has only {}; export it again", accessor,
                      index, vertices));
    }
    indices.push_back(static_cast<std::uint32_t>(index));
  }
  return indices;
}

/// Points and lines give nothing.
Scenery read_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
  Scenery part;
  const auto positions = primitive.attributes.find("POSITION");
  if (positions == primitive.attributes.end() || primitive.mode < TINYGLTF_MODE_TRIANGLES) return part;
  const std::vector<float> numbers =
      gltf::read_accessor(model, positions->second, 3, 3 * kMaxSceneryVertices);
  for (std::size_t i = 0; i < numbers.size(); i += 3) part.vertices.emplace_back(glm::make_vec3(&numbers[i]));

  const std::vector<std::uint32_t> at = read_indices(model, primitive.indices, part.vertices.size());
  const bool is_list = primitive.mode == TINYGLTF_MODE_TRIANGLES;
  const bool is_fan = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
  for (std::size_t i = 0; i + 2 < at.size(); i += is_list ? 3 : 1) {
    const std::size_t odd = is_list || is_fan ? 0 : i % 2;  // Every other one of a strip is turned over.
    part.triangles.push_back({at[is_fan ? 0 : i], at[i + 1 + odd], at[i + 2 - odd]});
  }
  return part;
}

/// The default scene's nodes; in a file with no scene, all that have no parent.
std::vector<int> top_nodes(const tinygltf::Model& model) {
  if (!model.scenes.empty()) return item_at(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
  std::vector<int> tops(model.nodes.size());
  std::iota(tops.begin(), tops.end(), 0);
  for (const tinygltf::Node& node : model.nodes) {
    for (const int child : node.children) tops[checked_index(child, tops.size(), "node")] = -1;
  }
  std::erase(tops, -1);
  return tops;
}

}  // namespace

Scenery read_gltf_scenery(std::string_view bytes, const std::filesystem::path& folder) {
  std::vector<std::string> warnings;
  const tinygltf::Model model = gltf::load_model(bytes, folder, warnings, gltf::Content::kGeometry);

  std::vector<std::pair<int, glm::dmat4>> pending;  // A node, and its parent's matrix. The next is last.
  const auto push = [&](const std::vector<int>& nodes, const glm::dmat4& parent) {
    for (std::size_t i = nodes.size(); i > 0; --i) pending.emplace_back(nodes[i - 1], parent);
  };
  push(top_nodes(model), glm::dmat4(1.0));

  Scenery scenery;
  std::vector<bool> is_seen(model.nodes.size());
  while (!pending.empty()) {
    const auto [index, parent] = pending.back();
    pending.pop_back();
    const std::size_t place = checked_index(index, model.nodes.size(), "node");
    if (is_seen[place]) throw Malformed(fmt::format("node {} has two parents; export the file again", index));
    is_seen[place] = true;

    const tinygltf::Node& node = model.nodes[place];
    const glm::dmat4 matrix = parent * matrix_of(node);
    const auto is_spawn = [&](int other) { return is_spawn_name(item_at(model.nodes, other, "node").name); };
    if (is_spawn(index) && std::ranges::none_of(node.children, is_spawn)) {
      scenery.spawns.push_back(matrix);  // Any mesh on it or under it only marks the place.
      continue;
    }
    push(node.children, matrix);
    if (node.mesh < 0) continue;
    for (const tinygltf::Primitive& primitive : item_at(model.meshes, node.mesh, "mesh").primitives) {
      add_scenery(scenery, read_primitive(model, primitive), matrix);
    }
  }
  return scenery;
}

}  // namespace footfall
