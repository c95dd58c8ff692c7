#include "tools/cli/serve.h"

#include <chrono>
#include <iostream>
#include <thread>

#include <spdlog/spdlog.h>

#include "tools/cli/process.h"
#include "tools/import/level/load_level.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

constexpr std::chrono::milliseconds kStopPoll{50};

RoomSettings load_room(const ServeArguments& arguments) {
  RoomSettings room{.level = load_level(arguments.level),
                    .push_apart = arguments.push_apart,
                    .tick_rate = arguments.rate,
                    .view_radius = arguments.view_radius,
                    .max_entities = arguments.capacity};
  room.byte_budget = arguments.byte_budget;
  for (const std::string& name : arguments.characters) {
    const ServedCharacter& served = *room.characters.emplace_back(
        std::make_shared<ServedCharacter>(load_and_warn({name, arguments.options}).character));
    spdlog::info("{}: {} joints, {} clips, bundle {:016x} of {} kB", printable(served.schema.name),
                 served.schema.joint_count, served.schema.clips.size(), served.bundle.hash,
                 (served.bundle.bytes.size() + 999) / 1000);
  }
  return room;
}

}  // namespace

std::unique_ptr<Server> start_server(const ServeArguments& arguments) {
  // Whoever chose the gRPC port may be running several servers, which one fixed HTTP port would prevent.
  const char* default_http = arguments.listen ? "127.0.0.1:0" : kDefaultHttpAddress;
  auto server = std::make_unique<Server>(
      ServerSettings{.grpc = parse_address(arguments.listen.value_or(kDefaultGrpcAddress)),
                     .http = parse_address(arguments.http.value_or(default_http)),
                     .rooms = {load_room(arguments)}});
  std::cout << "listening grpc=" << to_string(server->grpc_address())
            << " http=" << to_string(server->http_address()) << '\n'
            << std::flush;
  return server;
}

void run_serve(const ServeArguments& arguments) {
  std::unique_ptr<Server> server = start_server(arguments);
  while (!stop_requested()) std::this_thread::sleep_for(kStopPoll);
  spdlog::info("stopping");
  server.reset();
  spdlog::info("stopped");
}

}  // namespace footfall
