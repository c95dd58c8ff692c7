// The command line. This is the one file that includes CLI11; each command runs from a file of its own.

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <memory>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "server/world/limits.h"
#include "shared/asset/error.h"
#include "shared/asset/suggest.h"
#include "tools/cli/bots.h"
#include "tools/cli/demo.h"
#include "tools/cli/import.h"
#include "tools/cli/init.h"
#include "tools/cli/inspect.h"
#include "tools/cli/process.h"
#include "tools/cli/replay.h"
#include "tools/cli/simulate.h"
#include "tools/cli/token.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

constexpr double kMostPlayers = 1e6;
constexpr double kMostThreads = 1024;
constexpr double kMostSeconds = 1e7;
constexpr double kMostFaultMilliseconds = 60000;

constexpr const char* kCharacterHelp =
    "The word mannequin, a character file (.yaml), a bundle (.ffb), a Unity .controller or "
    ".overrideController, or a lone .fbx, .glb, .gltf, .bvh or .anim";

void add_unity_options(CLI::App& command, LoadOptions& options) {
  command
      .add_option("--model", options.model,
                  "The model that Unity's clips play on, where it cannot be inferred; or one to retarget a "
                  "lone file to")
      ->type_name("FILE");
  command
      .add_option("--project", options.project,
                  "Where the .meta files are, if no Assets folder encloses the file")
      ->type_name("DIR");
  command.add_flag("--strict", options.strict,
                   "Fail if a clip, or anything else that Unity's files name, is missing");
}

void add_character_options(CLI::App& command, LoadOptions& options) {
  add_unity_options(command, options);
  command.add_option("--clip", options.clip,
                     "The take that a lone animation file loops; by default its first");
  command.add_option("--unit", options.unit, "Metres in one unit of a lone animation file")
      ->check(CLI::Range(1e-6, 1e3));
}

void add_character_argument(CLI::App& command, CharacterArgument& character) {
  command.add_option("CHARACTER", character.name, kCharacterHelp)->capture_default_str();
  add_character_options(command, character.options);
}

/// Accepts a number in a range. CLI11's own check lets NaN through.
CLI::Validator between(double low, double high) {
  const std::string range = fmt::format("from {} to {}", low, high);
  return {[=](const std::string& text) {
            double value = 0.0;
            const bool fits = CLI::detail::lexical_cast(text, value) && value >= low && value <= high;
            return fits ? std::string() : fmt::format("'{}' is not a number {}", printable(text), range);
          },
          range};
}

std::string address_fault(const std::string& text) {
  try {
    static_cast<void>(parse_address(text));
    return {};
  } catch (const Error& error) {
    return printable(error.what());
  }
}

template <typename Text>
CLI::Option* add_address(CLI::App& command, const std::string& flag, Text& address, const std::string& help) {
  return command.add_option(flag, address, help)->type_name("HOST:PORT")->check(address_fault);
}

/// An option that names something. An unset shell variable must not pass for leaving it out.
template <typename Text>
CLI::Option* add_name(CLI::App& command, const std::string& flag, Text& value, const std::string& type,
                      const std::string& help) {
  return command.add_option(flag, value, help)->type_name(type)->check([](const std::string& text) {
    return std::string(text.empty() ? "it is empty" : "");
  });
}

/// A secret is never a flag's value, which other users of the machine can read.
void add_secrets(CLI::App& command, const std::string& flag, const char* variable, SecretSource& source,
                 const std::string& help) {
  add_name(command, flag, source.file, "FILE", fmt::format("{}; by default the text of ${}", help, variable));
  source.name = variable;
  if (const char* text = std::getenv(variable)) source.text = text;
}

/// An option that takes one of a few words.
template <typename Value>
void add_choice(CLI::App& command, const std::string& flag, Value& value,
                const std::map<std::string, Value>& choices, const std::string& help) {
  const auto choose = [&value, choices](const std::string& word) { value = choices.at(word); };
  command.add_option_function<std::string>(flag, choose, help)->check(CLI::IsMember(choices));
}

/// A command that holds connections until it ends or is stopped.
CLI::App& add_long_run(CLI::App& app, const std::string& name, const std::string& help,
                       std::function<void()> run) {
  CLI::App& command = *app.add_subcommand(name, help);
  const CLI::Option* verbose = command.add_flag("-v,--verbose")->description("Log each connection too");
  command.callback([verbose, run = std::move(run)] {
    prepare_long_run(verbose->count() > 0);
    run();
  });
  return command;
}

