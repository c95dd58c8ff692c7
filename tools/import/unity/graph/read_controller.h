#pragma once

#include <vector>

#include "shared/asset/controller.h"
#include "tools/import/unity/graph/motions.h"

namespace footfall::unity {

/// A controller as its file has it, before there are clips or a skeleton.
struct Graph {
  Controller controller;  ///< Each motion's `clip` is an index into `slots`, and no layer has its mask.
  std::vector<ClipSlot> slots;
  std::vector<Node> masks;     ///< For each layer, the fields of its AvatarMask. Absent if it has none.
  std::vector<Index> foot_ik;  ///< The motions of the states that have Foot IK on.
};

/// Reads what can be reached from an AnimatorController, and mends what `validate` would refuse and Unity
/// plays. Throws Error.
[[nodiscard]] Graph read_controller(Project& project, const Asset& controller);

}  // namespace footfall::unity
