#include "tools/import/unity/clips/bake_source.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "shared/asset/limits.h"

namespace footfall::unity {
namespace {

bool stays_level(const Clip& clip) {
  constexpr double kRounding = 1e-5;  // Metres.
  return std::ranges::all_of(clip.root,
                             [](const RootDelta& key) { return std::abs(key.translation.y) < kRounding; });
}

}  // namespace

Clip bake_source(const ClipSource& source, const Shot& shot, const Rig& rig, std::vector<Curve>& curves,
                 Report& report) {
  Clip clip = bake_clip(shot.footage, shot.settings, rig.skeleton, rig.body);
  clip.loop = source.settings.loop || source.plays_alone;
  clip.cycle_offset = source.settings.cycle_offset;
  clip.events = source.events;
  if (shot.root_as_it_stands) clip.height_baked = stays_level(clip);
  apply_clip_mask(source.mask, rig, shot.humanoid, clip);

  bake_curves(source.stretch, clip, curves);
  for (const NamedCurve& curve : source.curves) {
    if (curves.size() == kMaxCurves && index_by_name(curves, curve.name) == kNone) {
      report.ignore(source.place, source.subject(),
                    fmt::format("some of its curves are past the {} that a character may have", kMaxCurves));
    } else {
      set_curve(clip, {add_curve(curves, curve.name), curve.keys});
    }
  }
  return clip;
}

}  // namespace footfall::unity
