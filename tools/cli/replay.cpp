#include "server/record/replay.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <string>
#include <system_error>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "server/world/room.h"
#include "shared/asset/error.h"
#include "tools/cli/commands.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

struct ReplayArguments {
  std::string file;
  bool hashes = false;  ///< Print each tick's state hash.
  bool json = false;
};

std::string hex(std::uint64_t hash) {
  return fmt::format("{:016x}", hash);
}

ReplayReport replay_file(const ReplayArguments& arguments) {
  if (std::error_code ignored; std::filesystem::is_directory(arguments.file, ignored)) {
    throw Error("this is a folder; name one of the .ffr files in it");
  }
  std::ifstream file(arguments.file, std::ios::binary);
  if (!file) throw Error("cannot open it: " + std::generic_category().message(errno));
  return replay(file, [&](const Room& room) {
    if (arguments.hashes) std::cout << room.now() << ' ' << hex(room.hash()) << '\n';
  });
}

std::string to_json(const ReplayReport& report) {
  nlohmann::ordered_json json{{"room", printable(report.room)},
                              {"footfall_version", printable(report.footfall_version)},
                              {"simulation_version", report.simulation_version},
                              {"another_simulation", report.is_from_another_simulation()},
                              {"tick_rate", report.tick_rate},
                              {"ticks", report.ticks},
                              {"hash", hex(report.hash)},
                              {"ticks_run", report.ticks_run},
                              {"cut_at", nullptr},
                              {"divergence", nullptr}};
  if (report.cut_at) json["cut_at"] = *report.cut_at;
  if (const std::optional<Divergence>& found = report.divergence) {
    json["divergence"] = {{"tick", found->tick},
                          {"entity", nullptr},
                          {"only_hits", found->only_hits},
                          {"recorded_hash", hex(found->recorded_hash)},
                          {"replayed_hash", hex(found->replayed_hash)}};
    if (found->entity != 0) json["divergence"]["entity"] = found->entity;
  }
  return json.dump(2) + '\n';
}

std::string to_text(const ReplayReport& report) {
  std::string text;
  if (report.ticks > 0) {
    text = fmt::format("room '{}': ticks 1 to {} match ({:.1f} s), and the last hash is {}\n",
                       printable(report.room), report.ticks,
                       static_cast<double>(report.ticks) / report.tick_rate, hex(report.hash));
  }
  if (report.divergence && report.is_from_another_simulation()) {
    text += fmt::format("ticks {} to {} were run, and do not show the game exactly as it was played\n",
                        report.divergence->tick, report.ticks_run);
  }
  if (report.cut_at) {
    text += fmt::format(
        "the file is cut short after byte {}, {}: its server crashed, ran out of disk or is "
        "still writing\n",
        *report.cut_at, report.ticks_run > 0 ? "its last whole record" : "before any tick");
  }
  return text.empty() && !report.divergence ? "the file holds no tick\n" : text;
}

std::string describe(const Divergence& found, const ReplayReport& report) {
  if (report.is_from_another_simulation()) {
    return fmt::format(
        "it was made by another version, and cannot be verified from tick {} on: Footfall {} has simulation "
        "{}, "
        "and this one ({}) has {}. Replay it with the version that made it",
        found.tick, report.footfall_version, report.simulation_version, FOOTFALL_VERSION, kSimulationVersion);
  }
  const std::string where = found.only_hits     ? "its melee hits"
                            : found.entity != 0 ? fmt::format("entity {}", found.entity)
                                                : "more than one entity";
  return fmt::format(
      "tick {} differs, in {}: its hash was {} and is now {}. Either the game changed an entity other than "
      "by a "
      "command or a hook, or this build ({}) does not play as the one that recorded it ({})",
      found.tick, where, hex(found.recorded_hash), hex(found.replayed_hash), FOOTFALL_VERSION,
      report.footfall_version);
}

void run_replay(const ReplayArguments& arguments) {
  try {
    const ReplayReport report = replay_file(arguments);
    // With --hashes, standard output is those alone, for diff.
    (arguments.hashes ? std::cerr : std::cout) << (arguments.json ? to_json(report) : to_text(report));
    if (report.divergence) throw Error(describe(*report.divergence, report));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", arguments.file, error.what()));
  }
}

}  // namespace

void add_replay(CommandLine& program) {
  const auto arguments = std::make_shared<ReplayArguments>();
  Subcommand command = program.add("replay", "Run a recording again, and check its state hashes");
  command.text("FILE", arguments->file, "A .ffr file that --record wrote").required();
  const Option json = command.flag("--json", arguments->json, "Print JSON");
  command.flag("--hashes", arguments->hashes, "Print each tick's state hash").excludes(json);
  command.runs([arguments] { run_replay(*arguments); });
}

}  // namespace footfall
