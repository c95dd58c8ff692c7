#include "tools/import/inspect/inspection.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/sampling.h"
#include "shared/asset/suggest.h"
#include "shared/math/elementary.h"
#include "tools/import/bake/root_motion.h"
#include "tools/import/inspect/crawling.h"
#include "tools/import/source/decompose.h"

namespace footfall {
namespace {

// Root motion in one loop between the first two of each is too slight to be meant, yet adds up to be seen.
constexpr double kLeastDriftMetres = 0.002;
constexpr double kMostDriftMetres = 0.05;
constexpr double kLeastDriftDegrees = 0.2;
constexpr double kMostDriftDegrees = 5.0;

// What may stay in the pose unnoticed: across a loop's seam, at the end of a single play, and at the start.
constexpr double kSnapMetres = 0.05;
constexpr double kSnapDegrees = 10.0;
constexpr double kStrayMetres = 0.5;

double horizontal(const glm::dvec3& vector) {
  return glm::length(glm::dvec2(vector.x, vector.z));
}

void warn_of_drift(const Clip& clip, std::vector<std::string>& notes) {
  if (!clip.loop || clip.root.empty()) return;
  const RootDelta& cycle = clip.root.back();
  const double degrees = std::abs(to_degrees(cycle.yaw));
  if (degrees > kLeastDriftDegrees && degrees < kMostDriftDegrees) {
    notes.push_back(
        fmt::format("drifts by {:.1f} degrees in each loop; to go straight, bake rotation", degrees));
  }
  const auto slight = [](double metres) { return metres > kLeastDriftMetres && metres < kMostDriftMetres; };
  if (slight(std::abs(cycle.translation.y))) {
    notes.push_back(fmt::format("drifts by {:.3f} m in height in each loop; bake y", cycle.translation.y));
  }
  if (slight(horizontal(cycle.translation)) && degrees < kMostDriftDegrees) {
    notes.push_back(
        fmt::format("drifts by {:.3f} m in each loop; to stay put, bake xz", horizontal(cycle.translation)));
  }
}

/// Returns whether the hips explain a mismatch of the clip's ends.
bool warn_of_hips(const Skeleton& skeleton, Index hips, const Clip& clip, std::vector<std::string>& notes) {
  const Transform first = decompose(model_matrix(skeleton, pose_at_key(skeleton, clip, 0), hips));
  const Transform last =
      decompose(model_matrix(skeleton, pose_at_key(skeleton, clip, clip.key_count - 1), hips));
  const double giant = std::max(1.0f, first.translation.y);  // Distances are for hips up to 1 m high.
  if (horizontal(first.translation) > kStrayMetres * giant) {
    notes.push_back(
        fmt::format("starts with its hips {:.2f} m from the root; give it 'based_upon: {{xz: body}}'",
                    horizontal(first.translation)));
  }
  const std::size_t before = notes.size();
  const glm::dvec3 shift = last.translation - first.translation;
  const std::string_view when = clip.loop ? "in each loop" : "when it ends";
  if (horizontal(shift) > (clip.loop ? kSnapMetres : kStrayMetres) * giant) {
    const bool baked = std::ranges::all_of(
        clip.root, [](const RootDelta& key) { return horizontal(key.translation) == 0.0; });
    notes.push_back(fmt::format("will snap back by {:.2f} m {}; {}", horizontal(shift), when,
                                baked ? "do not bake xz" : "give it 'based_upon: {xz: body}'"));
  }
  if (!clip.loop) return false;
  if (std::abs(shift.y) > kSnapMetres * giant) {
    notes.push_back(fmt::format("will snap back by {:.2f} m in height {}; do not bake y, or set 'loop_pose'",
                                std::abs(shift.y), when));
  }
  const double degrees = std::abs(to_degrees(yaw_of(last.rotation * glm::conjugate(first.rotation))));
  if (degrees > kSnapDegrees) {
    notes.push_back(fmt::format(
        "will snap back by {:.0f} degrees {}; do not bake rotation, or set 'loop_pose'", degrees, when));
  }
  return notes.size() > before;
}

/// Trees keep their children in phase, so one that does not loop freezes while the others carry on.
void warn_of_freezing(const Character& character, std::vector<std::string>& warnings) {
  const std::vector<Motion>& motions = character.controller.motions;
  std::vector<bool> freezes(character.clips.size());
  for (const Motion& tree : motions) {
    if (tree.kind == MotionKind::kDirect) continue;
    std::vector<Index> clips;
    for (const BlendChild& child : tree.children) {
      if (child.motion != kNone && motions[child.motion].kind == MotionKind::kClip)
        clips.push_back(motions[child.motion].clip);
    }
    const auto loops = [&](Index clip) { return character.clips[clip].loop; };
    if (std::ranges::none_of(clips, loops)) continue;
    for (const Index clip : clips) freezes[clip] = freezes[clip] || !loops(clip);
  }
  for (std::size_t clip = 0; clip < freezes.size(); ++clip) {
    if (!freezes[clip]) continue;
    warnings.push_back(
        fmt::format("clip '{}' will freeze in a blend with clips that loop; give it 'loop: true'",
                    character.clips[clip].name));
  }
}

std::vector<glm::dvec3> positions_of(const Skeleton& skeleton, const LocalPose& pose, const Root& root) {
  std::vector<glm::dvec3> positions;
  for (const glm::dmat4& matrix : model_matrices(skeleton, pose))
    positions.push_back(to_world(root, position_of(matrix)));
  return positions;
}

std::vector<glm::dvec3> baked_positions(const Character& character, const std::string& name, double seconds) {
  const Index index = index_by_name(character.clips, name);
  if (index == kNone) throw Error(unknown_name("clip", name, names_of(character.clips)));
  const Clip& clip = character.clips[index];
  const double phase = clip.seconds > 0.0 ? std::clamp(seconds / clip.seconds, 0.0, 1.0) : 0.0;
  LocalPose pose = rest_pose(character.skeleton);
  for (Index joint = 0; joint < static_cast<Index>(pose.size()); ++joint)
    pose[joint] = sample_joint(clip, joint, phase, pose[joint]);
  return positions_of(character.skeleton, pose, moved({}, root_travel(clip, 0.0, phase)));
}

}  // namespace

Inspection inspect(const LoadedCharacter& loaded) {
  const Character& character = loaded.character;
  Inspection inspection{.character = character,
                        .origin = loaded.origin,
                        .hips = find_body(character.skeleton).hips,
                        .warnings = loaded.warnings};
  for (const Clip& clip : character.clips) {
    const Seam seam = measure_seam(character.skeleton, clip);
    inspection.clips.push_back({measure_travel(clip), seam});
    if (inspection.clips.size() <= loaded.origin.clip_count) continue;
    std::vector<std::string> notes;
    if (inspection.hips != kNone && starts_with_stray_pose(character.skeleton, clip)) {
      notes.emplace_back("jumps after its first frame, which may be a T-pose; leave that out with 'frames'");
    }
    warn_of_drift(clip, notes);
    const bool explained =
        inspection.hips != kNone && warn_of_hips(character.skeleton, inspection.hips, clip, notes);
    if (clip.loop && !seam.matches && !explained && (seam.metres > 0.0 || seam.radians > 0.0)) {
      notes.push_back(
          fmt::format("will snap back in each loop, as its ends differ by up to {:.2f} m and {:.0f} "
                      "degrees; set 'loop_pose', or choose other 'frames'",
                      seam.metres, to_degrees(seam.radians)));
    }
    for (const std::string& note : notes)
      inspection.warnings.push_back(fmt::format("clip '{}' {}", clip.name, note));
  }
  if (loaded.origin.clip_count == 0) {
    warn_of_freezing(character, inspection.warnings);
    warn_of_crawling(character, inspection.warnings);
  }
  return inspection;
}

std::vector<glm::dvec3> source_positions(const LoadedCharacter& loaded,
                                         const std::optional<std::string>& clip, double seconds) {
  const Character& character = loaded.character;
  if (!std::isfinite(seconds)) throw Error("the time of a pose must be a finite number of seconds");
  if (!clip && character.clips.empty())
    return positions_of(character.skeleton, rest_pose(character.skeleton), {});
  const std::string& name = clip ? *clip : character.clips.front().name;
  if (!loaded.source_pose) return baked_positions(character, name, seconds);
  return positions_of(character.skeleton, loaded.source_pose(name, seconds), {});
}

void add_pose(Inspection& inspection, const LoadedCharacter& loaded, const std::optional<std::string>& clip,
              double seconds) {
  inspection.pose = source_positions(loaded, clip, seconds);
  if (loaded.source_pose || loaded.character.clips.empty()) return;
  inspection.warnings.emplace_back(
      "a bundle has no source files, so --pose counts from the clip's own start and stops at its end; for "
      "the source's time line, inspect the character file");
}

std::string_view to_string(ParameterType type) {
  constexpr std::string_view kNames[] = {"float", "int", "bool", "trigger"};
  return kNames[static_cast<std::size_t>(type)];
}

}  // namespace footfall
