#pragma once

#include "client/bots/swarm_settings.h"

namespace footfall {

struct BotsArguments {
  SwarmSettings swarm;
  double seconds = 10.0;
  bool json = false;
};

/// Prints the report, and then throws Error if any bot could not join or was dropped.
void run_bots(const BotsArguments& arguments);

}  // namespace footfall
