#pragma once

#include <cstdint>
#include <string_view>

#include "shared/asset/index.h"
#include "shared/math/transform.h"

// What a game passes to an animator to steer it.

namespace footfall {

/// The CRC-32 of a name, as Unity's `Animator.StringToHash` gives it.
using NameHash = std::int32_t;

[[nodiscard]] NameHash name_hash(std::string_view name);

/// In place of a layer: whichever has what is asked for, the first if several do.
inline constexpr Index kAnyLayer = kNone;

struct StateId {
  Index layer = kNone;
  Index state = kNone;

  /// False for the result of a look-up that found nothing.
  explicit operator bool() const { return state != kNone; }
  bool operator==(const StateId&) const = default;
};

enum class TimeUnit : std::uint8_t {
  kNormalised,  ///< 1 is the duration of a state.
  kSeconds,
};

struct CrossFade {
  double duration = 0.0;  ///< If normalised, by the state that is left.
  double offset = 0.0;    ///< Where the destination starts.
  double progress = 0.0;  ///< The share of the fade that is skipped, in [0, 1].
  TimeUnit unit = TimeUnit::kNormalised;
};

/// Steers the root so that a part of the body reaches a place at a moment of the first layer's state.
struct MatchTarget {
  glm::dvec3 position{0.0};                    ///< Metres, world space.
  glm::quat rotation{1.0f, 0.0f, 0.0f, 0.0f};  ///< Of the part, in world space. Only its yaw is matched.
  Index joint = kNone;                         ///< The part; kNone is the root.
  glm::vec3 position_weight{1.0f};             ///< Along the character's own axes, each in [0, 1].
  float rotation_weight = 0.0f;
  double start = 0.0;                    ///< Normalised time at which steering begins,
  double end = 1.0;                      ///< and at which the part arrives.
  bool complete_if_interrupted = false;  ///< A transition finishes the match at once, rather than cancel it.
};

enum class GoalSpace : std::uint8_t { kWorld, kModel, kJoint };

/// Where the game wants the tip of an IK chain.
struct Goal {
  GoalSpace space = GoalSpace::kWorld;
  Index joint = kNone;                         ///< For `GoalSpace::kJoint`.
  glm::dvec3 position{0.0};                    ///< Metres.
  glm::quat rotation{1.0f, 0.0f, 0.0f, 0.0f};  ///< Of the tip joint.
  glm::dvec3 hint{0.0};                        ///< Metres; the elbow or knee points toward it.
  float position_weight = 1.0f;                ///< All three in [0, 1].
  float rotation_weight = 0.0f;
  float hint_weight = 0.0f;
};

}  // namespace footfall
