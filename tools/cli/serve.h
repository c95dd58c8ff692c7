#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/ops/server.h"
#include "tools/cli/character_argument.h"

namespace footfall {

inline constexpr const char* kDefaultGrpcAddress = "127.0.0.1:7470";
inline constexpr const char* kDefaultHttpAddress = "127.0.0.1:7471";

struct ServeArguments {
  std::vector<std::string> characters{"mannequin"};
  LoadOptions options;
  std::string level = "flat";
  bool push_apart = false;
  std::optional<std::string> listen;
  std::optional<std::string> http;
  int rate = kDefaultTickRate;
  double view_radius = RoomSettings{}.view_radius;
  std::uint32_t byte_budget = RoomSettings{}.byte_budget;
  std::size_t capacity = RoomSettings{}.max_entities;
};

/// Loads the characters, starts to serve them, and prints the `listening` line.
[[nodiscard]] std::unique_ptr<Server> start_server(const ServeArguments& arguments);

void run_serve(const ServeArguments& arguments);

}  // namespace footfall
