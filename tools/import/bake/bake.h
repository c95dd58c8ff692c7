#pragma once

#include <functional>
#include <optional>
#include <string>

#include "shared/asset/character.h"
#include "tools/import/bake/footage.h"
#include "tools/import/bake/root_motion.h"

namespace footfall {

struct BakeSettings {
  RootSettings root;
  bool loop_pose = false;           ///< Spreads the mismatch between the ends over the clip.
  std::optional<double> rate;       ///< Keys a second. Unset keeps joints within 1 mm at frames and keys.
  std::optional<double> tolerance;  ///< Metres; lowers the rate while joints stay within it.
  std::function<void(const std::string&)> warn;  ///< Told if no rate catches the keyed joints. May be empty.
};

/// A clip's length, joint tracks and root motion. Throws Error.
[[nodiscard]] Clip bake_clip(const Footage& footage, const BakeSettings& settings, const Skeleton& skeleton,
                             const Anatomy& body);

/// Gives the clip the take's named floats, and the character any of them that it lacks.
void bake_curves(const Footage& footage, Clip& clip, std::vector<Curve>& curves);

/// The index of the curve with this name, added if it is new. Throws Error past the limit.
Index add_curve(std::vector<Curve>& curves, const std::string& name);

/// Adds or replaces one of a clip's curves.
void set_curve(Clip& clip, CurveTrack track);

}  // namespace footfall
