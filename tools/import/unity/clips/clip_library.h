#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/asset/character.h"

namespace footfall {
class Avatar;
}  // namespace footfall

namespace footfall::unity {

class Node;
class Project;

struct ClipOptions {
  std::optional<std::string> model;  ///< A model file, or the mannequin's name. Unset infers it.
  std::map<std::string, std::string>
      bones;                     ///< The model's joint for a human bone, over what its .meta says.
  bool root_motion_off = false;  ///< A clip that is not humanoid then keeps all its movement in the pose.

  /// Appends joints to the model's, before clips bind to them. May be empty.
  std::function<void(Skeleton&)> add_joints;
  std::function<void(std::string_view)> progress;  ///< Told what is being read. May be empty.
};

/// A clip, or why there is none.
struct FoundClip {
  Index clip = kNone;   ///< Its place in `Character::clips`, once they are baked.
  std::string missing;  ///< With kNone: the file, the cause and the mend.
};

/// The clips of one character. The model depends on the clips, so they are all found first, and then baked.
/// What is guessed, missing or ignored goes to the project's report.
class ClipLibrary {
 public:
  /// `project` outlives this.
  ClipLibrary(Project& project, ClipOptions options);
  ~ClipLibrary();

  /// The clip with this id in a model, an .anim or any other text asset. Asking twice gives the same one.
  [[nodiscard]] FoundClip find(const std::string& file, std::int64_t file_id);

  /// The clip with this name in such a file, or else its first. Throws Error.
  [[nodiscard]] Index find_named(const std::string& file, const std::optional<std::string>& name);

  /// The same, but always a new entry, and one that keeps exactly this `name`. Throws Error.
  [[nodiscard]] Index add_as(const std::string& file, const std::optional<std::string>& clip,
                             const std::string& name);

  /// A new entry that keeps exactly this name, has no length and moves nothing. Throws Error.
  [[nodiscard]] Index add_empty(const std::string& name);

  /// Every clip of such a file, in its order. Throws Error.
  [[nodiscard]] std::vector<Index> find_all(const std::string& file);

  /// A clip's authored name, without adding it. A model's `.meta` is enough. Empty if it is unknown.
  [[nodiscard]] std::string name_of(const std::string& file, std::int64_t file_id);

  /// Both do nothing for kNone, or to a clip that is not humanoid.
  void want_mirrored(Index clip);
  void want_foot_ik(Index clip);

  /// For a clip that plays with no controller: it loops, and if nothing names its root, that follows the
  /// hips.
  void want_loop(Index clip);

  /// Chooses the model, and fills in the skeleton, clips and curves. Mirrored twins and additive references
  /// follow the clips that were found. A curve drives the float parameter of its name, so the controller's
  /// parameters are read first. Throws Error.
  void bake(Character& character);

  /// After `bake`: the model's file. Empty if the character has none.
  [[nodiscard]] std::string model() const;

  /// After `bake`: null unless the character is a humanoid.
  [[nodiscard]] std::shared_ptr<const Avatar> avatar() const;

  /// After `bake`: the fields of an AvatarMask object, on that skeleton.
  [[nodiscard]] Mask mask(const Node& avatar_mask) const;

  /// After `bake`: the local transforms of a clip or take, as `SourcePose` has them. It outlives this.
  [[nodiscard]] std::function<std::vector<Transform>(const std::string& clip, double seconds)> source_pose()
      const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace footfall::unity
