#include "tools/import/level/load_level.h"

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>

#include "shared/math/elementary.h"
#include "tools/import/bake/geometry.h"
#include "tools/import/level/demo_level.h"
#include "tools/import/level/scenery.h"
#include "tools/import/source/files.h"
#include "tools/import/source/find_file.h"
#include "tools/import/source/malformed.h"
#include "tools/import/source/names.h"
#include "tools/import/yaml/file.h"

namespace footfall {
namespace {

constexpr int kFileVersion = 1;

/// A plan, and where each of its spawn points was written.
struct LevelDraft {
  LevelPlan plan;
  std::vector<Place> spawn_places;
  Scenery scenery;
};

std::string extension_of(const std::filesystem::path& path) {
  return lower_case(path.extension().string());
}

bool is_mesh(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".gltf" || extension == ".glb" || extension == ".obj";
}

void add_mesh(LevelDraft& draft, const std::filesystem::path& path, const glm::dmat4& placement) {
  const std::string bytes =
      read_text_file(path);  // A binary file has no byte-order mark, so it is unchanged.
  try {
    const Scenery part =
        extension_of(path) == ".obj" ? read_obj_scenery(bytes) : read_gltf_scenery(bytes, path.parent_path());
    if (part.triangles.empty()) throw Malformed("the file has no faces; export the level's meshes with it");
    add_scenery(draft.scenery, part, placement);
  } catch (const Malformed& fault) {
    fail_at({.file = path.string(), .line = fault.line()}, fault.what());
  }
  for (const glm::dmat4& spawn : std::exchange(draft.scenery.spawns, {})) {
    draft.plan.spawns.push_back({glm::dvec3(spawn[3]), arc_tangent(spawn[2].x, spawn[2].z)});
    draft.spawn_places.push_back({.file = path.string()});
  }
}

glm::dvec3 read_point(const yaml::Value& value) {
  const auto xyz = value.tuple(3, "[x, y, z]");
  const auto at = [&](std::size_t i) { return xyz[i].number(-kLevelExtent, kLevelExtent); };
  return {at(0), at(1), at(2)};
}

glm::dquat read_rotation(const yaml::Value& owner) {
  glm::vec3 degrees{0.0f};
  owner.get("rotation", degrees);
  return glm::normalize(glm::dquat(from_euler(degrees)));
}

LevelBox read_box(const yaml::Value& value) {
  value.allow({"position", "size", "rotation"});
  const auto size = value.need("size").tuple(3, "[x, y, z]");
  return {read_point(value.need("position")),
          {size[0].positive(), size[1].positive(), size[2].positive()},
          read_rotation(value)};
}

LevelCapsule read_capsule(const yaml::Value& value) {
  value.allow({"from", "to", "radius"});
  const glm::dvec3 from = read_point(value.need("from"));
  const yaml::Value* to = value.find("to");
  return {from, to != nullptr ? read_point(*to) : from, value.need("radius").positive()};
}

Root read_spawn(const yaml::Value& value) {
  if (!value.is_map()) return {read_point(value)};
  value.allow({"position", "yaw"});
  double degrees = 0.0;
  value.get("yaw", degrees);
  return {read_point(value.need("position")), wrap_angle(to_radians(degrees))};
}

void read_mesh(LevelDraft& draft, const yaml::Value& value, const std::filesystem::path& folder) {
  if (value.is_map()) value.allow({"file", "position", "rotation", "scale"});
  glm::dmat4 placement = glm::mat4_cast(read_rotation(value));
  if (const yaml::Value* scale = value.find("scale"))
    placement = glm::scale(placement, glm::dvec3(scale->positive()));
  if (const yaml::Value* position = value.find("position")) placement[3] = {read_point(*position), 1.0};

  const yaml::Value& file = value.is_map() ? value.need("file") : value;
  if (!is_mesh(file.text())) file.fail_expecting("a .gltf, .glb or .obj file");
  try {
    add_mesh(draft, find_file(folder, file.text()), placement);
  } catch (const Error& error) {
    file.fail(error.what());
  }
}

void read_level_file(LevelDraft& draft, const std::filesystem::path& path) {
  const yaml::Value file = yaml::read(path);
  yaml::check_version(file, kFileVersion);
  file.allow({"version", "gravity", "boxes", "capsules", "meshes", "spawns"});
  LevelPlan& plan = draft.plan;
  if (const yaml::Value* gravity = file.find("gravity")) plan.gravity = gravity->number(0.0, kMaxGravity);
  for (const yaml::Value& box : file.items("boxes")) plan.boxes.push_back(read_box(box));
  for (const yaml::Value& capsule : file.items("capsules")) plan.capsules.push_back(read_capsule(capsule));
  for (const yaml::Value& spawn : file.items("spawns")) {
    plan.spawns.push_back(read_spawn(spawn));
    draft.spawn_places.push_back(spawn.place);
  }
  for (const yaml::Value& mesh : file.items("meshes")) read_mesh(draft, mesh, path.parent_path());

  // A file that only sets gravity is flat ground; one that has lost its shapes must not pass for that.
  const bool has_shapes = !plan.boxes.empty() || !plan.capsules.empty() || !draft.scenery.triangles.empty();
  if (!has_shapes && file.find("gravity") == nullptr) {
    file.fail("the level has no floor; add 'boxes' or 'meshes', or for flat ground give only 'gravity'");
  }
}

}  // namespace

Level load_level(const std::string& name) {
  if (name == "flat") return {};
  if (name == "demo") return demo_level();

  LevelDraft draft;
  if (is_mesh(name)) {
    add_mesh(draft, name, glm::dmat4(1.0));
  } else if (const std::string extension = extension_of(name); extension == ".yaml" || extension == ".yml") {
    read_level_file(draft, name);
  } else {
    throw Error(fmt::format("{} is not a level; name flat, demo, or a .yaml, .gltf, .glb or .obj file",
                            excerpt(name)));
  }
  draft.plan.vertices = std::move(draft.scenery.vertices);
  draft.plan.triangles = std::move(draft.scenery.triangles);
  try {
    return Level(std::move(draft.plan));
  } catch (const BadSpawn& fault) {
    const bool was_written = fault.index() < draft.spawn_places.size();
    fail_at(was_written ? draft.spawn_places[fault.index()] : Place{.file = name}, fault.what());
  } catch (const Error& fault) {
    fail_at({.file = name}, fault.what());
  }
}

}  // namespace footfall
