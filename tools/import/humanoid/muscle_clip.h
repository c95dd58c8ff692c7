#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tools/import/humanoid/retarget.h"

namespace footfall {

/// A humanoid clip as Unity stores it. Names and values are Unity's own, in its space.
struct MuscleClip {
  double seconds = 0.0;
  double frame_rate = 60.0;
  std::map<std::string, std::vector<CurveKey>, std::less<>> curves;  ///< Over the clip's phase.
  Footage
      under;  ///< On the avatar's skeleton. Gives the joints that are not the humanoid's, and named curves.
};

/// Whether a curve is a muscle, the body (RootT.x), a goal (LeftFootQ.w) or a stretch (LeftHandTDOF.x).
[[nodiscard]] bool is_human_curve(std::string_view name);

/// Footage from 0 to the clip's length. Its anchor is the body, as that of `retarget` is.
[[nodiscard]] Footage decode_muscles(MuscleClip clip, std::shared_ptr<const Avatar> avatar,
                                     const RetargetOptions& options);

}  // namespace footfall
