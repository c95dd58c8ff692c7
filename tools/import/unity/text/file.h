#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tools/import/unity/text/node.h"

namespace footfall::unity {

/// Unity's class ids. A file may hold others.
enum class ClassId : int {
  kObject = 0,
  kAnimationClip = 74,
  kAvatar = 90,
  kAnimatorController = 91,
  kMonoBehaviour = 114,
  kBlendTree = 206,
  kAnimatorOverrideController = 221,
  kAvatarMask = 319,
  kAnimatorStateTransition = 1101,
  kAnimatorState = 1102,
  kAnimatorStateMachine = 1107,
  kAnimatorTransition = 1109,
};

/// One document of an asset.
struct Object {
  ClassId class_id = ClassId::kObject;
  std::int64_t file_id = 0;
  Node fields;  ///< Its key is the class's name.
};

/// One of Unity's text files, parsed: an asset or a `.meta`. Its nodes stay valid when it is moved.
class File {
 public:
  /// Throws an Error, with the mend, for a binary asset, a Git LFS pointer, a merge conflict or damage.
  [[nodiscard]] static File read(const std::string& path);

  /// The same from memory. `path` names it in messages.
  File(std::string path, std::string text);

  [[nodiscard]] const std::string& path() const { return tree_->file; }

  /// The top map of a `.meta`.
  [[nodiscard]] Node root() const;

  /// An asset's objects in file order, orphans included.
  [[nodiscard]] const std::vector<Object>& objects() const { return objects_; }

  /// Null if there is none.
  [[nodiscard]] const Object* find(std::int64_t file_id) const;

  /// The object of this class that has a main asset's usual file id, else the first. Null if there is none.
  [[nodiscard]] const Object* main_object(ClassId class_id) const;

 private:
  std::unique_ptr<Tree> tree_;
  std::vector<Object> objects_;
  std::map<std::int64_t, std::size_t> by_file_id_;
};

}  // namespace footfall::unity
