#include "tools/cli/serve.h"

#include <chrono>
#include <iostream>
#include <thread>

#include <spdlog/spdlog.h>

#include "shared/asset/error.h"
#include "tools/cli/process.h"
#include "tools/import/level/load_level.h"
#include "tools/import/mesh/pack_mesh.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

constexpr std::chrono::milliseconds kStopPoll{50};

void add_mesh(const ModelFile& model, BundleHash bundle, WebSettings& web) {
  std::vector<std::string> warnings;
  if (std::string mesh = pack_mesh(model, warnings); !mesh.empty()) web.meshes[bundle] = std::move(mesh);
  for (const std::string& warning : warnings) spdlog::warn("{}", printable(warning));
}

std::shared_ptr<const ServedCharacter> load_served(const CharacterArgument& argument, WebSettings& web) {
  LoadedCharacter loaded = load_and_warn(argument);
  auto served = std::make_shared<ServedCharacter>(std::move(loaded.character));
  spdlog::info("{}: {} joints, {} clips, bundle {:016x} of {} kB", printable(served->schema.name),
               served->schema.joint_count, served->schema.clips.size(), served->bundle.hash,
               (served->bundle.bytes.size() + 999) / 1000);
  if (loaded.model) add_mesh(*loaded.model, served->bundle.hash, web);
  return served;
}

RoomSettings load_room(const ServeArguments& arguments, WebSettings& web) {
  RoomSettings room{.name = arguments.room,
                    .level = load_level(arguments.level),
                    .push_apart = arguments.push_apart,
                    .tick_rate = arguments.rate,
                    .view_radius = arguments.view_radius,
                    .byte_budget = arguments.byte_budget,
                    .max_entities = arguments.capacity,
                    .grace_seconds = arguments.grace_seconds};
  for (const std::string& name : arguments.characters) {
    room.characters.push_back(load_served({name, arguments.options}, web));
  }
  return room;
}

/// Two flags mean nothing without a backend.
void require_backend(const ServeArguments& arguments) {
  const AccessSettings& access = arguments.access;
  if (access.backend_secret.given() || !(access.keys.given() || access.allow_anyone)) return;
  if (!arguments.no_room && !arguments.backend_listen) return;
  throw Error(fmt::format(
      "{} needs the Backend service, which is closed until it has a secret; give --backend-secret-file "
      "(`footfall key --backend` makes one)",
      arguments.no_room ? "--no-room" : "--backend-listen"));
}

}  // namespace

ServerSettings load_server(const ServeArguments& arguments) {
  require_backend(arguments);
  // Whoever chose the gRPC port may be running several servers, which one fixed HTTP port would prevent.
  const char* default_http = arguments.listen ? "127.0.0.1:0" : kDefaultHttpAddress;
  ServerSettings settings{.grpc = parse_address(arguments.listen.value_or(kDefaultGrpcAddress)),
                          .http = parse_address(arguments.http.value_or(default_http)),
                          .access = arguments.access,
                          .web = arguments.web,
                          .record_folder = arguments.record_folder,
                          .worker_threads = arguments.threads};
  if (arguments.backend_listen) settings.backend = parse_address(*arguments.backend_listen);

  settings.room_defaults = load_room(arguments, settings.web);
  settings.levels.insert_or_assign("demo", load_level("demo"));
  settings.levels.insert_or_assign(arguments.room, settings.room_defaults.level);
  if (!arguments.no_room) settings.rooms.push_back(settings.room_defaults);
  return settings;
}

std::unique_ptr<Server> start_server(const ServerSettings& settings) {
  auto server = std::make_unique<Server>(settings);
  std::cout << "listening grpc=" << to_string(server->grpc_address())
            << " http=" << to_string(server->http_address()) << '\n';
  if (settings.backend) std::cout << "listening backend=" << to_string(server->backend_address()) << '\n';
  std::cout << std::flush;
  return server;
}

void run_serve(const ServeArguments& arguments) {
  std::unique_ptr<Server> server = start_server(load_server(arguments));
  while (!stop_requested()) std::this_thread::sleep_for(kStopPoll);
  spdlog::info("stopping");
  server.reset();
  spdlog::info("stopped");
}

}  // namespace footfall
