#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <memory>
#include <string>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "shared/motion/step.h"
#include "tools/bench/character_cost.h"
#include "tools/cli/character_argument.h"
#include "tools/cli/commands.h"
#include "tools/cli/common_options.h"
#include "tools/import/level/load_level.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

struct BenchArguments {
  CharacterArgument character;
  std::string level = "flat";
  std::size_t entities = 5000;
  std::size_t ticks = 100;      ///< That are timed.
  int rate = kDefaultTickRate;  ///< Hz.
  bool json = false;
};

constexpr int kReportVersion = 1;
constexpr double kMostTicks = 1e5;

/// Below this, the bots have not found how to drive the character, and it plays little but its idle.
constexpr double kLeastShareMoving = 0.25;

struct Report {
  const BenchArguments& arguments;
  const Schema& character;
  CharacterCost cost;

  /// How many fill a core, if each takes `seconds` in every tick. Rounded down to two digits.
  [[nodiscard]] std::int64_t per_core(double seconds) const {
    const double count = 1.0 / (seconds * arguments.rate);
    const double unit = std::pow(10.0, std::max(0.0, std::floor(std::log10(count)) - 1.0));
    return static_cast<std::int64_t>(std::floor(count / unit) * unit);
  }

  [[nodiscard]] double kilobits_a_second(const CharacterCost::Bytes& bytes) const {
    return bytes.per_entity_tick * static_cast<double>(kEntitiesInView) * arguments.rate * 8.0 / 1000.0;
  }
};

std::string to_json(const Report& report) {
  using Json = nlohmann::ordered_json;
  const CharacterCost& cost = report.cost;
  const auto time = [&](double seconds) {
    return Json{{"ns", seconds * 1e9}, {"per_core", report.per_core(seconds)}};
  };
  const auto sent = [&](const CharacterCost::Bytes& bytes) {
    return Json{{"per_update", bytes.per_update}, {"per_entity_tick", bytes.per_entity_tick}};
  };
  const Json json{{"version", kReportVersion},
                  {"character", printable(report.character.name)},
                  {"joints", report.character.joint_count},
                  {"entities", report.arguments.entities},
                  {"tick_rate", report.arguments.rate},
                  {"instruction_set", pose_instruction_set()},
                  {"share_moving", cost.share_moving},
                  {"clips_playing", cost.clips_playing},
                  {"tick", time(cost.tick)},
                  {"pose_in_batch", time(cost.pose_in_batch)},
                  {"pose_alone", time(cost.pose_alone)},
                  {"tick_and_pose", time(cost.tick + cost.pose_in_batch)},
                  {"memory_bytes", cost.memory ? Json(*cost.memory) : Json()},
                  {"bytes",
                   {{"in_view", kEntitiesInView},
                    {"none", sent(cost.no_pose)},
                    {"recipe", sent(cost.recipe)},
                    {"joints", sent(cost.joints)}}}};
  return json.dump(2) + '\n';
}

std::string to_text(const Report& report) {
  const CharacterCost& cost = report.cost;
  std::string text =
      fmt::format("{}: {} joints; {} bots on '{}', {:.0f}% moving, playing {:.1f} clips each\n",
                  printable(report.character.name), report.character.joint_count, report.arguments.entities,
                  printable(report.arguments.level), 100.0 * cost.share_moving, cost.clips_playing);
  const auto row = [&](std::string_view label, const auto& first, const auto& second) {
    text += fmt::format("{:<22}{:>16}{:>26}\n", label, first, second);
  };
  const auto time = [&](std::string_view label, double seconds) {
    row(label, fmt::format("{:.2f} µs", seconds * 1e6), report.per_core(seconds));
  };
  const auto sent = [&](std::string_view label, const CharacterCost::Bytes& bytes) {
    row(label, fmt::format("{:.1f} bytes", bytes.per_update),
        fmt::format("{:.0f} kbit/s", report.kilobits_a_second(bytes)));
  };

  text += '\n';
  row("", "each", fmt::format("on one core at {} Hz", report.arguments.rate));
  time("tick", cost.tick);
  time("pose, in a batch", cost.pose_in_batch);
  time("pose, one at a time", cost.pose_alone);
  time("tick and pose", cost.tick + cost.pose_in_batch);
  if (cost.memory) text += fmt::format("{:<22}{:>13.1f} kB\n", "memory", *cost.memory / 1000.0);

  text += '\n';
  row("", "each update", fmt::format("with {} in view", kEntitiesInView));
  sent("sent with no pose", cost.no_pose);
  sent("sent as a recipe", cost.recipe);
  sent("sent as joints", cost.joints);
  return text + "\nConnections cost more than characters do. To load a real server, use `footfall bots`.\n";
}

void run_bench(const BenchArguments& arguments) {
  const RoomSettings room{
      .characters = {std::make_shared<const ServedCharacter>(load_and_warn(arguments.character).character)},
      .level = load_level(arguments.level),
      .tick_rate = arguments.rate};
  const Report report{arguments, room.characters.front()->schema,
                      measure_cost(room, arguments.entities, arguments.ticks)};
  std::cout << (arguments.json ? to_json(report) : to_text(report));
  if (report.cost.share_moving < kLeastShareMoving) {
    std::cerr
        << "warning: the bots hardly moved this character, so real play will cost more. Give it controls "
           "that read `move`; for a Unity controller, `footfall init` writes some\n";
  }
}

}  // namespace

void add_bench(CommandLine& program) {
  const auto arguments = std::make_shared<BenchArguments>();
  Subcommand command = program.add("bench", "Measure what a character costs a core, and its bytes");
  add_character_argument(command, arguments->character);
  add_level(command, arguments->level);
  command.number("--entities", arguments->entities, 1, kMostPlayers, "How many play it").show_default();
  command.number("--ticks", arguments->ticks, 1, kMostTicks, "How many are timed").show_default();
  command.number("--rate", arguments->rate, kMinTickRate, kMaxTickRate, "Ticks a second").show_default();
  command.flag("--json", arguments->json, "Print JSON");
  command.runs([arguments] { run_bench(*arguments); });
}

}  // namespace footfall
