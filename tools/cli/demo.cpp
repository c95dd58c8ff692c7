#include "tools/cli/demo.h"

#include <iostream>

#include "tools/cli/bots.h"

namespace footfall {

void run_demo(const DemoArguments& arguments) {
  const std::unique_ptr<Server> server = start_server(arguments.serve);
  const std::string address = to_string(server->grpc_address());
  std::cerr << "Bots are playing. Join them with a client at " << address << ", or open http://"
            << to_string(server->http_address()) << "/ for the room's status. Ctrl-C stops.\n";
  run_bots({.swarm = {.server = address, .players = arguments.bots}, .seconds = arguments.seconds});
}

}  // namespace footfall
