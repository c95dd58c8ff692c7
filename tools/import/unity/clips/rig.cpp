#include "tools/import/unity/clips/rig.h"

#include <algorithm>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/suggest.h"
#include "tools/import/formats/unit_scale.h"
#include "tools/import/unity/clips/choose_model.h"
#include "tools/import/unity/clips/human_description.h"
#include "tools/import/unity/clips/paths.h"

namespace footfall::unity {
namespace {

constexpr double kSmallestHuman = 0.1;  // Metres from the ground to the centre of mass.
constexpr double kLargestHuman = 10.0;

/// With no model of its own, a character is the nodes that its clips name.
void add_named_nodes(std::span<const ClipSource> clips, Skeleton& skeleton) {
  const Skeleton given = skeleton;
  for (const ClipSource& clip : clips) {
    if (!clip.anim) continue;
    const std::vector<std::string> paths = clip.paths();
    const BoundPaths bound = bind_paths(given, paths);
    try {
      for (std::size_t i = 0; i < paths.size(); ++i) {
        if (bound.joints[i] == kNone) add_path(skeleton, paths[i]);
      }
    } catch (const Error& error) {
      fail_at({clip.file}, error.what());
    }
  }
}

/// The top joint that a clip's paths leave out, because Unity took it for the animated object.
Index merged_top(const ClipSource& clip, const Skeleton& skeleton) {
  for (const std::string& path : clip.paths()) {
    Index top = joint_at(skeleton, path);
    if (top == kNone || joint_below(skeleton, kNone, path) != kNone) continue;
    while (skeleton[top].parent != kNone) top = skeleton[top].parent;
    return top;
  }
  return kNone;
}

/// A root has only a place and a heading, so the object needs a joint for its tilt and its scale.
void place_object(std::span<const ClipSource> clips, Rig& rig) {
  bool keyed = false;
  for (const ClipSource& clip : clips) {
    if (!clip.anim || !clip.anim->transforms.contains("")) continue;
    keyed = true;
    if (rig.object == kNone) rig.object = merged_top(clip, rig.skeleton);
  }
  if (!keyed || rig.object != kNone) return;
  for (Joint& joint : rig.skeleton) joint.parent = joint.parent == kNone ? 0 : joint.parent + 1;
  rig.skeleton.insert(rig.skeleton.begin(), {.name = unused_name(rig.skeleton, "Object")});
  rig.folded_scales.insert(rig.folded_scales.begin(), 1.0f);
  rig.object = 0;
  rig.object_added = true;
}

HumanDescription describe(const Avatar& avatar) {
  const Skeleton& skeleton = avatar.skeleton();
  HumanDescription description;
  for (const HumanBone bone : kHumanBones) {
    if (const Index joint = avatar.body().bones[bone]; joint != kNone)
      description.joints[bone] = skeleton[joint].name;
  }
  for (std::size_t i = 0; i < skeleton.size(); ++i) description.t_pose[skeleton[i].name] = avatar.t_pose()[i];
  return description;
}

void override_bones(const std::map<std::string, std::string>& bones, const Skeleton& skeleton,
                    HumanDescription& description) {
  if (!bones.empty() && description.joints[HumanBone::kHips].empty()) {
    const Anatomy guessed = find_body(skeleton);
    for (const HumanBone bone : kHumanBones) {
      if (guessed.bones[bone] != kNone) description.joints[bone] = skeleton[guessed.bones[bone]].name;
    }
  }
  for (const auto& [name, joint] : bones) {
    const std::optional<HumanBone> bone = human_bone_named(name);
    if (!bone) {
      std::vector<std::string> known;
      std::ranges::transform(kHumanBones, std::back_inserter(known),
                             [](HumanBone each) { return name_of(each); });
      throw Error(unknown_name("human bone", name, known));
    }
    description.joints[*bone] = joint;
  }
}

void build_avatar(const ClipOptions& options, Models& models, Rig& rig) {
  Project& project = models.project();
  const Place place{rig.model != nullptr ? rig.model->path : project.file()};
  HumanDescription description =
      rig.model != nullptr ? read_human_description(models.avatar_meta_of(*rig.model).human_description(),
                                                    *rig.model, project.report())
                           : describe(*default_avatar());
  // A clip's file rests in whatever pose it was exported in.
  for (Joint& joint : rig.skeleton) {
    const auto posed = description.t_pose.find(joint.name);
    if (rig.stands_in && posed != description.t_pose.end()) joint.rest = posed->second;
  }
  try {
    override_bones(options.bones, rig.skeleton, description);
    rig.avatar = std::make_shared<const Avatar>(rig.skeleton, description);
  } catch (const Error& error) {
    fail_at(place, fmt::format("humanoid clips cannot play on it: {}", error.what()));
  }
  if (const double scale = rig.avatar->human_scale(); scale < kSmallestHuman || scale > kLargestHuman) {
    project.report().warn(
        place, "",
        fmt::format("its hips are about {:.3g} m off the ground; a scale that it has in a scene "
                    "is not known here, so set the Scale Factor in its Model tab",
                    scale));
  }
}

Index find_root_node(std::span<const ClipSource> clips, Models& models, const Rig& rig) {
  std::vector<const Model*> holders{rig.model};
  for (const ClipSource& clip : clips) holders.push_back(clip.model);
  for (const Model* model : holders) {
    if (model == nullptr || model->meta.is_humanoid()) continue;
    const Index joint = joint_named(rig.skeleton, models.avatar_meta_of(*model).root_node());
    if (joint != kNone) return joint;
  }
  return kNone;
}

}  // namespace

void Rig::fold(Index joint, Transform& local) const {
  const Index parent = skeleton[joint].parent;
  fold_unit_scale(folded_scales[joint], parent == kNone || (object_added && parent == object), local);
}

Rig build_rig(std::span<const ClipSource> clips, const ClipOptions& options, Models& models) {
  const ModelChoice choice =
      options.model ? ModelChoice{&models.open(*options.model)} : choose_model(clips, models);
  const bool humanoid = std::ranges::any_of(clips, &ClipSource::is_humanoid);
  Rig rig{.model = choice.model, .stands_in = choice.stands_in};
  if (rig.model != nullptr) {
    models.report_warnings(*rig.model);
    rig.skeleton = rig.model->file->skeleton;
    rig.folded_scales = rig.model->file->folded_scales;
  } else if (humanoid) {
    rig.skeleton = default_avatar()->skeleton();
  }
  if (rig.stands_in) add_named_nodes(clips, rig.skeleton);
  if (options.add_joints) options.add_joints(rig.skeleton);
  for (std::size_t joint = rig.folded_scales.size(); joint < rig.skeleton.size(); ++joint) {
    const Index parent = rig.skeleton[joint].parent;
    rig.folded_scales.push_back(parent == kNone ? 1.0f : rig.folded_scales[parent]);
  }
  place_object(clips, rig);

  // Generic clips on a humanoid model keep it generic, so that masks go by their paths.
  const bool only_model_says = clips.empty() && rig.model != nullptr && rig.model->meta.is_humanoid();
  if (humanoid || only_model_says || (!options.bones.empty() && rig.model != nullptr))
    build_avatar(options, models, rig);
  rig.body = rig.avatar ? rig.avatar->body() : find_body(rig.skeleton);
  rig.root_node = find_root_node(clips, models, rig);
  return rig;
}

}  // namespace footfall::unity
