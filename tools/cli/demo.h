#pragma once

#include <cstddef>
#include <limits>

#include "tools/cli/serve.h"

namespace footfall {

struct DemoArguments {
  ServeArguments serve{.level = "demo", .push_apart = true};
  std::size_t bots = 40;
  double seconds = std::numeric_limits<double>::infinity();
  bool no_controls = false;  ///< The first character runs no rules, so all its parameters can be set by hand.
};

/// A server, with bots playing on it over real connections, and rules that make shots hit.
void run_demo(const DemoArguments& arguments);

}  // namespace footfall
