#include "tools/import/fbx/settings.h"

#include <array>

#include <fmt/core.h>

#include "tools/import/source/malformed.h"

namespace footfall::fbx {
namespace {

double read_frame_rate(const Properties& globals) {
  constexpr double kNtsc = 1000.0 / 1001.0;
  constexpr double kCustom = 0.0;
  constexpr std::array<double, 19> kByTimeMode = {
      30, 120, 100,  60,         50,      48, 30, 30,         30 * kNtsc, 30 * kNtsc,
      25, 24,  1000, 24 * kNtsc, kCustom, 96, 72, 60 * kNtsc, 120 * kNtsc};
  const double rate = kByTimeMode[globals.choice("TimeMode", kByTimeMode.size())];
  if (rate != kCustom) return rate;
  const double custom = globals.number("CustomFrameRate", -1.0);
  return custom >= 0.001 ? custom : kByTimeMode[0];  // Exporters write -1 for none.
}

/// The direction, in the file, of one of our axes.
glm::dvec3 read_axis(const Properties& globals, const std::string& name, int usual) {
  const std::int64_t axis = globals.integer(name, usual);
  glm::dvec3 direction(0.0);
  if (axis >= 0 && axis < 3)
    direction[static_cast<int>(axis)] = globals.integer(name + "Sign", 1) < 0 ? -1.0 : 1.0;
  return direction;
}

/// FBX 2020 can count time in a coarser tick, and says so in its header.
bool has_coarse_ticks(const Record& header) {
  const Record& definition = header["OtherFlags"]["TCDefinition"];
  const Record& version = header["FBXHeaderVersion"];
  return definition.exists() && version.exists() && version.integer(0) >= 1004 && definition.integer(0) == 0;
}

}  // namespace

Transform Settings::to_our_space(Local local, bool is_top) const {
  if (left_handed) {
    local.translation.x = -local.translation.x;
    local.rotation = {local.rotation.w, local.rotation.x, -local.rotation.y, -local.rotation.z};
  }
  if (is_top) {
    local.translation = turn * local.translation;
    local.rotation = turn * local.rotation;
  }
  return {local.translation * unit, glm::quat(local.rotation), local.scale};
}

Settings read_settings(const Record& root, std::optional<double> unit) {
  const Properties globals(root["GlobalSettings"]);
  Settings settings;
  settings.frame_rate = read_frame_rate(globals);
  if (has_coarse_ticks(root["FBXHeaderExtension"])) settings.ticks_per_second = 141'120'000.0;

  settings.unit = unit ? *unit : globals.number("UnitScaleFactor", 1.0) / 100.0;
  if (settings.unit <= 0.0) {
    throw Malformed(fmt::format("the file's unit is {} m; set the unit, or export it again", settings.unit));
  }

  glm::dmat3 axes =
      glm::transpose(glm::dmat3(read_axis(globals, "CoordAxis", 0), read_axis(globals, "UpAxis", 1),
                                read_axis(globals, "FrontAxis", 2)));
  const double handedness = glm::determinant(axes);
  if (handedness == 0.0)
    throw Malformed("the file's three axes are not X, Y and Z in any order; export it again");
  settings.left_handed = handedness < 0.0;
  if (settings.left_handed) axes[0] = -axes[0];
  settings.turn = glm::quat_cast(axes);
  return settings;
}

}  // namespace footfall::fbx
