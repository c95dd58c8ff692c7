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

/// What `Layer` does not keep of its states, and later steps need.
struct StateSources {
  TransitionReader::Positions positions;
  std::vector<bool> foot_ik;  ///< For each state.
};

/// Fills the machines, states and transitions of a layer that has its name. With no `top` it is empty.
StateSources read_state_machine(const Readers& readers, const Asset& top, Layer& layer);

}  // namespace footfall::unity
