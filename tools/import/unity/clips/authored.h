#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/import/humanoid/retarget.h"
#include "tools/import/unity/text/project.h"

// What an .anim and a model's .meta both say of a clip, each in its own spelling.

namespace footfall::unity {

struct ClipSettings {
  bool loop = false;
  bool loop_pose = false;
  bool mirror = false;
  double cycle_offset = 0.0;
  RootSettings root;  ///< The bake and based-upon switches alone.
  BodyOffsets offsets;
};

/// An absent node gives the settings of a take that nobody has set up.
[[nodiscard]] ClipSettings read_clip_settings(const Node& fields);

/// Where a clip lies among its file's times. The default suits times that are normalised already.
struct TimeSpan {
  double start = 0.0;
  double length = 1.0;

  /// A clip of no length counts as 1 s, which is how long it plays.
  [[nodiscard]] double unit() const { return length > 0.0 ? length : 1.0; }
  [[nodiscard]] double phase_at(double time) const { return (time - start) / unit(); }
};

struct NamedCurve {
  std::string name;
  std::vector<CurveKey> keys;  ///< One or more.
};

[[nodiscard]] Node keys_of(const Node& curve);

/// A float curve, or one `component` ("x") of a vector curve, over the clip's phase. Throws Error.
[[nodiscard]] std::vector<CurveKey> read_keys(const Node& curve, const TimeSpan& span,
                                              std::string_view component = {});

/// By rising phase. An object is named after the file that holds it. Throws Error.
[[nodiscard]] std::vector<ClipEvent> read_events(const Node& events, const TimeSpan& span, Project& project);

/// A file's name, less its folder and extension.
[[nodiscard]] std::string stem_of(const std::string& path);

}  // namespace footfall::unity
