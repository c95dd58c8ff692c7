#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/ops/server.h"
#include "tools/cli/character_argument.h"

// What `serve` and `demo` share.

namespace footfall {

struct ServeArguments {
  std::vector<std::string> characters{"mannequin"};
  LoadOptions options;
  std::string level = "flat";
  bool push_apart = false;
  bool shed_load = ServerSettings{}.shed_load;
  std::optional<std::string> listen;
  std::optional<std::string> http;
  int rate = kDefaultTickRate;
  double view_radius = RoomSettings{}.view_radius;
  std::uint32_t byte_budget = RoomSettings{}.byte_budget;
  std::size_t capacity = RoomSettings{}.max_entities;
  double grace_seconds = RoomSettings{}.grace_seconds;
  std::string room = RoomSettings{}.name;
  bool no_room = false;  ///< The only rooms are those that a backend creates.
  std::optional<std::string> backend_listen;
  AccessSettings access;
  WebSettings web;
  std::filesystem::path record_folder;
  int threads = ServerSettings{}.worker_threads;
  bool verbose = false;
};

void add_server_options(Subcommand& command, ServeArguments& serve);

/// Loads the characters and the level.
[[nodiscard]] ServerSettings load_server(const ServeArguments& arguments);

/// Starts to serve, and prints the `listening` line.
[[nodiscard]] std::unique_ptr<Server> start_server(const ServerSettings& settings);

}  // namespace footfall
