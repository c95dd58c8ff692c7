// Joins a server, walks forward for three seconds, and says what it sees. Usage: walk [HOST:PORT]

#include <iostream>
#include <thread>

#include <footfall/client.h>

int main(int argc, char** argv) try {
  footfall::Client client(argc > 1 ? argv[1] : "127.0.0.1:7470", {.predict = true});
  client.send_input({.move = {0.0f, 1.0f}});  // The stick, pushed forward. It holds until the next input.

  for (int frame = 0; frame < 180; ++frame) {
    if (!client.update()) throw std::runtime_error(client.status().message);
    for (const auto& event : client.events()) {
      if (event.name == "Footstep" && event.weight > 0.5f) std::cout << event.string_value << " foot\n";
    }
    if (const auto* me = client.player(); me && frame % 30 == 29) {
      const auto pose = client.pose(*me, footfall::Client::Space::kWorld);
      std::cout << "at z " << me->position.z << ", " << me->character->joints.front() << " at height "
                << pose.front().position.y << ", " << client.entities().size() << " in view\n";
    }
    std::this_thread::sleep_for(std::chrono::microseconds(16667));
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
