#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/import/unity/clips/anim_clip.h"
#include "tools/import/unity/clips/avatar_mask.h"
#include "tools/import/unity/clips/models.h"

namespace footfall::unity {

/// A clip as Unity's files give it, before there is a skeleton to put it on.
struct ClipSource {
  std::string name;
  std::string file;
  Place place;  ///< Of its settings.
  ClipSettings settings;
  std::vector<ClipEvent> events;
  std::vector<NamedCurve> curves;

  std::shared_ptr<const AnimClip> anim;  ///< Either its own curves,
  const Model* model = nullptr;          ///< or a stretch of one of this model's takes.
  Footage stretch;                       ///< On the model's skeleton.
  AvatarMask mask;

  Reference additive_reference;            ///< Null for its own curves or take.
  std::optional<double> additive_seconds;  ///< On that one's time line. Unset is the clip's start.

  bool keeps_name = false;  ///< Others give way to it where names collide.
  bool mirrored_too = false;
  bool foot_ik = false;
  bool plays_alone = false;

  [[nodiscard]] bool is_humanoid() const { return anim ? anim->has_muscles() : model->meta.is_humanoid(); }
  [[nodiscard]] double seconds() const { return anim ? anim->seconds : stretch.seconds(); }
  [[nodiscard]] std::string subject() const { return "clip '" + name + "'"; }

  /// The nodes that it moves, but for the animated object itself.
  [[nodiscard]] std::vector<std::string> paths() const;
};

[[nodiscard]] ClipSource anim_source(AnimAsset asset, const Node& fields, const std::string& file);

/// The clips of a model. Throws an Error if its settings import none.
[[nodiscard]] std::vector<ModelClip> clips_of(const Model& model);

/// Throws Error.
[[nodiscard]] ClipSource model_source(const Model& model, const ModelClip& clip, Project& project);

/// Each clip's name, or its file's stem where names collide; all distinct.
[[nodiscard]] std::vector<std::string> distinct_names(const std::vector<ClipSource>& sources);

}  // namespace footfall::unity
