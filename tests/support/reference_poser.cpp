#include "tests/support/reference_poser.h"

#include <algorithm>
#include <vector>

namespace footfall {
namespace {

// Translations and scales.

glm::vec3 accumulate(const glm::vec3& sum, const glm::vec3& value, float weight) {
  return sum + value * weight;
}
glm::vec3 normalised(const glm::vec3& value) {
  return value;
}
glm::vec3 difference(const glm::vec3& value, const glm::vec3& reference) {
  return value - reference;
}
glm::vec3 add(const glm::vec3& below, const glm::vec3& change, float weight) {
  return below + change * weight;
}
bool same(const glm::vec3& a, const glm::vec3& b) {
  return glm::distance(a, b) <= 1e-5f * glm::length(b);
}

// Rotations.

glm::quat accumulate(const glm::quat& sum, const glm::quat& value, float weight) {
  return sum + value * (glm::dot(sum, value) < 0.0f ? -weight : weight);
}
glm::quat normalised(const glm::quat& value) {
  return glm::normalize(value);
}
glm::quat difference(const glm::quat& value, const glm::quat& reference) {
  return glm::conjugate(reference) * value;
}
glm::quat add(const glm::quat& below, const glm::quat& change, float weight) {
  return below * glm::normalize(glm::quat(change.w, glm::vec3(change.x, change.y, change.z) * weight));
}
bool same(const glm::quat& a, const glm::quat& b) {
  return std::min(glm::length(a + b), glm::length(a + -b)) <= 0.5e-5f;
}

/// A phase as a key and the way to the next.
struct Moment {
  Moment(const Clip& clip, double phase) {
    const double keys = phase * (clip.key_count - 1);
    key = std::min<std::size_t>(static_cast<std::size_t>(keys), clip.key_count - 2);
    fraction = static_cast<float>(keys - static_cast<double>(key));
  }

  template <typename Value>
  [[nodiscard]] Value sample(std::span<const Value> keys) const {
    if (keys.size() == 1) return keys[0];
    return normalised(keys[key] * (1.0f - fraction) + keys[key + 1] * fraction);
  }

  std::size_t key;
  float fraction;
};

/// Mixes one kind of channel for all joints. `Keys` and `Local` name it in a track and in a transform.
template <typename Value, std::vector<Value> JointTrack::*Keys, Value Transform::*Local>
class Mixer {
 public:
  /// `identity` is the difference that changes nothing.
  Mixer(const Character& character, const Value& identity)
      : character_(character), identity_(identity), channels_(character.skeleton.size()) {
    for (Index joint = 0; joint < static_cast<Index>(character.skeleton.size()); ++joint) {
      if (some_clip_moves(joint)) joints_.push_back(joint);
    }
    for (const Clip& clip : character.clips) {
      const Clip& reference = clip.reference_clip == kNone ? clip : character.clips[clip.reference_clip];
      std::vector<Track>& tracks = tracks_.emplace_back();
      for (const Index joint : joints_) {
        if (keys_of(clip, joint).empty()) continue;
        const std::span<const Value> keys = keys_of(reference, joint);
        tracks.push_back({joint, keys_of(clip, joint),
                          keys.empty() ? rest(joint) : Moment(reference, clip.reference_phase).sample(keys)});
      }
    }
  }

  void apply(const Layer& layer, float weight, std::span<const RecipeEntry> entries,
             std::span<Transform> locals) {
    const bool additive = layer.blend == LayerBlend::kAdditive;
    for (const Index joint : joints_) {
      channels_[joint].held = channels_[joint].below = additive ? identity_ : locals[joint].*Local;
    }

    const auto first_held = std::find_if(entries.begin(), entries.end(), [](const RecipeEntry& entry) {
      return entry.role == EntryRole::kHeld;
    });
    for (auto first = first_held; first != entries.end();) {
      const auto end = std::find_if(first, entries.end(), [&](const RecipeEntry& entry) {
        return entry.generation != first->generation;
      });
      mix_into_held({first, end}, additive);
      first = end;
    }
    mix_into_held({entries.begin(), first_held}, additive);

    for (const Index joint : joints_) {
      if (layer.mask && !std::binary_search(layer.mask->joints.begin(), layer.mask->joints.end(), joint))
        continue;
      Value& value = locals[joint].*Local;
      const Value& own = channels_[joint].held;
      if (additive) {
        value = add(value, own, weight);
      } else {
        value = weight == 1.0f ? own : normalised(accumulate(value * (1.0f - weight), own, weight));
      }
    }
  }

 private:
  struct Track {
    Index joint;
    std::span<const Value> keys;
    Value reference;
  };

  struct Channel {
    Value below;
    Value held;
    Value sum;
    float covered;  ///< The weight of the entries that have the channel,
    float keeping;  ///< and of those among them that keep.

    void add(const Value& value, float weight) { sum = accumulate(sum, value, weight); }
  };

