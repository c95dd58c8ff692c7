#include <nlohmann/json.hpp>

#include "tools/load/report.h"

namespace footfall::load {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kReportVersion = 1;

void add_figures(const Summary& summary, Json& json) {
  for (const auto& [name, value, is_count, is_measured] : figures_of(summary)) {
    const std::size_t dot = name.find('.');
    Json& place = dot == std::string::npos ? json[name] : json[name.substr(0, dot)][name.substr(dot + 1)];
    if (is_measured) place = is_count ? Json(static_cast<std::uint64_t>(value)) : Json(value);
  }
  json["failures"] = summary.attendance.failures;
}

Json json_of(const CharacterCensus& character) {
  Json states = Json::array();
  for (const CharacterCensus::LayerCount& layer : character.layers) {
    for (const CharacterCensus::StateCount& state : layer.states) {
      states.push_back({{"layer", layer.name}, {"state", state.path}, {"sightings", state.sightings}});
    }
  }
  return {{"name", character.name},
          {"held_buttons", character.button_names(character.repertoire.held)},
          {"tapped_buttons", character.button_names(character.repertoire.tapped)},
          {"states", states}};
}

Json json_of(const StuckBot& bot) {
  return {{"entity", bot.entity},      {"group", bot.group},
          {"kind", to_text(bot.kind)}, {"layer", bot.layer},
          {"state", bot.state},        {"position", {bot.position.x, bot.position.y, bot.position.z}}};
}

Json json_of(const Verdict& verdict, const Scenario& scenario) {
  const auto& [figure, relation, bound, group] = verdict.threshold;
  return {{"figure", figure},
          {"relation", relation},
          {"bound", bound},
          {"group", group ? Json(scenario.groups[*group].name) : Json()},
          {"value", verdict.value ? Json(*verdict.value) : Json()},
          {"passed", verdict.passed}};
}

}  // namespace

std::string to_json(const Report& report) {
  Json json{
      {"version", kReportVersion}, {"seconds", report.seconds}, {"interrupted", report.was_interrupted}};
  add_figures(report.total, json);
  json["generator"] = {{"busy_percent", report.generator.busy_percent},
                       {"late_percent", report.generator.late_percent},
                       {"bottleneck", report.generator.is_bottleneck()}};
  for (std::size_t i = 0; i < report.groups.size(); ++i) {
    add_figures(report.groups[i], json["groups"][report.scenario.groups[i].name]);
  }
  for (const char* list : {"characters", "stuck_bots", "thresholds"}) json[list] = Json::array();
  for (const auto& [hash, character] : report.findings.characters)
    json["characters"].push_back(json_of(character));
  for (const StuckBot& bot : report.findings.stuck) json["stuck_bots"].push_back(json_of(bot));
  for (const Verdict& verdict : report.verdicts)
    json["thresholds"].push_back(json_of(verdict, report.scenario));
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace footfall::load
