#include "tools/import/starter/starter_file.h"

#include <algorithm>

#include <fmt/core.h>

#include "tools/import/bake/body.h"
#include "tools/import/bake/geometry.h"
#include "tools/import/starter/guess_controls.h"
#include "tools/import/starter/wording.h"

namespace footfall {
namespace {

namespace fs = std::filesystem;
using starter::yaml_text;

constexpr double kLeastHeight =
    0.2;  // Metres. A skeleton that is lower does not stand on the ground at rest.

std::string path_line(std::string_view key, const fs::path& path, const fs::path& file) {
  return fmt::format("{}: {}\n", key,
                     yaml_text(fs::proximate(path, fs::absolute(file).parent_path()).string()));
}

std::string sources(const LoadedCharacter& loaded, const StarterPaths& paths) {
  std::string text = path_line("controller", paths.controller, paths.file);
  if (paths.project) text += path_line("project", *paths.project, paths.file);
  const std::string& model = loaded.origin.model;
  if (model == "mannequin") return text + "model: mannequin\n";
  return fs::exists(model) ? text + path_line("model", model, paths.file) : text;
}

std::string capsule(const Skeleton& skeleton) {
  double top = 0.0;
  for (const glm::dmat4& joint : model_matrices(skeleton, rest_pose(skeleton))) {
    top = std::max(top, position_of(joint).y);
  }
  return fmt::format(
      "# What collides with the level, in metres. The height is that of the highest joint: copy your own "
      "from\n"
      "# Unity's Character Controller or Capsule Collider.\n"
      "capsule: {{ height: {:.2f} }}\n",
      top < kLeastHeight ? Capsule{}.height : std::min(top, 1000.0));
}

/// Commented out, and with this skeleton's own names.
std::string humanoid_examples(const Skeleton& skeleton) {
  const Anatomy body = find_body(skeleton);
  if (body.hips == kNone || body.arms[1].tip == kNone || body.arms[0].tip == kNone) return "";
  const auto name = [&](Index joint) { return yaml_text(skeleton[joint].name); };
  return fmt::format(R"(
# More to start from: take out the "# " before the lines that you want.
#
# foot_ik: true
# hitboxes:
#   humanoid: true
#   Shield: {{ joint: {0}, to: {1}, radius: 0.2 }}
# joints:
#   Holster: {{ parent: {2}, position: [0, 0, 0] }}
#   Foregrip: {{ parent: {1}, position: [0, 0, 0.2] }}
# attachments:
#   Rifle: {{ sockets: [Holster, {1}] }}
# ik:
#   Support: {{ limb: left_arm, space: Foregrip, weight: 1 }}
)",
                     name(body.arms[1].middle), name(body.arms[1].tip), name(body.hips));
}

}  // namespace

std::string starter_file(const LoadedCharacter& loaded, const StarterPaths& paths) {
  const Character& character = loaded.character;
  return fmt::format(
      "# Wraps a Unity controller, which stays as it is, and adds what Unity keeps in scripts and prefabs.\n"
      "# Footfall's docs/character-file.md describes the keys, and docs/controls.md the rules.\n"
      "version: 1\n{}\n{}\n"
      "# These stand in for the character's script, and run from top to bottom in each tick. They are "
      "guesses,\n"
      "# from the parameters' names and the blend trees.\n{}{}",
      sources(loaded, paths), capsule(character.skeleton), starter::guess_controls(character),
      humanoid_examples(character.skeleton));
}

}  // namespace footfall
