#include <algorithm>
#include <cstddef>
#include <iostream>
#include <limits>
#include <memory>
#include <utility>

#include "server/web/page_folder.h"
#include "shared/asset/limits.h"
#include "shared/asset/validate.h"
#include "tools/cli/bots.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_options.h"
#include "tools/cli/demo_rules.h"
#include "tools/cli/process.h"
#include "tools/cli/server_options.h"

namespace footfall {
namespace {

struct DemoArguments {
  ServeArguments serve{.level = "demo", .push_apart = true, .shed_load = false};
  std::size_t bots = 40;
  double seconds = std::numeric_limits<double>::infinity();
  bool no_controls = false;  ///< The first character runs no rules, so all its parameters can be set by hand.
};

constexpr const char* kBotCharacter = "mannequin-bot";

/// As a lone animation file has: a state for each clip, and no way from one to another.
bool is_list_of_clips(const Controller& controller) {
  const Layer& layer = controller.layers.front();
  return controller.parameters.empty() && layer.any_state.empty() && layer.states.size() > 1 &&
         layer.states.size() <= kMaxParameters && layer.machines.size() == 1 &&
         std::ranges::all_of(layer.states, [](const State& state) { return state.transitions.empty(); });
}

/// So that each can be played from the page.
void add_trigger_for_each_state(Controller& controller) {
  Layer& layer = controller.layers.front();
  for (Index state = 0; state < static_cast<Index>(layer.states.size()); ++state) {
    controller.parameters.push_back({layer.states[state].name, ParameterType::kTrigger});
    layer.any_state.push_back(
        {.route = {.target = state, .conditions = {{.parameter = state}}}, .duration = 0.2});
  }
}

/// Makes the first character fit to be driven by hand.
void prepare_guest(ServerSettings& settings, bool no_controls) {
  std::shared_ptr<const ServedCharacter>& served = settings.rooms.front().characters.front();
  const bool needs_triggers = is_list_of_clips(served->archetype.character().controller);
  if (!no_controls && !needs_triggers) return;

  Character character = served->archetype.character();
  if (no_controls) character.controls = {};
  if (needs_triggers) add_trigger_for_each_state(character.controller);
  validate(character);
  auto mesh = settings.web.meshes.extract(served->bundle.hash);
  served = std::make_shared<ServedCharacter>(std::move(character));
  if (mesh.empty()) return;
  mesh.key() = served->bundle.hash;
  settings.web.meshes.insert(std::move(mesh));
}

/// The character that bots play. One with no controls would only stand, so they then come as mannequins.
std::string cast_bots(RoomSettings& room) {
  for (const auto& served : room.characters) {
    if (!served->archetype.character().controls.rules.empty()) return served->schema.name;
  }
  Character mannequin = load_character("mannequin").character;
  mannequin.name = kBotCharacter;
  room.characters.push_back(std::make_shared<ServedCharacter>(std::move(mannequin)));
  return kBotCharacter;
}

void invite(const ServerSettings& settings, const Server& server) {
  if (web::find_page(settings.web.page)) {
    Address address = server.http_address();
    if (address.host == "0.0.0.0" || address.host == "::") address.host = "localhost";
    std::cerr << "\nOpen http://" << to_string(address) << "/ to play. Ctrl-C stops.\n\n";
  } else {
    std::cerr
        << "\nThis program was built without its page, which needs Node.js and npm. Join with a client at "
        << to_string(server.grpc_address()) << ". Ctrl-C stops.\n\n";
  }
}

/// A server, with bots playing on it over real connections, and rules that make shots hit.
void run_demo(const DemoArguments& arguments) {
  prepare_long_run(arguments.serve.verbose);
  ServerSettings settings = load_server(arguments.serve);
  prepare_guest(settings, arguments.no_controls);
  RoomSettings& room = settings.rooms.front();
  room.clients_set_parameters = true;
  add_demo_rules(room);
  const std::string bot_character = arguments.bots > 0 ? cast_bots(room) : "";

  const std::unique_ptr<Server> server = start_server(settings);
  flush_log();
  invite(settings, *server);
  if (arguments.bots == 0) {
    wait_until(stop_requested, arguments.seconds);
    return;
  }
  const load::Group bots{
      .players = arguments.bots, .character = bot_character, .behaviour = BotBehaviour::kWander};
  const load::Report report = play_with_progress({.seconds = arguments.seconds, .groups = {bots}},
                                                 {to_string(server->grpc_address())});
  std::cout << to_text(report) << std::flush;
  require_no_losses(report);
}

}  // namespace

void add_demo(CommandLine& program) {
  const auto arguments = std::make_shared<DemoArguments>();
  Subcommand command = program.add("demo", "Run a server with bots, and a page to play in");
  add_server_options(command, arguments->serve);
  command.number("--bots", arguments->bots, 0, kMostPlayers, "How many").show_default();
  command.number("--seconds", arguments->seconds, 0, kMostSeconds, "Stop after this long");
  command.flag("--no-controls", arguments->no_controls,
               "Run none of the character's rules, so that all its parameters can be set by hand");
  command.runs([arguments] { run_demo(*arguments); });
}

}  // namespace footfall
