#pragma once

#include "client/load/swarm_settings.h"
#include "server/access/access_settings.h"

namespace footfall {

struct BotsArguments {
  SwarmSettings swarm;
  double seconds = 10.0;
  bool json = false;
  SecretSource keys;  ///< With these, each stream signs itself a token.
};

/// Prints the report, and then throws Error if any bot could not join or was dropped.
void run_bots(const BotsArguments& arguments);

}  // namespace footfall