void add_level(CLI::App& command, std::string& level) {
  command
      .add_option("--level", level,
                  "The word flat or demo, a mesh (.gltf, .glb, .obj) or a level file (.yaml)")
      ->type_name("LEVEL")
      ->capture_default_str();
}

void add_server_options(CLI::App& command, ServeArguments& serve) {
  command.add_option("CHARACTER", serve.characters, kCharacterHelp)->default_str("mannequin");
  add_character_options(command, serve.options);
  add_level(command, serve.level);
  command.add_flag("--push-apart,!--no-push-apart", serve.push_apart,
                   "Characters that overlap push each other away");
  add_address(command, "--listen", serve.listen, "For gRPC; port 0 takes a free one")
      ->default_str(kDefaultGrpcAddress);
  add_address(command, "--http", serve.http,
              "For browsers, status and health; a free port if only --listen is given")
      ->default_str(kDefaultHttpAddress);
  command.add_option("--rate", serve.rate, "Ticks in a second")
      ->check(between(kMinTickRate, kMaxTickRate))
      ->capture_default_str();
  command.add_option("--view-radius", serve.view_radius, "How far a client sees, in metres")
      ->check(between(0.1, 1e6))
      ->capture_default_str();
  command
      .add_option("--byte-budget", serve.byte_budget,
                  "Bytes of snapshots a second for each client; 0 is no limit")
      ->check(between(0, std::numeric_limits<std::uint32_t>::max()))
      ->capture_default_str();
  command.add_option("--capacity", serve.capacity, "The most entities in the room")
      ->check(between(1, kMostPlayers))
      ->capture_default_str();
  command.add_option("--grace", serve.grace_seconds, "How long a dropped player's character waits for them")
      ->type_name("SECONDS")
      ->check(between(0, kMaxGraceSeconds))
      ->capture_default_str();
  command.add_option("--threads", serve.threads, "That tick rooms; a room uses one at a time")
      ->check(between(1, kMostThreads))
      ->capture_default_str();
  add_name(command, "--record", serve.record_folder, "DIR",
           "Write each room to a file in this folder, for replay");
  add_name(command, "--page", serve.web.page, "DIR",
           "Serve this folder as the page, in place of the built one");
  add_name(command, "--allow-origin", serve.web.origins, "ORIGIN",
           "Let pages from this site play, such as https://game.example; * for any")
      ->allow_extra_args(false);
  command.add_flag("--allow-anyone", serve.access.allow_anyone,
                   "Listen beyond loopback with no keys, so that anyone can join");
}

void add_access_options(CLI::App& command, AccessSettings& access) {
  add_secrets(command, "--key-file", kKeysVariable, access.keys,
              "Joins need a token signed by one of these keys");
  add_secrets(command, "--backend-secret-file", kBackendSecretVariable, access.backend_secret,
              "Backend calls need one of these secrets");
  CLI::Option* certificate = add_name(command, "--tls-cert", access.tls_certificate, "FILE",
                                      "Speak TLS on every port, with this PEM certificate chain");
  CLI::Option* key = add_name(command, "--tls-key", access.tls_key, "FILE", "That certificate's private key");
  certificate->needs(key);
  key->needs(certificate);
}

void add_demo(CLI::App& app) {
  const auto arguments = std::make_shared<DemoArguments>();
  CLI::App& command = add_long_run(app, "demo", "Run a server with bots, and a page to play in",
                                   [arguments] { run_demo(*arguments); });
  add_server_options(command, arguments->serve);
  command.add_option("--bots", arguments->bots, "How many")
      ->check(between(0, kMostPlayers))
      ->capture_default_str();
  command.add_option("--seconds", arguments->seconds, "Stop after this long")
      ->check(between(0, kMostSeconds));
  command.add_flag("--no-controls", arguments->no_controls,
                   "Run none of the character's rules, so that all its parameters can be set by hand");
}

void add_serve(CLI::App& app) {
  const auto arguments = std::make_shared<ServeArguments>();
  CLI::App& command = add_long_run(app, "serve", "Run the server", [arguments] { run_serve(*arguments); });
  add_server_options(command, *arguments);
  add_access_options(command, arguments->access);
  add_name(command, "--room", arguments->room, "NAME", "The room that is open from the start")
      ->capture_default_str();
  command.add_flag("--no-room", arguments->no_room, "Open none; a backend creates them");
  add_address(command, "--backend-listen", arguments->backend_listen,
              "Move the Backend service from --listen to a port of its own");
}

