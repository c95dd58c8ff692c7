// The arena for real players, until Enter is pressed:
// `arena_serve examples/arena/fighter.yaml 127.0.0.1:7470`.

#include <iostream>

#include "rules.h"
#include "server/ops/server.h"
#include "shared/asset/error.h"

using namespace footfall;

int main(int argc, char** argv) try {
  if (argc != 3) throw Error("usage: arena_serve FIGHTER_FILE HOST:PORT");
  std::cout << std::unitbuf;
  const Server server({.grpc = parse_address(argv[2]), .rooms = {arena(argv[1], std::cout)}});
  std::cout << "listening grpc=" << to_string(server.grpc_address()) << '\n';
  std::cin.get();
} catch (const Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
