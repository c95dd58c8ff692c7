#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shared/asset/index.h"
#include "shared/math/transform.h"

namespace footfall {

/// One joint's local channels, with root motion already taken out. Each list is empty (the clip does not
/// animate that channel), has one key (constant), or has the clip's `key_count`.
struct JointTrack {
  Index joint = 0;
  std::vector<glm::vec3> translations;  ///< Metres.
  std::vector<glm::quat> rotations;     ///< Unit length; each in the hemisphere of the one before.
  std::vector<glm::vec3> scales;

  bool operator==(const JointTrack&) const = default;
};

/// A key of a float curve. Curves keep their authored keys: resampling would blur a step.
struct CurveKey {
  float phase = 0.0f;  ///< 0 is the clip's start and 1 its end; keys may lie outside.
  float value = 0.0f;
  float in_slope = 0.0f;          ///< Per unit of phase. Either slope infinite holds the earlier value.
  float out_slope = 0.0f;         ///< Per unit of phase.
  float in_weight = 1.0f / 3.0f;  ///< Handle length as a share of the segment; a third is Hermite.
  float out_weight = 1.0f / 3.0f;

  bool operator==(const CurveKey&) const = default;
};

struct CurveTrack {
  Index curve = 0;             ///< Into `Character::curves`.
  std::vector<CurveKey> keys;  ///< One or more, by rising phase.

  bool operator==(const CurveTrack&) const = default;
};

struct ClipEvent {
  std::string name;
  double phase = 0.0;  ///< In [0, 1].
  float float_value = 0.0f;
  std::int32_t int_value = 0;
  std::string string_value;
  std::string object_name;

  bool operator==(const ClipEvent&) const = default;
};

/// An animation on the character's skeleton. Keys are evenly spaced, from phase 0 to phase 1 inclusive.
struct Clip {
  std::string name;
  double seconds = 1.0;  ///< 0 for a single pose, which a state plays for 1 s.
  bool loop = false;
  double cycle_offset = 0.0;    ///< Added to the phase of a looping clip.
  std::uint32_t key_count = 2;  ///< Two or more.

  std::vector<JointTrack> tracks;  ///< By rising joint.
  std::vector<CurveTrack> curves;  ///< By rising curve.
  std::vector<ClipEvent> events;   ///< By rising phase.

  /// The root at each key, relative to the root at the first. Empty when the clip has no root motion.
  std::vector<RootDelta> root;
  bool height_baked = true;  ///< Height stays in the pose, so gravity applies in full.

  Index mirrored = kNone;        ///< The clip that plays in this one's place when mirrored; kNone for itself.
  Index reference_clip = kNone;  ///< An additive layer plays the difference from this clip; kNone for itself,
  double reference_phase = 0.0;  ///< at this phase.

  bool operator==(const Clip&) const = default;
};

}  // namespace footfall
