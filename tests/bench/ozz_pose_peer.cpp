// The pose workload as a game built on ozz-animation would run it: a sampling context for each clip that a
// character plays, and working buffers that all characters share, so that they stay in the cache.

#include <algorithm>
#include <array>
#include <string>

#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/simd_quaternion.h>
#include <ozz/base/maths/soa_transform.h>

#include "shared/asset/error.h"
#include "tests/bench/pose_peer.h"
#include "tools/bench/gauges.h"

namespace footfall {
namespace {

namespace runtime = ozz::animation;
namespace offline = ozz::animation::offline;
namespace math = ozz::math;

using LocalPose = ozz::vector<math::SoaTransform>;

constexpr std::size_t kSoaJoints = 4;
constexpr std::size_t kMostEntries = 4;

void require(bool succeeded, const char* what) {
  if (!succeeded) throw Error(std::string("ozz-animation could not ") + what);
}

math::Float3 to_ozz(const glm::vec3& value) {
  return {value.x, value.y, value.z};
}

math::Quaternion to_ozz(const glm::quat& value) {
  return {value.x, value.y, value.z, value.w};
}

offline::RawSkeleton::Joint::Children children_of(const Skeleton& skeleton, Index parent) {
  offline::RawSkeleton::Joint::Children children;
  for (Index index = 0; index < static_cast<Index>(skeleton.size()); ++index) {
    const Joint& joint = skeleton[index];
    if (joint.parent != parent) continue;
    children.push_back(
        {children_of(skeleton, index),
         {joint.name.begin(), joint.name.end()},
         {to_ozz(joint.rest.translation), to_ozz(joint.rest.rotation), to_ozz(joint.rest.scale)}});
  }
  return children;
}

/// A channel that the clip lacks gets one key, at rest.
template <typename Keys, typename Value>
void copy_keys(const std::vector<Value>& from, const Value& rest, float seconds, Keys& to) {
  to.push_back({0.0f, to_ozz(from.empty() ? rest : from[0])});
  for (std::size_t key = 1; key < from.size(); ++key) {
    to.push_back(
        {seconds * (static_cast<float>(key) / static_cast<float>(from.size() - 1)), to_ozz(from[key])});
  }
}

/// A character, baked by ozz's own builders.
struct Assets {
  ozz::unique_ptr<runtime::Skeleton> skeleton;
  std::vector<std::size_t> place_of;  ///< From our joints to its own, which it sorts depth first.
  std::vector<ozz::unique_ptr<runtime::Animation>> clips;
  ozz::vector<math::SimdFloat4> upper_body;

  Assets(const Character& character, bool optimise_keys) {
    offline::RawSkeleton raw;
    raw.roots = children_of(character.skeleton, kNone);
    skeleton = offline::SkeletonBuilder()(raw);
    require(skeleton != nullptr, "build the skeleton");
    const auto names = skeleton->joint_names();
    for (const Joint& joint : character.skeleton) {
      place_of.push_back(
          static_cast<std::size_t>(std::find(names.begin(), names.end(), joint.name) - names.begin()));
    }
    for (const Clip& clip : character.clips) add_clip(character.skeleton, clip, optimise_keys);

    std::vector<float> weights(skeleton->joint_rest_poses().size() * kSoaJoints);
    const Mask mask = character.controller.layers.back().mask.value_or(Mask{});
    for (const Index joint : mask.joints) weights[place_of[joint]] = 1.0f;
    for (std::size_t first = 0; first < weights.size(); first += kSoaJoints) {
      upper_body.push_back(math::simd_float4::LoadPtrU(&weights[first]));
    }
  }

