#include "tools/cli/server_options.h"

#include <iostream>
#include <limits>

#include <spdlog/spdlog.h>

#include "server/backend/limits.h"
#include "server/world/limits.h"
#include "tools/cli/common_options.h"
#include "tools/import/level/load_level.h"
#include "tools/import/mesh/pack_mesh.h"

namespace footfall {
namespace {

constexpr const char* kDefaultHttpAddress = "127.0.0.1:7471";
constexpr double kMostThreads = 1024;

void add_mesh(const ModelFile& model, BundleHash bundle, WebSettings& web) {
  std::vector<std::string> warnings;
  if (std::string mesh = pack_mesh(model, warnings); !mesh.empty()) web.meshes[bundle] = std::move(mesh);
  for (const std::string& warning : warnings) spdlog::warn("{}", warning);
}

std::shared_ptr<const ServedCharacter> load_served(const CharacterArgument& argument, WebSettings& web) {
  LoadedCharacter loaded =
      load_with_progress(argument, [](std::string_view text) { spdlog::info("{}", text); });
  for (const std::string& warning : loaded.warnings) spdlog::warn("{}", warning);
  auto served = std::make_shared<ServedCharacter>(std::move(loaded.character));
  spdlog::info("{}: {} joints, {} clips, bundle {:016x} of {} kB", served->schema.name,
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

}  // namespace

ServerSettings load_server(const ServeArguments& arguments) {
  // Whoever chose the gRPC port may be running several servers, which one fixed HTTP port would prevent.
  const char* default_http = arguments.listen ? "127.0.0.1:0" : kDefaultHttpAddress;
  ServerSettings settings{.grpc = parse_address(arguments.listen.value_or(kDefaultGrpcAddress)),
                          .http = parse_address(arguments.http.value_or(default_http)),
                          .access = arguments.access,
                          .web = arguments.web,
                          .record_folder = arguments.record_folder,
                          .worker_threads = arguments.threads,
                          .shed_load = arguments.shed_load};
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

void add_server_options(Subcommand& command, ServeArguments& serve) {
  add_verbose(command, serve.verbose);
  command.text("CHARACTER", serve.characters, kCharacterHelp).show_default("mannequin");
  add_character_options(command, serve.options);
  add_level(command, serve.level);
  command.flag("--push-apart,!--no-push-apart", serve.push_apart,
               "Characters that overlap push each other away");
  as_address(command.text("--listen", serve.listen, "For gRPC; port 0 takes a free one"))
      .show_default(kDefaultGrpcAddress);
  as_address(command.text("--http", serve.http,
                          "For browsers, status and health; a free port if only --listen is given"))
      .show_default(kDefaultHttpAddress);
  command.number("--rate", serve.rate, kMinTickRate, kMaxTickRate, "Ticks in a second").show_default();
  command.number("--view-radius", serve.view_radius, 0.1, 1e6, "How far a client sees, in metres")
      .show_default();
  command
      .number("--byte-budget", serve.byte_budget, 0, std::numeric_limits<std::uint32_t>::max(),
              "Bytes of snapshots a second for each client; 0 is no limit")
      .show_default();
  command.number("--capacity", serve.capacity, 1, kMaxCapacity, "The most entities in the room")
      .show_default();
  command
      .number("--grace", serve.grace_seconds, 0, kMaxGraceSeconds,
              "How long a dropped player's character waits for them")
      .type("SECONDS")
      .show_default();
  command
      .number("--threads", serve.threads, 1, kMostThreads,
              "That tick rooms, and share the tick of a large one")
      .show_default();
  command.flag("--shed-load,!--no-shed-load", serve.shed_load,
               "An overloaded room sends far entities less often, and then refuses joins");
  command.name("--record", serve.record_folder, "DIR",
               "Write each room to a file in this folder, for replay");
  command.name("--page", serve.web.page, "DIR", "Serve this folder as the page, in place of the built one");
  command.name("--allow-origin", serve.web.origins, "ORIGIN",
               "Let pages from this site play, such as https://game.example; * for any");
  command.flag("--allow-anyone", serve.access.allow_anyone,
               "Listen beyond loopback with no keys, so that anyone can join");
}

}  // namespace footfall