void add_token(CLI::App& app) {
  const auto arguments = std::make_shared<TokenArguments>();
  CLI::App& command = *app.add_subcommand("token", "Sign a join token");
  add_name(command, "--player", arguments->player, "NAME", "Who may join")->required();
  add_name(command, "--room", arguments->room, "NAME", "Where")->capture_default_str();
  add_choice(command, "--role", arguments->role, join_roles(),
             "A player (the default) drives one entity, a spectator none, and a driver any number");
  command.add_option("--seconds", arguments->seconds, "How long it can be used to join")
      ->check(between(1, kMaxTokenSeconds))
      ->capture_default_str();
  add_secrets(command, "--key-file", kKeysVariable, arguments->keys, "The server's keys");
  add_name(command, "--key-id", arguments->key_id, "ID", "Which of them signs; by default the last");
  command.callback([arguments] { run_token(*arguments); });
}

void add_key(CLI::App& app) {
  const auto arguments = std::make_shared<KeyArguments>();
  CLI::App& command = *app.add_subcommand("key", "Make a key for join tokens, or a backend's secret");
  CLI::Option* id =
      add_name(command, "--id", arguments->id, "ID", "Its public name; by default a random one");
  command.add_flag("--backend", arguments->backend, "Make a backend's secret")->excludes(id);
  add_name(command, "-o,--output", arguments->output, "FILE", "Add it to this file, and do not print it");
  command.callback([arguments] { run_key(*arguments); });
}

void add_replay(CLI::App& app) {
  const auto arguments = std::make_shared<ReplayArguments>();
  CLI::App& command = *app.add_subcommand("replay", "Run a recording again, and check its state hashes");
  command.add_option("FILE", arguments->file, "A .ffr file that --record wrote")->required();
  CLI::Option* json = command.add_flag("--json", arguments->json, "Print JSON");
  command.add_flag("--hashes", arguments->hashes, "Print each tick's state hash")->excludes(json);
  command.callback([arguments] { run_replay(*arguments); });
}

void add_link_faults(CLI::App& command, LinkFaults& link) {
  const auto add_milliseconds = [&](const std::string& flag, double& seconds, const std::string& help) {
    return command
        .add_option_function<double>(
            flag, [&seconds](double value) { seconds = value / 1000.0; }, help)
        ->type_name("MS")
        ->check(between(0, kMostFaultMilliseconds));
  };
  add_milliseconds("--latency", link.round_trip, "Added to the round trip");
  add_milliseconds("--jitter", link.jitter, "The most that a message is later than that");
  CLI::Option* stall = add_milliseconds("--stall", link.stall, "How long a stall holds everything up");
  CLI::Option* every = command.add_option("--stall-every", link.stall_every, "From one stall to the next")
                           ->type_name("SECONDS")
                           ->check(between(0, kMostSeconds));
  every->needs(stall);
  stall->needs(every);
  command.parse_complete_callback([&link] {
    if (link.stall > 0.0 && link.stall >= link.stall_every) {
      throw CLI::ValidationError("--stall",
                                 "it is in milliseconds, and must be shorter than --stall-every, in seconds");
    }
  });
}

void add_bots(CLI::App& app) {
  const auto arguments = std::make_shared<BotsArguments>();
  SwarmSettings& swarm = arguments->swarm;
  swarm = {.server = kDefaultGrpcAddress, .players = 10};
  CLI::App& command =
      add_long_run(app, "bots", "Load a server with real clients", [arguments] { run_bots(*arguments); });
  add_address(command, "--server", swarm.server, "Its gRPC address")->capture_default_str();
  command.add_flag("--tls", swarm.tls, "Speak TLS, trusting the system's certificates");
  add_name(command, "--tls-ca", swarm.ca_file, "FILE", "Speak TLS, trusting these certificates")
      ->each([&swarm](const std::string& /*file*/) { swarm.tls = true; });
  add_secrets(command, "--key-file", kKeysVariable, arguments->keys,
              "Sign each a token with the last of these keys");
  add_name(command, "--room", swarm.room, "NAME", "By default the server's first, or main with keys");
  command.add_option("--players", swarm.players, "How many")
      ->check(between(1, kMostPlayers))
      ->capture_default_str();
  command.add_option("--seconds", arguments->seconds, "How long they play, once all have joined")
      ->check(between(0, kMostSeconds))
      ->capture_default_str();
  command.add_option("--players-per-stream", swarm.players_per_stream, "A stream of several sees only those")
      ->check(between(1, kMaxEntitiesPerStream))
      ->capture_default_str();
  command.add_option("--character", swarm.character, "By name; by default the server's first");
  add_choice(command, "--pose", swarm.pose,
             {{"recipe", PoseMode::kRecipe}, {"joints", PoseMode::kJoints}, {"none", PoseMode::kNoPose}},
             "What they ask for; by default recipe");
  add_choice(command, "--encoding", swarm.encoding,
             {{"packed", Encoding::kPacked}, {"plain", Encoding::kPlain}},
             "How it is sent; by default packed");
  command.add_flag("--predict", swarm.predict, "Each predicts its own character");
  add_link_faults(command, swarm.link);
  command.add_option("--seed", swarm.seed, "For their choices")->capture_default_str();
  command.add_flag("--json", arguments->json, "Print JSON");
}

