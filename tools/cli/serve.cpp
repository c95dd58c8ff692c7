#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <iostream>
#include <limits>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "tools/cli/commands.h"
#include "tools/cli/common_options.h"
#include "tools/cli/configuration.h"
#include "tools/cli/process.h"
#include "tools/cli/server_options.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

constexpr const char* kConfigVariable = "FOOTFALL_CONFIG";
constexpr const char* kAgonesVariable = "AGONES_SDK_HTTP_PORT";
constexpr double kLongestDrainSeconds = 86400.0;

/// After the drain. Clients get a second on each port and the disk five, and Docker waits ten.
constexpr double kStopSeconds = 8.0;

struct Arguments {
  ServeArguments server;
  LogFormat log_format = LogFormat::kText;
  double drain_seconds = 0.0;

  std::filesystem::path config_file;
  bool check = false;
};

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

void require_whole_tls(const AccessSettings& access) {
  if (access.tls_certificate.empty() == access.tls_key.empty()) return;
  throw BadUsage(access.tls_key.empty() ? "--tls-cert requires --tls-key" : "--tls-key requires --tls-cert");
}

/// They may come from two places, and neither should be dropped in silence.
void require_one_choice_of_room(const Configuration& configuration, bool no_room) {
  const auto room = std::ranges::find(configuration.settings, "room", &Setting::key);
  if (!no_room || room == configuration.settings.end()) return;
  throw Error(
      fmt::format("a room is named ({}), and no_room is set ({}); leave one out, or give --no-room=false",
                  room->source, std::ranges::find(configuration.settings, "no_room", &Setting::key)->source));
}

std::optional<std::uint16_t> agones_port() {
  const char* variable = std::getenv(kAgonesVariable);
  if (variable == nullptr) return std::nullopt;
  const std::string text = variable;
  const char* end = text.c_str() + text.size();
  std::uint16_t port = 0;
  if (std::from_chars(text.c_str(), end, port).ptr == end && port != 0) return port;
  throw Error(fmt::format("{}: {} is not a port", kAgonesVariable, excerpt(text)));
}

void print_check(const Configuration& configuration, const AccessSettings& access) {
  flush_log();
  for (const auto& [key, values, source] : configuration.settings)
    std::cout << printable(fmt::format("{}: {}  ({})", key, fmt::join(values, ", "), source)) << '\n';
  for (const SecretSource* secret : {&access.keys, &access.backend_secret}) {
    if (secret->given() && secret->file.empty())
      std::cout << "secrets: not shown  (" << secret->name << ")\n";
  }
  std::cout << "The configuration is good.\n";
}

void drain(Server& server, double seconds) {
  server.drain();
  if (seconds == 0.0) return;
  spdlog::info("draining: {} players have up to {} s", server.player_count(), seconds);
  wait_until([&] { return server.player_count() == 0 || !server.is_healthy(); }, seconds);
}

void run_serve(Arguments& arguments, const std::vector<Option>& options) {
  if (const char* file = std::getenv(kConfigVariable); file != nullptr && arguments.config_file.empty()) {
    if (*file == '\0') throw Error(fmt::format("{}: it is empty; unset it, or name a file", kConfigVariable));
    arguments.config_file = file;
  }
  const Configuration configuration = configure(options, arguments.config_file);
  require_whole_tls(arguments.server.access);
  prepare_long_run(arguments.server.verbose, arguments.log_format);
  for (const std::string& warning : configuration.warnings) spdlog::warn("{}", warning);

  require_one_choice_of_room(configuration, arguments.server.no_room);
  require_backend(arguments.server);
  ServerSettings settings = load_server(arguments.server);
  settings.agones_port = agones_port();
  if (settings.agones_port && !arguments.server.no_room)
    spdlog::warn("Agones is told to shut down only once every room has closed; give --no-room");
  if (arguments.check) {
    check_settings(settings);
    return print_check(configuration, settings.access);
  }

  std::unique_ptr<Server> server = start_server(settings);
  wait_until(stop_requested, std::numeric_limits<double>::infinity());
  drain(*server, arguments.drain_seconds);
  spdlog::info("stopping");
  exit_within(kStopSeconds);
  server.reset();
  spdlog::info("stopped");
}

void add_access_options(Subcommand& command, AccessSettings& access) {
  add_secrets(command, "--key-file", kKeysVariable, access.keys,
              "Joins need a token signed by one of these keys");
  add_secrets(command, "--backend-secret-file", kBackendSecretVariable, access.backend_secret,
              "Backend calls need one of these secrets");
  command.name("--tls-cert", access.tls_certificate, "FILE",
               "Speak TLS on every port, with this PEM certificate chain");
  command.name("--tls-key", access.tls_key, "FILE", "That certificate's private key");
}

}  // namespace

void add_serve(CommandLine& program) {
  const auto arguments = std::make_shared<Arguments>();
  ServeArguments& server = arguments->server;
  Subcommand command = program.add("serve", "Run the server");
  add_server_options(command, server);
  add_access_options(command, server.access);
  command.name("--room", server.room, "NAME", "The room that is open from the start").show_default();
  command.flag("--no-room", server.no_room, "Open none; a backend creates them");
  as_address(command.text("--backend-listen", server.backend_listen,
                          "Move the Backend service from --listen to a port of its own"));
  command
      .choice<LogFormat, LogFormat>("--log-format", arguments->log_format,
                                    {{"text", LogFormat::kText}, {"json", LogFormat::kJson}},
                                    "Of the log on standard error")
      .show_default("text");
  command
      .number("--drain", arguments->drain_seconds, 0, kLongestDrainSeconds,
              "How long players may play on after SIGTERM, with no new joins")
      .type("SECONDS")
      .show_default();

  const std::vector<Option> configurable = command.options();
  command.name("--config", arguments->config_file, "FILE",
               "YAML with any of the above, such as view_radius: 40. A variable such as FOOTFALL_VIEW_RADIUS "
               "outranks that, and a flag both");
  command.flag("--check", arguments->check, "Load everything, say where each setting came from, and exit");
  command.runs([arguments, configurable] { run_serve(*arguments, configurable); });
}

}  // namespace footfall
