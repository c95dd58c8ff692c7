#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "tools/import/source/names.h"
#include "tools/load/plot.h"
#include "tools/load/report.h"

namespace footfall::load {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Footfall load test</title>
<style>
:root { color-scheme: light dark; --faint: #8883; --good: #1a8a4a; --bad: #d6402f }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin: 2rem 0 .5rem; font-size: 1.15rem }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 1.5rem }
figure { margin: 0 } figcaption { font-weight: 600 }
svg text { font-size: 12px; fill: currentColor } .grid { stroke: var(--faint) } .shade { fill: #8882 }
g path { fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round }
.line0 { color: #2f7fd6 } .line1 { color: #d9730d }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .15rem .8rem; border-bottom: 1px solid var(--faint); text-align: right }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
.pass { color: var(--good) } .fail { color: var(--bad) }
</style>
)";

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : printable(text)) {
    const bool is_markup = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    html += is_markup ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return html;
}

/// `text` is plain.
std::string element(std::string_view tag, std::string_view text, std::string_view style = "") {
  return fmt::format("<{0}{1}>{2}</{0}>", tag, style.empty() ? "" : fmt::format(R"( class="{}")", style),
                     escaped(text));
}

std::string outcome(const Report& report) {
  const bool passed = report.meets_thresholds() && !report.lost_players;
  const Attendance& attendance = report.total.attendance;
  std::string html = element("h1",
                             report.was_interrupted ? "Load test interrupted"
                             : passed               ? "Load test passed"
                                                    : "Load test failed",
                             passed && !report.was_interrupted ? "pass" : "fail");
  html += element(
      "p",
      fmt::format("{} of {} players joined {} in {:.1f} s (shaded), and were then measured for {:.1f} s.",
                  attendance.connected, attendance.players, report.server, report.joining_seconds,
                  report.seconds));
  if (report.generator.is_bottleneck())
    html += element("p", "Warning: " + to_text(report.generator) + '.', "fail");
  html += "<ul>";
  for (const Verdict& verdict : report.verdicts) {
    html += element("li", (verdict.passed ? "Passed: " : "Failed: ") + to_text(verdict, report.scenario),
                    verdict.passed ? "pass" : "fail");
  }
  for (const auto& [reason, count] : attendance.failures)
    html += element("li", fmt::format("{} lost: {}", count, reason), "fail");
  return html + "</ul>\n";
}

std::string plots(const Report& report) {
  std::vector<double> times;
  times.reserve(report.samples.size());
  for (const Sample& sample : report.samples) times.push_back(sample.time);
  const auto line = [&](std::string_view label, auto member) {
    Series series{label};
    for (const Sample& sample : report.samples) series.values.emplace_back(std::invoke(member, sample));
    return series;
  };
  const auto figure = [&](std::string_view title, const std::vector<Series>& lines) {
    return "<figure>" + element("figcaption", title) + plot(times, lines, report.joining_seconds) +
           "</figure>\n";
  };
  return R"(<div class="plots">)" +
         figure("Latency from input to snapshot, ms",
                {line("median", &Sample::input_p50_ms), line("p99", &Sample::input_p99_ms)}) +
         figure("Server tick, ms",
                {line("median", &Sample::tick_p50_ms), line("p99", &Sample::tick_p99_ms)}) +
         figure("Bandwidth for each stream, kbit/s", {line("", &Sample::kbit_per_stream)}) +
         figure("Bandwidth in all, Mbit/s", {line("", &Sample::total_mbit)}) +
         figure("Players", {line("", &Sample::players)}) +
         figure("Entities in view", {line("", &Sample::entities_in_view)}) + "</div>\n";
}

std::string figure_table(const Report& report) {
  std::vector<std::vector<Figure>> columns{figures_of(report.total)};
  std::string html = "<h2>Figures</h2><table><tr><th></th><th>All</th>";
  for (std::size_t i = 0; report.groups.size() > 1 && i < report.groups.size(); ++i) {
    columns.push_back(figures_of(report.groups[i]));
    html += element("th", report.scenario.groups[i].name);
  }
  for (std::size_t row = 0; row < columns.front().size(); ++row) {
    html += "</tr>\n<tr>" + element("td", columns.front()[row].name);
    for (const std::vector<Figure>& column : columns) {
      const Figure& figure = column[row];
      const int decimals = figure.is_count ? 0 : figure.value < 1.0 ? 3 : 2;
      html += element("td", figure.is_measured ? fmt::format("{:.{}f}", figure.value, decimals) : "none");
    }
  }
  return html + "</tr></table>\n";
}

std::string state_table(const CharacterCensus& character) {
  const auto listed = [&](std::uint32_t buttons) {
    return buttons == 0 ? "no button" : listed_briefly(character.button_names(buttons));
  };
  std::string html = element("h2", fmt::format("{}: {} of {} states visited", character.name,
                                               character.visited_count(), character.state_count()));
  html += element("p", fmt::format("It answers to holding {}, and to tapping {}.",
                                   listed(character.repertoire.held), listed(character.repertoire.tapped)));
  html += "<table><tr><th>State</th><th>Share of the time</th></tr>\n";
  for (const CharacterCensus::LayerCount& layer : character.layers) {
    for (const CharacterCensus::StateCount& state : layer.states) {
      const double share = static_cast<double>(state.sightings) /
                           static_cast<double>(std::max<std::uint64_t>(character.sightings, 1));
      html += "<tr>" + element("td", layer.name + '/' + state.path) +
              (state.sightings > 0 ? element("td", fmt::format("{:.2f}%", 100.0 * share))
                                   : element("td", "never", "fail")) +
              "</tr>\n";
    }
  }
  return html + "</table>\n";
}

std::string stuck_list(const Report& report) {
  if (report.findings.stuck.empty()) return "";
  std::string html = element("h2", fmt::format("{} got stuck", report.total.attendance.stuck)) + "<ul>";
  for (const StuckBot& bot : report.findings.stuck) html += element("li", to_text(bot));
  return html + "</ul>\n";
}

}  // namespace

std::string to_html(const Report& report) {
  std::string html =
      std::string(kHead) + outcome(report) + plots(report) + figure_table(report) + stuck_list(report);
  for (const auto& [hash, character] : report.findings.characters) html += state_table(character);
  return html + "</html>\n";
}

}  // namespace footfall::load
