#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shared/asset/skeleton.h"

namespace footfall {

/// A node as a file lists it, in any order.
struct SourceNode {
  std::string name;
  std::optional<std::size_t> parent;  ///< In the same list.
  bool expendable = false;            ///< Left out unless a joint hangs below it.
};

struct Hierarchy {
  Skeleton skeleton;               ///< Depth first, with unique names. The rest pose is left to the caller.
  std::vector<std::size_t> nodes;  ///< For each joint, the node that it came from.
  std::vector<Index> joints;       ///< For each node, its joint or kNone.
};

/// Throws Malformed for a cycle, for no joints and for too many.
[[nodiscard]] Hierarchy build_hierarchy(std::span<const SourceNode> nodes);

}  // namespace footfall
