#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/asset/skeleton.h"

// Unity names a node by its path below the animated object: "Armature/Hips/Spine".

namespace footfall::unity {

[[nodiscard]] std::string_view leaf_of(std::string_view path);

[[nodiscard]] std::string path_of(const Skeleton& skeleton, Index joint);

/// The joint that `path` leads to from `base`, where kNone is above the top joints. kNone if there is none.
[[nodiscard]] Index joint_below(const Skeleton& skeleton, Index base, std::string_view path);

/// The same from above the top joints or else from one of them, as Unity may take a model's top node for the
/// animated object. kNone for the empty path.
[[nodiscard]] Index joint_at(const Skeleton& skeleton, std::string_view path);

/// The joint that has the path's last name, with or without a namespace. kNone if there is none.
[[nodiscard]] Index joint_named(const Skeleton& skeleton, std::string_view path);

struct BoundPaths {
  std::vector<Index> joints;  ///< One for each path; kNone if it leads nowhere.
  bool by_name = false;       ///< The hierarchy is another, so only the last names were matched.
};

/// By path, as Unity does, unless that finds under half of what their names do.
[[nodiscard]] BoundPaths bind_paths(const Skeleton& skeleton, const std::vector<std::string>& paths);

/// Appends the nodes of `path` that the skeleton lacks, at the identity. Throws Error past the limit.
void add_path(Skeleton& skeleton, std::string_view path);

/// `name`, with a count after it if a joint has it already.
[[nodiscard]] std::string unused_name(const Skeleton& skeleton, std::string_view name);

}  // namespace footfall::unity
