#include "tools/load/scenario.h"

#include <cmath>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "tools/import/source/names.h"
#include "tools/import/yaml/file.h"
#include "tools/load/limits.h"

namespace footfall::load {
namespace {

constexpr int kFileVersion = 1;

using yaml::Value;

std::size_t whole(const Value& value, double least, double most) {
  const double number = value.number(least, most);
  if (number != std::floor(number)) value.fail_expecting("a whole number");
  return static_cast<std::size_t>(number);
}

template <typename Meaning>
Meaning word(const Value& value, std::string_view what, const std::map<std::string, Meaning>& meanings) {
  std::vector<std::string> words;
  for (const auto& [spelling, meaning] : meanings) {
    if (spelling == value.text()) return meaning;
    words.push_back(spelling);
  }
  value.fail(unknown_name(what, value.text(), words));
}

void read_thresholds(const Value& owner, std::optional<std::size_t> group,
                     std::vector<Threshold>& thresholds) {
  const Value* list = owner.find("require");
  if (list == nullptr) return;
  for (const Value& each : list->one_or_more()) {
    const std::string& text = each.text();
    try {
      thresholds.push_back(parse_threshold(text));
    } catch (const Error& error) {
      each.fail(error.what());
    }
    thresholds.back().group = group;
  }
}

void read_link(const Value& entry, LinkFaults& link) {
  const auto milliseconds = [&](std::string_view key, double& seconds) {
    if (const Value* value = entry.find(key)) seconds = value->number(0.0, kMostFaultMilliseconds) / 1000.0;
  };
  milliseconds("latency", link.round_trip);
  milliseconds("jitter", link.jitter);
  milliseconds("stall", link.stall);
  if (const Value* every = entry.find("stall_every")) link.stall_every = every->number(0.0, kMostSeconds);
  if (link.stall > 0.0 ? link.stall >= link.stall_every : link.stall_every > 0.0) {
    entry.key_node().fail("stalls need `stall`, in milliseconds, and a longer `stall_every`, in seconds");
  }
}

Group read_group(const Value& entry, Group group) {
  entry.allow({"players", "players_per_stream", "room", "character", "behaviour", "buttons", "pose",
               "encoding", "predict", "latency", "jitter", "stall", "stall_every", "stuck_after", "require"});
  group.name = printable(entry.key);
  group.players = whole(entry.need("players"), 1.0, kMostPlayers);
  if (const Value* count = entry.find("players_per_stream")) {
    group.players_per_stream = whole(*count, 1.0, kMaxEntitiesPerStream);
  }
  entry.get("room", group.room);
  entry.get("character", group.character);
  entry.get("predict", group.predict);
  if (const Value* name = entry.find("behaviour"))
    group.behaviour = word(*name, "behaviour", bot_behaviours());
  if (const Value* name = entry.find("pose")) group.pose = word(*name, "pose", pose_modes());
  if (const Value* name = entry.find("encoding")) group.encoding = word(*name, "encoding", encodings());
  if (const Value* seconds = entry.find("stuck_after")) group.stuck_after = seconds->positive();
  if (const Value* buttons = entry.find("buttons")) {
    std::vector<std::string> names;
    for (const Value& name : buttons->one_or_more()) names.push_back(name.text());
    group.buttons = std::move(names);
    group.buttons_place = to_string(buttons->place);
  }
  read_link(entry, group.link);
  return group;
}

}  // namespace

const std::map<std::string, PoseMode>& pose_modes() {
  static const std::map<std::string, PoseMode> words = {
      {"recipe", PoseMode::kRecipe}, {"joints", PoseMode::kJoints}, {"none", PoseMode::kNoPose}};
  return words;
}

const std::map<std::string, Encoding>& encodings() {
  static const std::map<std::string, Encoding> words = {{"packed", Encoding::kPacked},
                                                        {"plain", Encoding::kPlain}};
  return words;
}

Scenario read_scenario(const std::filesystem::path& path, const Group& defaults) {
  const Value file = yaml::read(path);
  yaml::check_version(file, kFileVersion);
  file.allow({"version", "ramp_up", "seconds", "seed", "groups", "require"});

  Scenario scenario;
  if (const Value* seconds = file.find("ramp_up")) scenario.ramp_up = seconds->number(0.0, kMostSeconds);
  if (const Value* seconds = file.find("seconds")) scenario.seconds = seconds->number(0.0, kMostSeconds);
  if (const Value* seed = file.find("seed")) scenario.seed = whole(*seed, 0.0, yaml::kLargest);
  read_thresholds(file, std::nullopt, scenario.thresholds);

  const Value& groups = file.need("groups");
  double players = 0.0;
  for (const Value& entry : groups.entries()) {
    scenario.groups.push_back(read_group(entry, defaults));
    read_thresholds(entry, scenario.groups.size() - 1, scenario.thresholds);
    players += static_cast<double>(scenario.groups.back().players);
    if (players > kMostPlayers) entry.key_node().fail("with this group there are over a million players");
  }
  if (scenario.groups.empty()) groups.fail_expecting("a group or more, as in `walkers: { players: 10 }`");
  return scenario;
}

}  // namespace footfall::load
