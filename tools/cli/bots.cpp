#include "tools/cli/bots.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iostream>
#include <memory>
#include <random>

#include <fmt/core.h>
#include <unistd.h>

#include "server/access/join_token.h"
#include "shared/asset/error.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_options.h"
#include "tools/cli/process.h"
#include "tools/cli/status_line.h"
#include "tools/import/source/files.h"

namespace footfall {
namespace {

constexpr int kExitThresholdMissed = 3;

struct BotsArguments {
  std::string server = kDefaultGrpcAddress;
  bool tls = false;
  std::string ca_file;
  SecretSource keys;

  std::filesystem::path scenario_file;
  load::Group group;  ///< The only one, or the defaults of the scenario's.
  std::vector<std::string> buttons;
  std::optional<double> latency_ms;
  std::optional<double> jitter_ms;
  std::optional<double> stall_ms;

  // These overrule a scenario, but for thresholds, which add to its own.
  std::optional<double> ramp_up;
  std::optional<double> seconds;
  std::uint64_t seed = 1;
  std::optional<Option> seed_option;
  std::vector<std::string> thresholds;

  bool json = false;
  std::filesystem::path html_file;
  bool verbose = false;
};

load::Group group_of(const BotsArguments& arguments) {
  load::Group group = arguments.group;
  group.link.round_trip = arguments.latency_ms.value_or(0.0) / 1000.0;
  group.link.jitter = arguments.jitter_ms.value_or(0.0) / 1000.0;
  group.link.stall = arguments.stall_ms.value_or(0.0) / 1000.0;
  if (!arguments.buttons.empty()) group.buttons = arguments.buttons;
  group.buttons_place = "--button";
  return group;
}

load::Scenario scenario_of(const BotsArguments& arguments) {
  const load::Group group = group_of(arguments);
  load::Scenario scenario = arguments.scenario_file.empty()
                                ? load::Scenario{.groups = {group}}
                                : load::read_scenario(arguments.scenario_file, group);
  scenario.ramp_up = arguments.ramp_up.value_or(scenario.ramp_up);
  scenario.seconds = arguments.seconds.value_or(scenario.seconds);
  if (arguments.seed_option && arguments.seed_option->given()) scenario.seed = arguments.seed;
  for (const std::string& text : arguments.thresholds)
    scenario.thresholds.push_back(load::parse_threshold(text));
  return scenario;
}

/// Signs each stream a token with the last of `keys`. Empty if none are given.
load::TokenSource token_source(const SecretSource& keys) {
  if (!keys.given()) return {};
  // Two runs must not share a name, or one would take over the other's players.
  const std::string stem = fmt::format("bot-{:08x}-", std::random_device()());
  return [stem, key = read_keys(keys).back()](const load::Group& group, std::size_t stream) {
    return sign_token({.player = stem + std::to_string(stream + 1),
                       .room = group.room.empty() ? kDefaultRoom : group.room,
                       .role = group.players_per_stream > 1 ? JoinRole::kDriver : JoinRole::kPlayer,
                       .expires = unix_time() + kDefaultTokenSeconds},
                      key);
  };
}

/// So that a long run does not end with nowhere to put its report.
void check_report_file(const BotsArguments& arguments) {
  const std::filesystem::path& file = arguments.html_file;
  std::error_code unknown;
  const auto refuse = [&](std::string_view reason) {
    throw Error(fmt::format("{}: cannot write the report: {}", file.string(), reason));
  };
  if (std::filesystem::is_directory(file, unknown)) refuse("it is a folder");
  if (file.has_parent_path() && !std::filesystem::is_directory(file.parent_path(), unknown))
    refuse("there is no such folder");
  const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
  if (access(folder.c_str(), W_OK) != 0) refuse(std::strerror(errno));
  if (std::filesystem::equivalent(file, arguments.scenario_file, unknown)) refuse("it is the scenario");
}

int run_bots(const BotsArguments& arguments) {
  prepare_long_run(arguments.verbose);
  const load::Scenario scenario = scenario_of(arguments);
  if (!arguments.html_file.empty()) check_report_file(arguments);
  const bool tls = arguments.tls || !arguments.ca_file.empty();
  const load::Report report = play_with_progress(
      scenario, {tls ? Endpoint::with_tls(arguments.server, arguments.ca_file) : Endpoint(arguments.server),
                 token_source(arguments.keys)});

  std::cout << (arguments.json ? to_json(report) : to_text(report)) << std::flush;
  if (report.generator.is_bottleneck()) std::cerr << "warning: " << to_text(report.generator) << '\n';
  if (!arguments.html_file.empty()) write_file(arguments.html_file, to_html(report));
  require_no_losses(report);
  for (const load::Verdict& verdict : report.verdicts) {
    if (!verdict.passed) std::cerr << "failed: " << to_text(verdict, scenario) << '\n';
  }
  if (report.was_interrupted && !report.verdicts.empty())
    throw Error("it was stopped early, so its thresholds prove nothing");
  const load::Attendance& attendance = report.total.attendance;
  if (attendance.connected + attendance.refused < attendance.players)
    throw Error("it was stopped before all had joined");
  return report.meets_thresholds() ? 0 : kExitThresholdMissed;
}

void add_server_options(Subcommand& command, BotsArguments& arguments) {
  as_address(command.text("--server", arguments.server, "Its gRPC address")).show_default();
  command.flag("--tls", arguments.tls, "Speak TLS, trusting the system's certificates");
  command.name("--tls-ca", arguments.ca_file, "FILE", "Speak TLS, trusting these certificates");
  add_secrets(command, "--key-file", kKeysVariable, arguments.keys,
              "Sign each a token with the last of these keys");
}

void add_group_options(Subcommand& command, BotsArguments& arguments) {
  load::Group& group = arguments.group;
  command
      .number("--players-per-stream", group.players_per_stream, 1, kMaxEntitiesPerStream,
              "A stream of several sees only those")
      .show_default();
  command.name("--room", group.room, "NAME", "By default the server's first, or main with keys");
  command.name("--character", group.character, "NAME", "By default the room's first");
  command.choice("--behaviour", group.behaviour, bot_behaviours(),
                 "By default the mannequin wanders, and any other explores");
  command.name("--button", arguments.buttons, "NAME",
               "One that they may press; repeat it for more. By default all");
  command.number("--stuck-after", group.stuck_after, 0.1, kMostSeconds, "Seconds of getting nowhere")
      .show_default();
  command.choice("--pose", group.pose, load::pose_modes(), "What they ask for; by default recipe");
  command.choice("--encoding", group.encoding, load::encodings(), "How it is sent; by default packed");
  command.flag("--predict", group.predict, "Each predicts its own character");
}

void add_link_options(Subcommand& command, BotsArguments& arguments) {
  const auto milliseconds = [&](const std::string& flag, std::optional<double>& value,
                                const std::string& help) {
    return command.number(flag, value, 0, load::kMostFaultMilliseconds, help).type("MS");
  };
  milliseconds("--latency", arguments.latency_ms, "Added to the round trip");
  milliseconds("--jitter", arguments.jitter_ms, "The most that a message is later than that");
  const Option stall = milliseconds("--stall", arguments.stall_ms, "How long a stall holds everything up");
  command
      .number("--stall-every", arguments.group.link.stall_every, 0, kMostSeconds,
              "From one stall to the next")
      .type("SECONDS")
      .goes_with(stall);
  command.checked_by([&arguments] {
    const LinkFaults link = group_of(arguments).link;
    if (link.stall > 0.0 && link.stall >= link.stall_every) {
      throw Error("--stall is in milliseconds, and must be shorter than --stall-every, in seconds");
    }
  });
}

}  // namespace

load::Report play_with_progress(const load::Scenario& scenario, const load::Target& target) {
  const StatusLine line;
  return run_load_test(scenario, target,
                       {[&](const load::Sample& sample) { line.show(to_text(sample)); }, stop_requested});
}

void require_no_losses(const load::Report& report) {
  if (!report.lost_players) return;
  const load::Attendance& attendance = report.total.attendance;
  const auto commonest =
      std::ranges::max_element(attendance.failures, {}, [](const auto& each) { return each.second; });
  throw Error(fmt::format("{} of {} players could not join {}, and {} were dropped; the commonest reason: {}",
                          attendance.refused, attendance.players, report.server, attendance.disconnects,
                          commonest->first));
}

void add_bots(CommandLine& program) {
  const auto arguments = std::make_shared<BotsArguments>();
  Subcommand command = program.add("bots", "Load a server with real clients");
  const Option scenario =
      command.name("scenario", arguments->scenario_file, "FILE", "Groups of bots, and thresholds");
  add_server_options(command, *arguments);
  command.number("--players", arguments->group.players, 1, kMostPlayers, "How many")
      .show_default()
      .excludes(scenario);
  command.number("--ramp-up", arguments->ramp_up, 0, kMostSeconds, "Seconds over which they join")
      .show_default("0");
  command
      .number("--seconds", arguments->seconds, 0, kMostSeconds,
              "How long they are measured, once all have joined")
      .show_default("10");
  arguments->seed_option = command.number("--seed", arguments->seed, "For their choices").show_default();
  add_group_options(command, *arguments);
  add_link_options(command, *arguments);
  command
      .name("--require", arguments->thresholds, "THRESHOLD",
            "Exit with 3 unless it holds, as in 'server_tick_ms.p99 < 20'")
      .checked_by([](const std::string& text) { static_cast<void>(load::parse_threshold(text)); });
  command.flag("--json", arguments->json, "Print JSON");
  command.name("--html", arguments->html_file, "FILE", "Write a report with plots");
  add_verbose(command, arguments->verbose);
  command.exits_with([arguments] { return run_bots(*arguments); });
}

}  // namespace footfall
