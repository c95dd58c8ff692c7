#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "tools/import/unity/clips/authored.h"

namespace footfall::unity {

/// A curve for each of x, y, z and w; all four are empty when it is not keyed.
using QuaternionCurve = std::array<std::vector<CurveKey>, 4>;

struct TransformCurves {
  VectorCurve position;
  VectorCurve scale;
  QuaternionCurve rotation;
  VectorCurve euler;            ///< Degrees. They win over `rotation`.
  std::size_t euler_order = 4;  ///< Unity's numbering; 4 is Z, then X, then Y.
};

/// The curves of an AnimationClip object that move something: over its phase, in Unity's space and units.
struct AnimClip {
  double seconds = 0.0;
  double sample_rate = 60.0;
  std::map<std::string, TransformCurves> transforms;  ///< By path. The animated object's own is empty.
  std::map<std::string, std::vector<CurveKey>, std::less<>> human;   ///< Muscles, goals, RootT and RootQ.
  std::map<std::string, std::vector<CurveKey>, std::less<>> motion;  ///< MotionT and MotionQ.

  /// A generic clip may have RootT and RootQ too, and so they do not count.
  [[nodiscard]] bool has_muscles() const;
};

/// All that an AnimationClip object holds.
struct AnimAsset {
  AnimClip clip;
  ClipSettings settings;
  std::vector<ClipEvent> events;
  std::vector<NamedCurve> curves;
  std::vector<std::string> unused;  ///< The property of each curve that a server has no use for.
  Reference additive_reference;
  double additive_reference_seconds = 0.0;
};

/// Throws Error.
[[nodiscard]] AnimAsset read_anim(const Node& fields, Project& project);

}  // namespace footfall::unity
