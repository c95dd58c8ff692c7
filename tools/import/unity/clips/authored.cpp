#include "tools/import/unity/clips/authored.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <filesystem>
#include <limits>

#include "shared/asset/limits.h"
#include "tools/import/source/names.h"

namespace footfall::unity {
namespace {

/// A .meta's `loopTime` is an asset's `m_LoopTime`.
Node either_spelling(const Node& fields, std::string key) {
  if (const Node plain = fields[key]; plain.exists()) return plain;
  key.front() = static_cast<char>(std::toupper(key.front()));
  return fields["m_" + key];
}

float slope_over_phase(double per_time, const TimeSpan& span) {
  const double slope = per_time * span.unit();
  if (std::isnan(slope)) return 0.0f;
  return std::abs(slope) < kMaxMagnitude ? static_cast<float>(slope) : std::numeric_limits<float>::infinity();
}

std::string object_name(const Reference& object, Project& project) {
  if (object.is_null() || object.guid.empty()) return {};
  const std::optional<std::string> path = project.find(object.guid);
  return path ? stem_of(*path) : printable(object.guid);
}

}  // namespace

ClipSettings read_clip_settings(const Node& fields) {
  const auto field = [&](const char* key) { return either_spelling(fields, key); };
  const auto basis = [](bool original) { return original ? BasedUpon::kOriginal : BasedUpon::kBody; };

  ClipSettings settings;
  settings.loop_pose = field("loopBlend").flag();
  settings.loop = field("loopTime").flag(settings.loop_pose);  // They were one switch before Unity 4.3.
  settings.loop_pose &= settings.loop;
  settings.mirror = field("mirror").flag();
  settings.cycle_offset = field("cycleOffset").finite();
  settings.offsets = {field("orientationOffsetY").finite(), field("level").finite()};

  RootSettings& root = settings.root;
  root.bake_rotation = field("loopBlendOrientation").flag();
  root.bake_y = field("loopBlendPositionY").flag();
  root.bake_xz = field("loopBlendPositionXZ").flag();
  root.rotation_basis = basis(field("keepOriginalOrientation").flag());
  root.y_basis = basis(field("keepOriginalPositionY").flag(true));
  root.xz_basis = basis(field("keepOriginalPositionXZ").flag());
  if (root.y_basis == BasedUpon::kBody && field("heightFromFeet").flag()) root.y_basis = BasedUpon::kFeet;
  return settings;
}

Node keys_of(const Node& curve) {
  return either_spelling(curve, "curve");
}

std::vector<CurveKey> read_keys(const Node& curve, const TimeSpan& span, std::string_view component) {
  constexpr std::int64_t kWeightedIn = 1;
  constexpr std::int64_t kWeightedOut = 2;
  std::vector<CurveKey> keys;
  for (const Node key : keys_of(curve)) {
    const auto field = [&](std::string_view name) {
      return component.empty() ? key[name] : key[name][component];
    };
    const auto weight = [&](std::string_view name) {
      return static_cast<float>(std::clamp(field(name).finite(1.0 / 3.0), 0.0, 1.0));
    };
    CurveKey& read = keys.emplace_back();
    read.phase = static_cast<float>(span.phase_at(key["time"].finite()));
    read.value = static_cast<float>(field("value").finite());
    read.in_slope = slope_over_phase(field("inSlope").number(), span);
    read.out_slope = slope_over_phase(field("outSlope").number(), span);
    const std::int64_t weighted = key["weightedMode"].integer();
    if ((weighted & kWeightedIn) != 0) read.in_weight = weight("inWeight");
    if ((weighted & kWeightedOut) != 0) read.out_weight = weight("outWeight");
  }
  std::ranges::stable_sort(keys, {}, &CurveKey::phase);
  return keys;
}

std::vector<ClipEvent> read_events(const Node& events, const TimeSpan& span, Project& project) {
  std::vector<ClipEvent> read;
  for (const Node event : events) {
    const std::string name = event["functionName"].name();
    if (name.empty()) {
      project.report().ignore(event.place(), "", "an event names no function; name one, or delete the event");
      continue;
    }
    read.push_back({.name = name,
                    .phase = std::clamp(span.phase_at(event["time"].finite()), 0.0, 1.0),
                    .float_value = static_cast<float>(event["floatParameter"].finite()),
                    .int_value = static_cast<std::int32_t>(event["intParameter"].integer()),
                    .string_value = event["data"].name(),
                    .object_name = object_name(event["objectReferenceParameter"].reference(), project)});
  }
  std::ranges::stable_sort(read, {}, &ClipEvent::phase);
  return read;
}

std::string stem_of(const std::string& path) {
  return printable(std::filesystem::path(path).stem().string());
}

}  // namespace footfall::unity
