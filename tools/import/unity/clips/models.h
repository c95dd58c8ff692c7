#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "tools/import/humanoid/avatar.h"
#include "tools/import/unity/clips/model_meta.h"
#include "tools/import/unity/text/project.h"

namespace footfall::unity {

/// A model or animation file, at the scale that its `.meta` gives.
struct Model {
  std::string path;
  ModelMeta meta;
  std::shared_ptr<const SourceFile> file;
};

/// Whether Unity imports a file of this name as a model, in a format that we read or not.
[[nodiscard]] bool is_model_file(const std::string& path);

/// Opens each model once, and builds each one's avatar once.
class Models {
 public:
  Models(Project& project, std::function<void(std::string_view)> progress);

  [[nodiscard]] Project& project() const { return project_; }
  void progress(std::string_view text) const;

  /// The model itself need not be there. Throws Error.
  [[nodiscard]] ModelMeta meta_of(const std::string& path);

  /// `path` may be the mannequin's name. Throws Error.
  [[nodiscard]] const Model& open(const std::string& path);

  /// Null if it cannot be read.
  [[nodiscard]] const Model* try_open(const std::string& path);

  /// Reports what the reader guessed or ignored. A model that was only looked at has nothing to say.
  void report_warnings(const Model& model) const;

  /// The settings that hold a model's avatar: those of the model that it copies, if it keeps no copy itself.
  [[nodiscard]] ModelMeta avatar_meta_of(const Model& model);

  /// On the model's own skeleton. Throws Error if that is no humanoid's.
  [[nodiscard]] std::shared_ptr<const Avatar> avatar_of(const Model& model);

 private:
  [[nodiscard]] Model read(const std::string& path);

  Project& project_;
  std::function<void(std::string_view)> progress_;
  std::map<std::string, Model> open_;            ///< By canonical path.
  std::map<std::string, std::string> failures_;  ///< Likewise.
  std::map<const Model*, std::shared_ptr<const Avatar>> avatars_;
};

}  // namespace footfall::unity
