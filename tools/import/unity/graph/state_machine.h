#pragma once

#include <vector>

#include "shared/asset/controller.h"
#include "tools/import/unity/graph/behaviours.h"
#include "tools/import/unity/graph/motions.h"
#include "tools/import/unity/graph/transitions.h"

namespace footfall::unity {

/// What all the layers of a controller are read with.
struct Readers {
  Project& project;
  const Parameters& parameters;
  MotionReader& motions;
  Behaviours& behaviours;
};

/// The objects that a layer was read from, which those synced with it refer to.
struct StateSources {
  TransitionReader::Positions positions;
  std::vector<Asset> states;
};

/// Fills the machines, states and transitions of a layer that has its name. With no `top` it is empty.
/// Unity upgrades a version 4 controller as it loads, and leaves the file alone, so that layout is read too.
StateSources read_state_machine(const Readers& readers, const Asset& top, Layer& layer);

}  // namespace footfall::unity