  void add_clip(const Skeleton& joints, const Clip& clip, bool optimise_keys) {
    std::vector<JointTrack> tracks(joints.size());
    for (const JointTrack& track : clip.tracks) tracks[track.joint] = track;
    offline::RawAnimation raw;
    raw.duration = static_cast<float>(clip.seconds);
    raw.tracks.resize(joints.size());
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
      const Transform& rest = joints[joint].rest;
      offline::RawAnimation::JointTrack& to = raw.tracks[place_of[joint]];
      copy_keys(tracks[joint].translations, rest.translation, raw.duration, to.translations);
      copy_keys(tracks[joint].rotations, rest.rotation, raw.duration, to.rotations);
      copy_keys(tracks[joint].scales, rest.scale, raw.duration, to.scales);
    }
    offline::RawAnimation optimised;
    require(offline::AnimationOptimizer()(raw, *skeleton, &optimised), "optimise a clip");
    const offline::AnimationBuilder builder{.iframe_interval = 10.0f};  // Its importer's default.
    clips.push_back(builder(optimise_keys ? optimised : raw));
    require(clips.back() != nullptr, "build a clip");
  }
};

/// Laid out as our JointPose is.
struct RigidJoint {
  math::SimdQuaternion rotation;
  math::SimdFloat4 position_and_scale;
};

/// In place of LocalToModelJob, which only makes matrices. Scale is taken to be uniform.
void compose_rigid(const runtime::Skeleton& skeleton, const LocalPose& local, RigidJoint* joints) {
  const auto parents = skeleton.joint_parents();
  for (std::size_t first = 0; first < parents.size(); first += kSoaJoints) {
    const math::SoaTransform& four = local[first / kSoaJoints];
    const math::SimdFloat4 offset_rows[]{four.translation.x, four.translation.y, four.translation.z,
                                         four.scale.x};
    math::SimdFloat4 offsets[kSoaJoints];
    math::SimdFloat4 rotations[kSoaJoints];
    math::Transpose4x4(offset_rows, offsets);
    math::Transpose4x4(&four.rotation.x, rotations);
    for (std::size_t joint = first; joint < std::min(first + kSoaJoints, parents.size()); ++joint) {
      RigidJoint own{{rotations[joint - first]}, offsets[joint - first]};
      if (parents[joint] != runtime::Skeleton::kNoParent) {
        const RigidJoint& parent = joints[parents[joint]];
        const math::SimdFloat4 scaled = own.position_and_scale * math::SplatW(parent.position_and_scale);
        const math::SimdFloat4 position =
            parent.position_and_scale + math::TransformVector(parent.rotation, scaled);
        own = {parent.rotation * own.rotation, math::SetW(position, math::SplatW(scaled))};
      }
      joints[joint] = own;
    }
  }
}

class OzzPeer final : public PosePeer {
 public:
  OzzPeer(const PoseWorkload& workload, Settings settings)
      : recipes_(workload.recipes()),
        assets_(workload.character(), settings.optimise_keys),
        joint_count_(workload.character().skeleton.size()),
        base_(assets_.skeleton->joint_rest_poses().size()),
        layered_(base_) {
    sampled_.fill(base_);
    const std::size_t heap_before = heap_bytes().value_or(0);
    contexts_ = std::vector<runtime::SamplingJob::Context>(recipes_.size() * recipes_[0].entries.size());
    for (runtime::SamplingJob::Context& context : contexts_) context.Resize(assets_.skeleton->num_joints());
    if (settings.matrices) {
      matrices_.resize(recipes_.size() * joint_count_);
    } else {
      joints_.resize(recipes_.size() * joint_count_);
    }
    bytes_per_character_ = (heap_bytes().value_or(0) - heap_before) / recipes_.size();
    pose();
  }

  void pose() override {
    for (std::size_t character = 0; character < recipes_.size(); ++character) {
      const Recipe& recipe = recipes_[character];
      const LocalPose& local = mix(recipe, &contexts_[character * recipe.entries.size()]);
      if (matrices_.empty()) {
        compose_rigid(*assets_.skeleton, local, &joints_[character * joint_count_]);
      } else {
        const runtime::LocalToModelJob job{.skeleton = assets_.skeleton.get(),
                                           .input = ozz::make_span(local),
                                           .output = {&matrices_[character * joint_count_], joint_count_}};
        require(job.Run(), "make matrices");
      }
    }
  }

  [[nodiscard]] glm::vec3 position(std::size_t character, Index joint) const override {
    const std::size_t place = character * joint_count_ + assets_.place_of[joint];
    const math::SimdFloat4 found =
        matrices_.empty() ? joints_[place].position_and_scale : matrices_[place].cols[3];
    return {math::GetX(found), math::GetY(found), math::GetZ(found)};
  }

  [[nodiscard]] std::size_t bytes_per_character() const override { return bytes_per_character_; }

 private:
  using Layer = runtime::BlendingJob::Layer;

  /// The workload's recipes have a base layer, and at most one more entry, for the upper body.
  const LocalPose& mix(const Recipe& recipe, runtime::SamplingJob::Context* contexts) {
    std::array<Layer, kMostEntries> layers;
    std::size_t count = 0;
    for (const RecipeEntry& entry : recipe.entries) {
      const runtime::SamplingJob job{.ratio = entry.phase,
                                     .animation = assets_.clips[entry.clip].get(),
                                     .context = &contexts[count],
                                     .output = ozz::make_span(sampled_[count])};
      require(job.Run(), "sample a clip");
      layers[count++] = {.weight = entry.weight, .transform = job.output};
    }
    if (recipe.entries.back().layer == 0) return blend({layers.data(), count}, base_);

    // It divides by the sum of the weights, so odds against a base of 1 save a second set of joint weights.
    const float share = recipe.layer_weights.back();
    const std::array both{Layer{1.0f, ozz::make_span(blend({layers.data(), count - 1}, base_))},
                          Layer{share / std::max(1.0f - share, 1e-6f), layers[count - 1].transform,
                                ozz::make_span(assets_.upper_body)}};
    return blend({both.data(), both.size()}, layered_);
  }

  const LocalPose& blend(ozz::span<const Layer> layers, LocalPose& output) const {
    const runtime::BlendingJob job{.layers = layers,
                                   .rest_pose = assets_.skeleton->joint_rest_poses(),
                                   .output = ozz::make_span(output)};
    require(job.Run(), "blend");
    return output;
  }

  std::span<const Recipe> recipes_;
  Assets assets_;
  std::size_t joint_count_;
  LocalPose base_;
  LocalPose layered_;
  std::array<LocalPose, kMostEntries> sampled_;

  std::vector<runtime::SamplingJob::Context> contexts_;  ///< By character, then entry.
  ozz::vector<math::Float4x4> matrices_;  ///< By character, then joint. One of the two is empty.
  ozz::vector<RigidJoint> joints_;
  std::size_t bytes_per_character_ = 0;
};

}  // namespace

std::unique_ptr<PosePeer> make_pose_peer(const PoseWorkload& workload, PosePeer::Settings settings) {
  return std::make_unique<OzzPeer>(workload, settings);
}

}  // namespace footfall
