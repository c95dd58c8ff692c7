#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/asset/character.h"
#include "tools/import/unity/text/report.h"

namespace footfall {

class Avatar;

/// A clip named `clip`, which plays wherever the controller has one of that name. If it has none, this is
/// added.
struct UnityClipReplacement {
  std::string clip;  ///< One that is missing has the name that its note gives.
  std::string file;  ///< An `.anim` or a model. Empty keeps the clip, or a blank for one that is missing.
  std::optional<std::string> take;  ///< The clip's name in that file; unset is its first.
  Place place;                      ///< Where this was asked for, for messages.
};

/// An override controller that becomes a `ClipOverride`.
struct UnityOverride {
  std::string name;
  std::string file;
  Place place;  ///< Where this was asked for, for messages.
};

struct UnityOptions {
  std::optional<std::string> model;  ///< A model file, or the mannequin's name. Unset infers it.
  std::string project;  ///< Where the `.meta` files are, when no `Assets` folder encloses the file.
  bool strict = false;  ///< Whatever is missing is an error.
  std::optional<std::string> clip;           ///< The one that a lone model loops, in place of its first.
  std::map<std::string, std::string> bones;  ///< A humanoid bone's name, and the model's joint for it.
  std::vector<UnityClipReplacement> replacements;
  std::vector<UnityOverride> override_controllers;
  bool root_motion_off = false;  ///< A clip that is not humanoid then keeps all its movement in the pose.
  std::function<void(Skeleton&)> add_joints;  ///< Called on the model's skeleton, before clips bind to it.
  std::function<void(std::string_view)> progress;  ///< Told what is being read. May be empty.
};

struct UnityImport {
  Character character;  ///< Before `drop_idle_channels`, `choose_precision` and `validate`.
  std::string model;    ///< The file that the skeleton is from; empty if the clips' own nodes make it.
  std::shared_ptr<const Avatar> avatar;  ///< Null unless it is humanoid.
  std::vector<unity::Note> notes;

  /// The local transforms of a clip or a take, with root motion still in them. Throws Error.
  std::function<std::vector<Transform>(const std::string& clip, double seconds)> source_pose;
};

/// Whether the name ends in `.controller`, `.overrideController` or `.anim`, in any case.
[[nodiscard]] bool is_unity_file(const std::string& path);

/// Whether a model has a `.meta` whose clips are more than its takes: they are cut or mirrored, have events
/// or curves, or one has the name `wanted`, which no take has. Throws Error if the `.meta` cannot be read.
[[nodiscard]] bool has_unity_clips(const std::string& model, const std::optional<std::string>& wanted = {});

/// Imports either kind of file. An `.anim` or a model gets a state for each clip, and loops one. Throws
/// Error.
[[nodiscard]] UnityImport import_unity(const std::string& path, const UnityOptions& options = {});

}  // namespace footfall
