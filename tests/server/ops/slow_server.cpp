// A server whose ticks take as long as a test likes. Each line of its input is their new length, in
// milliseconds. It stops at the end of its input.

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "server/ops/server.h"
#include "tests/support/served.h"

int main() try {
  using namespace footfall;
  std::atomic<int> milliseconds = 0;
  RoomSettings room = room_of("mannequin");
  room.tick_rate = 10;
  room.hooks.before_tick = [&](Room&) {
    for (int slept = 0; slept < milliseconds; slept += 10)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
  };
  ServerSettings settings{.rooms = {room}, .hang_seconds = 1.0};
  if (const char* port = std::getenv("AGONES_SDK_HTTP_PORT"))
    settings.agones_port = static_cast<std::uint16_t>(std::stoi(port));

  const Server server(settings);
  std::cout << "listening grpc=" << to_string(server.grpc_address())
            << " http=" << to_string(server.http_address()) << '\n'
            << std::flush;
  for (int length = 0; std::cin >> length;) milliseconds = length;
  milliseconds = 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
