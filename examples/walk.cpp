// Joins a server, walks forward for three seconds, and says what it sees. Usage: walk [HOST:PORT]

#include <chrono>
#include <cstdio>
#include <exception>
#include <thread>

#include <fmt/core.h>

#include "client/grpc/client.h"

int main(int argc, char** argv) try {
  footfall::Client client(argc > 1 ? argv[1] : "127.0.0.1:7470");
  const footfall::EntityId me = client.player();
  client.send_input({.move = {0.0f, 1.0f}});  // The stick, pushed forward. It holds until the next input.

  footfall::EntityView view;
  for (int frame = 0; frame < 180 && client.update(); ++frame) {
    for (const footfall::GameEvent& event : client.events()) {
      if (event.entity == me && event.payload() != nullptr) fmt::print("event {}\n", event.name());
    }
    if (frame % 30 == 0 && client.sample(me, view)) {
      const glm::dvec3 root = view.posture.root.position;
      const glm::dvec3 joint = view.posture.to_world(client.pose(me, view).front().position);
      fmt::print("at x {:.2f} z {:.2f}, {} at height {:.2f}, {} in view\n", root.x, root.z,
                 client.character_of(me).skeleton.front().name, joint.y, client.entities().size());
    }
    std::this_thread::sleep_for(std::chrono::microseconds(16667));
  }
  if (client.ended()) fmt::print(stderr, "the stream ended: {}\n", client.ended()->message);
  return client.ended() ? 1 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
