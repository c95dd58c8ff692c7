#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/import/unity/clips/rig.h"

namespace footfall::unity {

/// An .anim's transform curves on the rig's skeleton, from 0 to its length. Paths that lead nowhere are
/// reported.
[[nodiscard]] Footage anim_footage(const ClipSource& source, const Rig& rig, Report& report);

/// The path that the curves `<stem>T` and `<stem>Q` give, in our space, at a time in seconds.
[[nodiscard]] std::function<Anchor(double)> curve_path(
    const std::map<std::string, std::vector<CurveKey>, std::less<>>& curves, std::string_view stem,
    double seconds);

/// Keys a second at which straight lines follow the clip's curves. It is a multiple of the clip's own rate.
[[nodiscard]] double key_rate(const AnimClip& clip, std::size_t joints);

}  // namespace footfall::unity
