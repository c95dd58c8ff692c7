#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/import/formats/open_source.h"
#include "tools/import/unity/text/node.h"

namespace footfall::unity {

/// A clip that a model gives.
struct ModelClip {
  std::string name;
  std::string take;
  Node fields;  ///< Its entry in `clipAnimations`. Absent for a whole take.
};

/// The import settings in a model's `.meta`. A model that has none answers as a generic one does.
class ModelMeta {
 public:
  ModelMeta() = default;
  explicit ModelMeta(const Node& importer) : importer_(importer) {}

  [[nodiscard]] bool exists() const { return importer_.exists(); }
  [[nodiscard]] bool has_rig() const;
  [[nodiscard]] bool is_humanoid() const;
  [[nodiscard]] bool imports_animation() const;
  [[nodiscard]] bool bakes_axes() const;
  [[nodiscard]] SourceOptions source_options() const;

  [[nodiscard]] Node human_description() const { return importer_["humanDescription"]; }

  /// The guid of the model whose avatar this one copies. Empty if it has its own.
  [[nodiscard]] std::string avatar_source() const;

  /// Names or paths; empty for none. The first is a generic rig's root, which the clip's settings project.
  /// The second is followed as it stands.
  [[nodiscard]] std::string root_node() const;
  [[nodiscard]] std::string motion_node() const;

  /// Whether its clips were set up, and are not just its takes.
  [[nodiscard]] bool lists_clips() const;

  /// `stem` is the model's name, and `takes` its takes, if they are known.
  [[nodiscard]] std::vector<ModelClip> clips(const std::string& stem,
                                             const std::vector<std::string>& takes) const;

  /// Which of `clips` has this id.
  [[nodiscard]] std::optional<std::size_t> clip_with_id(const std::vector<ModelClip>& clips,
                                                        std::int64_t file_id) const;

  /// The name that the tables keep for a clip's id, which may be out of date. Empty if they have none.
  [[nodiscard]] std::string recorded_name(std::int64_t file_id) const;

 private:
  Node importer_;
};

/// The id that Unity 2019 and later give a clip, where `earlier` clips have had the same name.
[[nodiscard]] std::int64_t hashed_clip_id(const std::string& name, int earlier = 0);

}  // namespace footfall::unity
