#pragma once

#include <span>
#include <vector>

#include "shared/asset/character.h"
#include "tools/import/bake/geometry.h"
#include "tools/import/source/source_file.h"

namespace footfall {

/// Whether two keys differ only by the rounding of a file's floats.
[[nodiscard]] bool same_key(const glm::vec3& a, const glm::vec3& b);
[[nodiscard]] bool same_key(const glm::quat& a, const glm::quat& b);

/// Tracks for the channels that are `animated` or that leave their rest value. A constant one has one key.
[[nodiscard]] std::vector<JointTrack> make_tracks(const Skeleton& skeleton, std::span<const LocalPose> poses,
                                                  std::span<const AnimatedChannels> animated);

/// Straight lines through the samples, without the keys that add nothing.
[[nodiscard]] std::vector<CurveKey> make_curve(std::span<const float> phases, std::span<const float> values);

/// Drops the channels that no clip moves from rest. Exporters key them all, and each costs time in a pose.
void drop_idle_channels(Character& character);

/// Makes each curve drive the float parameter of its name.
void drive_parameters(Character& character);

/// Those that animate something. Exporters often leave an empty one beside the real one.
[[nodiscard]] std::vector<std::size_t> moving_takes(const SourceFile& file);

}  // namespace footfall
