#include "tools/import/unity/clips/shot.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/math/elementary.h"
#include "tools/import/humanoid/muscle_clip.h"
#include "tools/import/humanoid/turns.h"
#include "tools/import/source/decompose.h"
#include "tools/import/unity/clips/anim_footage.h"
#include "tools/import/unity/clips/paths.h"

namespace footfall::unity {
namespace {

/// Even keys miss the frames of a range that starts or ends between two. Twice as many cut the corners by
/// half.
double key_rate(const Footage& stretch) {
  const double origin = stretch.file->takes[stretch.take].start;
  const auto on_frame = [&](double time) {
    const double frame = (time - origin) * stretch.frame_rate;
    return std::abs(frame - std::round(frame)) < 0.01;
  };
  return stretch.frame_rate * (on_frame(stretch.start) && on_frame(stretch.end) ? 1.0 : 2.0);
}

/// A node's path through a take, turned from its rest.
std::function<Anchor(double)> node_path(const Footage& stretch, Index joint) {
  const Skeleton& skeleton = stretch.file->skeleton;
  const glm::dquat rest(decompose(model_matrix(skeleton, rest_pose(skeleton), joint)).rotation);
  return [stretch, joint, rest](double time) {
    const Skeleton& own = stretch.file->skeleton;
    const glm::dmat4 matrix = model_matrix(own, stretch.sample(own, time), joint);
    return Anchor{position_of(matrix), glm::dquat(decompose(matrix).rotation) * glm::conjugate(rest)};
  };
}

class Stager {
 public:
  Stager(const ClipSource& source, bool twin, const Rig& rig, Models& models)
      : source_(source),
        rig_(rig),
        models_(models),
        report_(models.project().report()),
        twin_(twin),
        options_{.mirror = source.settings.mirror != twin, .plant_feet = source.foot_ik} {}

  Shot stage() && {
    if (source_.anim) {
      stage_anim(*source_.anim);
    } else {
      stage_take(*source_.model);
    }
    shot_.settings.loop_pose = source_.settings.loop_pose;
    return std::move(shot_);
  }

 private:
  void stage_anim(const AnimClip& anim) {
    shot_.settings.rate = key_rate(anim, rig_.skeleton.size());
    shot_.footage = anim_footage(source_, rig_, report_);
    const bool has_body = !anim.human.empty();
    if (anim.has_muscles() || (has_body && anim.transforms.empty() && rig_.avatar)) {
      MuscleClip muscles{anim.seconds, anim.sample_rate, anim.human};
      muscles.under = shot_.footage;
      shot_.footage = decode_muscles(std::move(muscles), rig_.avatar, options_);
      follow_body();
      if (!anim.motion.empty()) {
        follow_path(curve_path(anim.motion, "Motion", anim.seconds), rig_.avatar->human_scale(),
                    rig_.body.hips);
      }
      return;
    }

    const bool keys_object = anim.transforms.contains("");
    const Index traveller = keys_object               ? rig_.object
                            : rig_.root_node != kNone ? rig_.root_node
                            : has_body                ? first_moved()
                                                      : kNone;
    if (!anim.motion.empty()) {
      follow_path(curve_path(anim.motion, "Motion", anim.seconds), 1.0, traveller);
    } else if (rig_.root_node != kNone && !anim.transforms.empty()) {
      project_node(rig_.root_node);
    } else if (has_body) {
      project_node(traveller);
      shot_.footage.anchor = [path = curve_path(anim.human, "Root", anim.seconds)](
                                 double time, const LocalPose&) { return path(time); };
    } else if (keys_object) {
      follow_node(rig_.object);
    } else {
      follow_hips_if_alone();
    }
  }

  void stage_take(const Model& model) {
    shot_.settings.rate = key_rate(source_.stretch);
    models_.report_warnings(model);
    if (const std::shared_ptr<const Avatar> from = source_avatar(model)) {
      shot_.footage = retarget(source_.stretch, from, rig_.avatar, options_);
      follow_body();
      if (const Index node = motion_node(model.file->skeleton); node != kNone) {
        follow_path(node_path(source_.stretch, node), rig_.avatar->human_scale() / from->human_scale(),
                    rig_.body.hips);
      }
      return;
    }

    bind_take(model);
    const Index own_root = joint_named(rig_.skeleton, models_.avatar_meta_of(model).root_node());
    if (const Index node = motion_node(rig_.skeleton); node != kNone) {
      follow_node(node);
    } else if (own_root != kNone || rig_.root_node != kNone) {
      project_node(own_root != kNone ? own_root : rig_.root_node);
    } else if (model.meta.is_humanoid()) {
      project_node(rig_.body.hips);
    } else {
      follow_hips_if_alone();
    }
  }

