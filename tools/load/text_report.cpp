#include <fmt/core.h>

#include "tools/import/source/names.h"
#include "tools/load/report.h"

namespace footfall::load {
namespace {

constexpr std::size_t kMostStuckShown = 5;

std::string spread_row(std::string_view label, const Distribution& values, double scale = 1.0) {
  if (values.empty()) return "";
  return fmt::format("{:<22}{:>9.1f}{:>9.1f}{:>9.1f}\n", label, values.quantile(0.5) * scale,
                     values.quantile(0.99) * scale, values.max() * scale);
}

std::string milliseconds(const std::optional<double>& value) {
  return value ? fmt::format("{:.1f} ms", *value) : "-";
}

std::string heading(const Report& report) {
  const Attendance& attendance = report.total.attendance;
  return fmt::format(
      "measured   for {:.1f} s{}\nplayers    {} of {} joined, {} dropped, {} stuck, {:.1f} m travelled "
      "each\n",
      report.seconds, report.was_interrupted ? ", and stopped early" : "", attendance.connected,
      attendance.players, attendance.disconnects, attendance.stuck, report.total.distance_m());
}

std::string totals(const Summary& total) {
  const Attendance& attendance = total.attendance;
  const Tally& tally = total.tally;
  return fmt::format(
             "snapshots  {} of {} arrived ({:.2f}%), {:.1f} entities in view, {:.0f}% moving\n"
             "bytes      {:.2f} for each of {} entity updates, {:.1f} kbit/s for each stream\n\n",
             tally.snapshots_received, total.snapshots_expected, total.delivered_percent(),
             total.entities_in_view(), total.moving_percent(), total.bytes_per_entity_update(),
             tally.entity_updates, total.kbit_per_stream()) +
         fmt::format("{:<22}{:>9}{:>9}{:>9}\n", "", "p50", "p99", "max") +
         spread_row("join, ms", attendance.join_ms) +
         spread_row("input to snapshot, ms", tally.input_to_snapshot_ms) +
         spread_row("correction, mm", tally.correction_m, 1000.0) +
         spread_row("server tick, ms", tally.server_tick_ms);
}

std::string groups(const Report& report) {
  std::string text = fmt::format("\n{:<22}{:>9}{:>9}{:>9}{:>9}{:>14}\n", "group", "joined", "arrived",
                                 "in view", "kbit/s", "input p99, ms");
  for (std::size_t i = 0; i < report.groups.size(); ++i) {
    const Summary& group = report.groups[i];
    text += fmt::format("{:<22}{:>9}{:>8.2f}%{:>9.1f}{:>9.1f}{:>14.1f}\n", report.scenario.groups[i].name,
                        group.attendance.connected, group.delivered_percent(), group.entities_in_view(),
                        group.kbit_per_stream(), group.tally.input_to_snapshot_ms.quantile(0.99));
  }
  return text;
}

std::string states(const CharacterCensus& character) {
  std::vector<std::string> missed;
  for (const CharacterCensus::LayerCount& layer : character.layers) {
    for (const CharacterCensus::StateCount& state : layer.states) {
      if (state.sightings > 0) continue;
      missed.push_back(&layer == character.layers.data() ? state.path : layer.name + '/' + state.path);
    }
  }
  return printable(fmt::format("{}: {} of {} states visited{}{}", character.name, character.visited_count(),
                               character.state_count(), missed.empty() ? "" : "; not ",
                               listed_briefly(missed))) +
         '\n';
}

}  // namespace

std::string to_text(const Report& report) {
  const bool is_measured = report.total.snapshots_expected > 0;
  std::string text = heading(report) + (is_measured ? totals(report.total) : "");
  if (is_measured && report.groups.size() > 1) text += groups(report);
  if (!report.findings.characters.empty()) text += '\n';
  for (const auto& [hash, character] : report.findings.characters) text += states(character);
  const std::vector<StuckBot>& stuck = report.findings.stuck;
  for (std::size_t i = 0; i < std::min(stuck.size(), kMostStuckShown); ++i)
    text += "stuck: " + to_text(stuck[i]) + '\n';
  for (const auto& [reason, count] : report.total.attendance.failures) {
    text += fmt::format("{} lost: {}\n", count, printable(reason));
  }
  if (!report.verdicts.empty()) text += '\n';
  for (const Verdict& verdict : report.verdicts) {
    text += fmt::format("{}  {}\n", verdict.passed ? "pass" : "FAIL", to_text(verdict, report.scenario));
  }
  return text;
}

std::string to_text(const Verdict& verdict, const Scenario& scenario) {
  const auto& [figure, relation, bound, group] = verdict.threshold;
  return fmt::format("{} {} {}{}: it was {}", figure, relation, bound,
                     group ? " in " + scenario.groups[*group].name : "",
                     verdict.value ? fmt::format("{:.6g}", *verdict.value) : "never measured");
}

std::string_view to_text(StuckKind kind) {
  return kind == StuckKind::kBlocked ? "blocked" : kind == StuckKind::kFalling ? "falling" : "frozen";
}

std::string to_text(const StuckBot& bot) {
  return printable(fmt::format("entity {} of {} is {} in {}/{}, at ({:.1f}, {:.1f}, {:.1f})", bot.entity,
                               bot.group, to_text(bot.kind), bot.layer, bot.state, bot.position.x,
                               bot.position.y, bot.position.z));
}

std::string to_text(const GeneratorLoad& generator) {
  return fmt::format(
      "the bots were the bottleneck: they used {:.0f}% of a core, and {:.1f}% of their frames were late. The "
      "figures "
      "may understate the server. Give them a core of their own, or share them among more processes",
      generator.busy_percent, generator.late_percent);
}

std::string to_text(const Sample& sample) {
  return fmt::format("{:3.0f} s  {:.0f} bots{}  {:.0f} in view  {:.1f} Mbit/s  input p99 {}  tick {}",
                     sample.time, sample.players, sample.is_joining ? ", joining" : "",
                     sample.entities_in_view, sample.total_mbit, milliseconds(sample.input_p99_ms),
                     milliseconds(sample.tick_p50_ms));
}

}  // namespace footfall::load
