#include "server/hits/reach.h"

#include <algorithm>

#include "server/hits/played_clips.h"
#include "shared/asset/sampling.h"

namespace footfall {
namespace {

constexpr double kMargin = 1.03;  // Quantised weights may add up to a little over 1.

/// The values that a vector can take.
struct Range {
  glm::dvec3 low{0.0};
  glm::dvec3 high{0.0};

  [[nodiscard]] static Range of(const glm::dvec3& value) { return {value, value}; }

  void include(const glm::dvec3& value) {
    low = glm::min(low, value);
    high = glm::max(high, value);
  }

  void add(const Range& other) {
    low += other.low;
    high += other.high;
  }

  [[nodiscard]] glm::dvec3 furthest() const { return glm::max(-low, high); }

  [[nodiscard]] Range times(const glm::dmat3& axes) const {
    Range result;
    for (int i = 0; i < 3; ++i) {
      result.add(
          {glm::min(axes[i] * low[i], axes[i] * high[i]), glm::max(axes[i] * low[i], axes[i] * high[i])});
    }
    return result;
  }
};

/// What a joint's local transform can do.
struct Freedom {
  Range translation;
  Range scale;
  bool turns = false;
};

/// An override layer mixes its keys with what is below, and an additive one adds its differences to that.
void apply_layer(const Character& character, std::size_t index, std::vector<Freedom>& joints) {
  const Layer& layer = character.controller.layers[index];
  const bool adds = layer.blend == LayerBlend::kAdditive;
  std::vector<Freedom> added(joints.size());
  for (const Index played : clips_played_by(character, motions_of_layer(character.controller, index))) {
    const Clip& clip = character.clips[played];
    const Clip& reference = clip.reference_clip == kNone ? clip : character.clips[clip.reference_clip];
    for (const JointTrack& track : clip.tracks) {
      if (layer.mask && !std::ranges::binary_search(layer.mask->joints, track.joint)) continue;
      const Transform base = adds ? sample_joint(reference, track.joint, clip.reference_phase,
                                                 character.skeleton[track.joint].rest)
                                  : Transform{.scale = glm::vec3(0.0f)};
      Freedom& freedom = (adds ? added : joints)[track.joint];
      for (const glm::vec3& key : track.translations) freedom.translation.include(key - base.translation);
      for (const glm::vec3& key : track.scales) freedom.scale.include(key - base.scale);
      if (!track.rotations.empty()) joints[track.joint].turns = true;
    }
  }
  for (std::size_t i = 0; i < joints.size(); ++i) {
    joints[i].translation.add(added[i].translation);
    joints[i].scale.add(added[i].scale);
  }
}

std::vector<Freedom> freedoms_of(const Character& character) {
  std::vector<Freedom> joints;
  joints.reserve(character.skeleton.size());
  for (const Joint& joint : character.skeleton)
    joints.push_back({Range::of(joint.rest.translation), Range::of(joint.rest.scale)});
  for (std::size_t i = 0; i < character.controller.layers.size(); ++i) apply_layer(character, i, joints);
  // IK keeps the lengths of bones, and moves nothing above its limb.
  for (const IkChain& chain : character.ik_chains) joints[chain.upper].turns = true;
  for (const Leg& leg : character.foot_ik.legs) joints[leg.hip].turns = true;
  return joints;
}

/// Where a joint can be in model space: within `tether` of a point in `pivot`.
struct Whereabouts {
  Range pivot;
  double tether = 0.0;
  double scale = 1.0;    ///< The most that it stretches any length.
  bool is_fixed = true;  ///< Its axes never change,
  glm::dmat3 axes{1.0};  ///< and are these.
};

Whereabouts below(Whereabouts place, const Freedom& freedom, const Transform& rest) {
  if (place.is_fixed) {
    place.pivot.add(freedom.translation.times(place.axes));
  } else {
    place.tether += place.scale * glm::length(freedom.translation.furthest());
  }
  const glm::dvec3 scale = freedom.scale.furthest();
  place.scale *= std::max({scale.x, scale.y, scale.z});
  place.is_fixed = place.is_fixed && !freedom.turns && freedom.scale.low == freedom.scale.high;
  place.axes *= glm::dmat3(to_matrix(rest));
  return place;
}

}  // namespace

Reach reach_of(const Character& character, std::span<const Hitbox> hitboxes) {
  const std::vector<Freedom> freedoms = freedoms_of(character);
  std::vector<Whereabouts> places;
  places.reserve(freedoms.size());
  for (std::size_t i = 0; i < freedoms.size(); ++i) {
    const Joint& joint = character.skeleton[i];
    places.push_back(
        below(joint.parent == kNone ? Whereabouts{} : places[joint.parent], freedoms[i], joint.rest));
  }

  Reach reach;
  for (const Hitbox& hitbox : hitboxes) {
    const Whereabouts& place = places[hitbox.joint];
    const double offset = std::max(glm::length(hitbox.from), glm::length(hitbox.to));
    const double tether = place.tether + place.scale * offset + hitbox.radius;
    const glm::dvec3 furthest = place.pivot.furthest();
    reach.radius = std::max(reach.radius, glm::length(glm::dvec2(furthest.x, furthest.z)) + tether);
    reach.low = std::min(reach.low, place.pivot.low.y - tether);
    reach.high = std::max(reach.high, place.pivot.high.y + tether);
  }
  if (!character.foot_ik.legs.empty()) reach.low -= character.foot_ik.reach;
  return {reach.radius * kMargin, reach.low * kMargin, reach.high * kMargin};
}

}  // namespace footfall