void add_simulate(CLI::App& app) {
  const auto arguments = std::make_shared<SimulateArguments>();
  CLI::App& command = *app.add_subcommand("simulate", "Run one entity offline, and print a trace");
  add_character_argument(command, arguments->character);
  add_level(command, arguments->level);
  command.add_option("--ticks", arguments->ticks, "How many steps to run")
      ->required()
      ->check(between(0, std::numeric_limits<int>::max()));
  command.add_option("--rate", arguments->rate, "Ticks a second")
      ->capture_default_str()
      ->check(between(kMinTickRate, kMaxTickRate));
  command.add_option("--script", arguments->script,
                     "Parameters, input and commands, as JSON Lines; - is standard input");
  command.add_flag("--joints", arguments->joints, "Add each joint's world position");
  command.callback([arguments] { run_simulate(*arguments); });
}

void add_inspect(CLI::App& app) {
  const auto arguments = std::make_shared<InspectArguments>();
  CLI::App& command =
      *app.add_subcommand("inspect", "Show what was understood of a character, and what was not");
  add_character_argument(command, arguments->character);
  CLI::Option* json = command.add_flag("--json", arguments->json, "Print JSON");
  CLI::Option* pose = command.add_option("--pose", arguments->pose,
                                         "Show the joints of --clip at this time, in seconds, in its source");
  command.add_flag("--dot", arguments->dot, "Print the state graph, for Graphviz")->excludes(json, pose);
  command.callback([arguments] { run_inspect(*arguments); });
}

void add_import(CLI::App& app) {
  const auto arguments = std::make_shared<ImportArguments>();
  CLI::App& command =
      *app.add_subcommand("import", "Write a character as a bundle, or a level for a backend to upload");
  add_character_argument(command, arguments->character);
  command
      .add_option("-o,--output", arguments->output, "The .ffb file to write; with .ffl, CHARACTER is a level")
      ->required();
  command.callback([arguments] { run_import(*arguments); });
}

void add_init(CLI::App& app) {
  const auto arguments = std::make_shared<InitArguments>();
  CLI::App& command = *app.add_subcommand("init", "Write a character file that wraps a Unity controller");
  command.add_option("CONTROLLER", arguments->controller.name, "A .controller or .overrideController")
      ->required();
  add_unity_options(command, arguments->controller.options);
  command.add_option("-o,--output", arguments->output, "By default the controller's name with .yaml, here");
  command.callback([arguments] { run_init(*arguments); });
}

int run(int argc, char** argv) {
  CLI::App app("Footfall, an authoritative animation server.", "footfall");
  app.set_version_flag("--version", "footfall " FOOTFALL_VERSION);
  app.require_subcommand(1);
  add_demo(app);
  add_serve(app);
  add_bots(app);
  add_simulate(app);
  add_inspect(app);
  add_import(app);
  add_init(app);
  add_replay(app);
  add_token(app);
  add_key(app);

  if (argc > 1 && argv[1][0] != '-') {
    std::vector<std::string> commands;
    for (const CLI::App* command : app.get_subcommands(nullptr)) commands.push_back(command->get_name());
    if (std::ranges::find(commands, argv[1]) == commands.end()) {
      std::cerr << printable(unknown_name("command", argv[1], commands)) << '\n';
      return kBadUsage;
    }
  }

  try {
    app.parse(argc, argv);  // Runs the chosen command.
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }
  return 0;
}

}  // namespace
}  // namespace footfall

int main(int argc, char** argv) {
  try {
    return footfall::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "error: " << footfall::printable(error.what()) << '\n';
    return footfall::kBadInput;
  }
}