  void mix_into_held(std::span<const RecipeEntry> entries, bool additive) {
    for (const Index joint : joints_) {
      channels_[joint].sum = identity_ * 0.0f;
      channels_[joint].covered = channels_[joint].keeping = 0.0f;
    }
    float all_keeping = 0.0f;
    for (const RecipeEntry& entry : entries) {
      if (entry.keeps) all_keeping += entry.weight;
      if (entry.clip == kNone) continue;
      const Moment moment(character_.clips[entry.clip], entry.phase);
      for (const Track& track : tracks_[entry.clip]) {
        Channel& channel = channels_[track.joint];
        const Value value = moment.sample(track.keys);
        channel.add(additive ? difference(value, track.reference) : value, entry.weight);
        channel.covered += entry.weight;
        if (entry.keeps) channel.keeping += entry.weight;
      }
    }
    for (const Index joint : joints_) {
      Channel& channel = channels_[joint];
      const float shortfall = std::max(1.0f - channel.covered, 0.0f);
      const float kept = std::min(all_keeping - channel.keeping, shortfall);
      if (kept > 0.0f) channel.add(channel.held, kept);
      if (shortfall > kept) channel.add(channel.below, shortfall - kept);
      channel.held = normalised(channel.sum);
    }
  }

  [[nodiscard]] const Value& rest(Index joint) const { return character_.skeleton[joint].rest.*Local; }

  static std::span<const Value> keys_of(const Clip& clip, Index joint) {
    for (const JointTrack& track : clip.tracks) {
      if (track.joint == joint) return track.*Keys;
    }
    return {};
  }

  [[nodiscard]] bool some_clip_moves(Index joint) const {
    for (const Clip& clip : character_.clips) {
      for (const Value& key : keys_of(clip, joint)) {
        if (!same(key, rest(joint))) return true;
      }
    }
    return false;
  }

  const Character& character_;
  Value identity_;
  std::vector<Index> joints_;               ///< Those whose channel some clip moves. The others stay at rest.
  std::vector<std::vector<Track>> tracks_;  ///< By clip.
  std::vector<Channel> channels_;           ///< By joint.
};

bool is_uniform(const glm::vec3& scale) {
  return scale.x > 0.0f && same(glm::vec3(scale.x), scale);
}

void compose_uniform(const Skeleton& skeleton, std::span<const Transform> locals,
                     std::span<JointPose> joints) {
  for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
    const Transform& local = locals[joint];
    if (skeleton[joint].parent == kNone) {
      joints[joint] = {local.rotation, local.translation, local.scale.x};
      continue;
    }
    const JointPose& parent = joints[skeleton[joint].parent];
    joints[joint] = {parent.rotation * local.rotation,
                     parent.position + parent.rotation * (local.translation * parent.scale),
                     parent.scale * local.scale.x};
  }
}

/// Scale that is not uniform shears what hangs from it, which only matrices can follow.
void correct_for_shear(const Skeleton& skeleton, std::span<const Transform> locals,
                       std::span<JointPose> joints) {
  const std::vector<glm::dmat4> matrices = model_matrices(skeleton, locals);
  for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
    const glm::dmat4& matrix = matrices[joint];
    joints[joint].position = matrix[3];
    joints[joint].scale = static_cast<float>(
        std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])}));
  }
}

}  // namespace

struct ReferencePoser::Mixers {
  Mixer<glm::vec3, &JointTrack::translations, &Transform::translation> translations;
  Mixer<glm::quat, &JointTrack::rotations, &Transform::rotation> rotations;
  Mixer<glm::vec3, &JointTrack::scales, &Transform::scale> scales;
  std::vector<Transform> rest;
  std::vector<Transform> locals;
};

ReferencePoser::ReferencePoser(const Character& character)
    : character_(character),
      mixers_(new Mixers{.translations = {character, glm::vec3(0.0f)},
                         .rotations = {character, glm::quat(1.0f, 0.0f, 0.0f, 0.0f)},
                         .scales = {character, glm::vec3(0.0f)},
                         .rest = rest_pose(character.skeleton)}) {}

ReferencePoser::~ReferencePoser() = default;

std::span<const Transform> ReferencePoser::mix(const Recipe& recipe) {
  std::vector<Transform>& locals = mixers_->locals = mixers_->rest;
  for (auto first = recipe.entries.begin(); first != recipe.entries.end();) {
    const auto end = std::find_if(first, recipe.entries.end(),
                                  [&](const RecipeEntry& entry) { return entry.layer != first->layer; });
    const Layer& layer = character_.controller.layers[first->layer];
    const float weight = recipe.layer_weights[first->layer];
    if (weight > 0.0f) {
      mixers_->translations.apply(layer, weight, {first, end}, locals);
      mixers_->rotations.apply(layer, weight, {first, end}, locals);
      mixers_->scales.apply(layer, weight, {first, end}, locals);
    }
    first = end;
  }
  return locals;
}

void ReferencePoser::pose(const Recipe& recipe, std::span<JointPose> joints) {
  const std::span<const Transform> locals = mix(recipe);
  compose_uniform(character_.skeleton, locals, joints);
  const bool shears = std::any_of(locals.begin(), locals.end(), [](const Transform& local) {
    return local.scale != glm::vec3(1.0f) && !is_uniform(local.scale);
  });
  if (shears) correct_for_shear(character_.skeleton, locals, joints);
  for (const IkGoal& goal : recipe.goals) solve_reference_ik(character_, goal, joints);
}

}  // namespace footfall
