// The top level of a character file: its version, parameters, curves and controls, and the order of the rest.

#include <algorithm>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "tools/import/bake/tracks.h"
#include "tools/import/character/read_hits.h"
#include "tools/import/rules/compile.h"
#include "tools/import/yaml/file.h"

namespace footfall::yaml {
namespace {

constexpr int kVersion = 1;

Parameter read_declaration(const Value& entry) {
  if (entry.is_map()) entry.allow({"type", "initial"});
  Parameter parameter{entry.key};
  parameter.type = (entry.is_map() ? entry.need("type") : entry)
                       .choice<ParameterType>("parameter type", {{"float", ParameterType::kFloat},
                                                                 {"int", ParameterType::kInt},
                                                                 {"bool", ParameterType::kBool},
                                                                 {"trigger", ParameterType::kTrigger}});
  const Value* initial = entry.find("initial");
  if (initial == nullptr) return parameter;
  switch (parameter.type) {
    case ParameterType::kFloat: parameter.initial = initial->real(); break;
    case ParameterType::kInt: parameter.initial = initial->integer(); break;
    case ParameterType::kBool:
    case ParameterType::kTrigger: parameter.initial = initial->flag() ? 1.0 : 0.0; break;
  }
  return parameter;
}

/// One that a wrapped controller has already takes the initial value given here.
void read_parameters(const Value& file, std::vector<Parameter>& parameters) {
  check_count(file.entries("parameters"), kMaxParameters - std::min(kMaxParameters, parameters.size()),
              "parameters");
  const std::vector<Parameter> wrapped = parameters;
  for (const Value& entry : file.entries("parameters")) {
    const Parameter parameter = read_declaration(entry);
    const Index known = index_by_name(wrapped, entry.key);
    if (known == kNone) {
      parameters.push_back(parameter);
    } else if (wrapped[known].type != parameter.type) {
      entry.fail("the controller has this parameter already, with another type");
    } else if (entry.find("initial") != nullptr) {
      parameters[known] = parameter;
    }
  }
}

void read_curves(const Value& file, Character& character) {
  drive_parameters(character);
  for (const Value& entry : file.entries("curves")) {
    if (index_by_name(character.controller.parameters, entry.key) != kNone) {
      entry.key_node().fail(
          "a curve named like a parameter rests at that parameter's 'initial'; set it there");
    }
    character.curves[at(entry, [&] { return add_curve(character.curves, entry.key); })].rest = entry.real();
  }
}

std::vector<RuleField> read_fields(std::span<const Value> entries) {
  std::vector<RuleField> fields;
  for (const Value& entry : entries) {
    if (entry.is_null()) {
      entry.fail(
          fmt::format("'{}' has no value; inside {{ }}, quote an expression that has a comma", entry.key));
    }
    if (!entry.is_scalar()) entry.fail_expecting("an expression");
    fields.push_back({entry.key, entry.scalar, entry.key_place, entry.place});
  }
  return fields;
}

ControlsSource read_controls(const Value& file) {
  ControlsSource source{.variables = read_fields(file.entries("variables"))};
  for (const Value& name : file.items("buttons"))
    source.buttons.push_back({.key = name.text(), .key_place = name.place});
  for (const Value& name : file.items("axes"))
    source.axes.push_back({.key = name.text(), .key_place = name.place});
  for (const Value& rule : file.items("controls")) source.rules.push_back(read_fields(rule.entries()));
  return source;
}

}  // namespace

void check_count(std::span<const Value> entries, std::size_t limit, std::string_view what) {
  if (entries.size() <= limit) return;
  entries[limit].fail(fmt::format("there are {} {}, and the limit is {}", entries.size(), what, limit));
}

Layer layer_of_clips(Character& character) {
  Layer layer{.name = "Base", .machines = {{.default_state = 0}}};
  for (Index clip = 0; clip < static_cast<Index>(character.clips.size()); ++clip) {
    layer.states.push_back(
        {.name = character.clips[clip].name, .motion = add_clip_motion(character.controller, clip)});
  }
  if (layer.states.empty()) layer.states.push_back({.name = "Rest"});
  return layer;
}

void read_character(const Value& file, Draft& draft) {
  check_version(file, kVersion);
  file.allow({"version",  "controller", "project",    "name",     "model",       "unit",        "joints",
              "clips",    "curves",     "parameters", "states",   "any_state",   "default",     "entry",
              "layers",   "masks",      "overrides",  "override", "ik",          "root_motion", "variables",
              "controls", "capsule",    "foot_ik",    "hitboxes", "attachments", "buttons",     "axes",
              "humanoid", "retarget",   "plant_feet", "weapons",  "guards"});
  const bool wraps = file.find("controller") != nullptr;
  if (!wraps) file.forbid({"project"}, "is for a Unity 'controller'");
  Character& character = draft.character;
  if (const Value* name = file.find("name")) character.name = name->text();
  if (const Value* mode = file.find("root_motion")) {
    character.root_motion =
        mode->choice<RootMotionMode>("root motion mode", {{"apply", RootMotionMode::kApply},
                                                          {"report", RootMotionMode::kReport},
                                                          {"off", RootMotionMode::kOff}});
  }
  const Value own = wraps ? read_controller(file, draft) : file;
  read_parameters(own, character.controller.parameters);
  if (!wraps) {
    read_model(own, draft);
    read_added_joints(own, character.skeleton);
  }
  read_body(own, draft);
  read_clips(own, draft);
  read_curves(own, character);
  read_fittings(own, draft);
  read_hitboxes(own, draft);
  read_layers(own, draft);
  read_overrides(own, character);
  if (wraps) warn_of_unplayed_clips(file, draft);
  settle_loops(own, draft);
  add_mirrored_twins(own, draft);
  read_attachment_moves(own, character);
  read_melee(own, draft);
  check_count(own.entries("ik"), kMaxIkChains, "IK chains");
  for (const Value& entry : own.entries("ik")) character.ik_chains.push_back(read_ik_chain(entry, draft));
  character.controls = compile_controls(read_controls(own), character);
}

}  // namespace footfall::yaml