  /// Null for a clip that binds by name. One with no import settings is retargeted if it can be, and so is a
  /// generic one that a character file puts on another humanoid.
  std::shared_ptr<const Avatar> source_avatar(const Model& model) {
    const bool is_borrowed = source_.keeps_name && &model != rig_.model;
    if (!rig_.avatar || (model.meta.exists() && !model.meta.is_humanoid() && !is_borrowed)) return nullptr;
    try {
      return models_.avatar_of(model);
    } catch (const Error& error) {
      report_.warn({model.path}, "",
                   fmt::format("its clips are bound by name, and not retargeted: {}", error.what()));
      return nullptr;
    }
  }

  void bind_take(const Model& model) {
    try {
      shot_.footage = bound_to(source_.stretch, rig_.skeleton);
    } catch (const Error& error) {
      const bool is_generic = rig_.avatar && model.meta.exists() && !model.meta.is_humanoid();
      report_.missing(source_.place, source_.subject(),
                      fmt::format("it moves nothing: {}{}", error.what(),
                                  is_generic ? "; to retarget it, set its Animation Type to Humanoid" : ""));
      shot_.footage = {.start = source_.stretch.start, .end = source_.stretch.end};
    }
    if (!shot_.footage.binding) return;
    for (const std::string& warning :
         shot_.footage.binding->warnings(model.file->takes[source_.stretch.take])) {
      report_.warn({model.path}, "", warning);
    }
  }

  Index motion_node(const Skeleton& skeleton) {
    const std::string path = source_.model->meta.motion_node();
    if (path.empty()) return kNone;
    if (path == "<Root Transform>") {
      const bool has_one_top = std::ranges::count(skeleton, kNone, &Joint::parent) == 1;
      return has_one_top ? 0 : kNone;
    }
    const Index joint = bind_paths(skeleton, {path}).joints.front();
    if (joint == kNone) {
      report_.missing(
          {source_.file}, "",
          fmt::format("its Root Motion Node, '{}', is not there; choose it again in the Animation tab",
                      path));
    }
    return joint;
  }

  /// The joint whose travel a generic clip's RootT repeats.
  [[nodiscard]] Index first_moved() const {
    const LocalPose first = shot_.footage.sample(rig_.skeleton, 0.0);
    const LocalPose later = shot_.footage.sample(rig_.skeleton, shot_.footage.end / 2.0);
    const auto moved = std::ranges::mismatch(first, later).in1;
    return moved == first.end() ? kNone : static_cast<Index>(moved - first.begin());
  }

  void follow_body() {
    BodyOffsets offsets = source_.settings.offsets;
    if (twin_) offsets.orientation = -offsets.orientation;
    shot_.humanoid = true;
    shot_.settings.root = body_root(source_.settings.root, offsets, *rig_.avatar);
  }

  void project_node(Index joint) {
    RootSettings& root = shot_.settings.root;
    root = source_.settings.root;
    root.joint = joint;
    if (root.y_basis == BasedUpon::kFeet) root.y_basis = BasedUpon::kBody;
    root.yaw_offset = -to_radians(source_.settings.offsets.orientation);
    root.y_offset = source_.settings.offsets.level;
  }

  void follow_node(Index joint) {
    shot_.settings.root = unprojected_root(joint);
    shot_.root_as_it_stands = true;
    // A motion node may be the hips. The root then rises and falls with them, but from the ground.
    if (joint != rig_.object) shot_.settings.root.y_basis = BasedUpon::kOriginal;
  }

  /// `traveller` is the joint that goes along the path in the poses, or kNone.
  void follow_path(std::function<Anchor(double)> path, double scale, Index traveller) {
    follow_node(traveller);
    const bool mirror = shot_.humanoid && options_.mirror;
    shot_.footage.anchor = [path = std::move(path), scale, mirror](double time, const LocalPose&) {
      const Anchor at = path(time);
      return mirror ? Anchor{scale * reflected(at.position), reflected(at.rotation)}
                    : Anchor{scale * at.position, at.rotation};
    };
  }

  void follow_hips_if_alone() {
    if (source_.plays_alone) shot_.settings.root = {.joint = rig_.body.hips};
  }

  const ClipSource& source_;
  const Rig& rig_;
  Models& models_;
  Report& report_;
  bool twin_;
  RetargetOptions options_;
  Shot shot_;
};

}  // namespace

Shot stage(const ClipSource& source, bool twin, const Rig& rig, Models& models) {
  return Stager(source, twin, rig, models).stage();
}

Footage bound_to(Footage footage, const Skeleton& skeleton) {
  if (footage.file->skeleton != skeleton)
    footage.binding = std::make_shared<const Binding>(footage.file->skeleton, skeleton);
  return footage;
}

}  // namespace footfall::unity
