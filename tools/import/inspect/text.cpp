// An inspection for people.

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "shared/asset/find_states.h"
#include "shared/asset/suggest.h"
#include "shared/math/elementary.h"
#include "tools/import/inspect/describe.h"
#include "tools/import/inspect/inspection.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

constexpr std::size_t kLineWidth = 100;
constexpr double kLeastShownSpeed = 0.05;  // Metres a second; below it a heading means nothing.

using Row = std::vector<std::string>;

/// Columns from `first_number` up to `last_number` are set to the right.
std::string table(std::vector<Row> rows, std::size_t first_number = 1, std::size_t last_number = 0) {
  std::vector<std::size_t> widths;
  for (Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = printable(row[column]);
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - row[column].size(), ' ');
      text += "  " + (column >= first_number && column <= last_number ? padding + row[column]
                                                                      : row[column] + padding);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string section(std::string_view title, const std::vector<std::string>& names) {
  if (names.empty()) return "";
  std::string text = fmt::format("\n{} ({})\n", title, names.size());
  std::string line;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!line.empty() && line.size() + names[i].size() > kLineWidth)
      text += " " + std::exchange(line, "") + "\n";
    line += " " + printable(names[i]) + (i + 1 < names.size() ? "," : "");
  }
  return text + " " + line + "\n";
}

/// With no "-0".
std::string fixed(double value, int places) {
  const double scale = std::pow(10.0, places);
  return fmt::format("{:.{}f}", std::round(value * scale) / scale + 0.0, places);
}

std::string clips_section(const Inspection& inspection) {
  const std::vector<Clip>& clips = inspection.character.clips;
  if (clips.empty()) return "";
  std::vector<Row> rows{{"name", "seconds", "keys", "m/s", "heading", "deg/s", "events", "plays", "ends"}};
  for (std::size_t i = 0; i < clips.size(); ++i) {
    const auto& [travel, seam] = inspection.clips[i];
    const double heading = to_degrees(arc_tangent(travel.velocity.x, travel.velocity.z));
    rows.push_back({clips[i].name, fixed(clips[i].seconds, 2), std::to_string(clips[i].key_count),
                    fixed(travel.speed, 2), travel.speed < kLeastShownSpeed ? "" : fixed(heading, 0),
                    fixed(to_degrees(travel.turn_rate), 0), std::to_string(clips[i].events.size()),
                    clips[i].loop ? "loop" : "once",
                    seam.matches ? "match"
                                 : fmt::format("differ by {:.2f} m, {:.0f} deg", seam.metres,
                                               to_degrees(seam.radians))});
  }
  return fmt::format("\nClips ({}); angles are positive to the left\n{}", clips.size(),
                     table(std::move(rows), 1, 6));
}

std::string describe_targets(const Layer& layer, const std::vector<Transition>& transitions) {
  std::string text;
  for (const Transition& transition : transitions) {
    const Route& route = transition.route;
    text += text.empty() ? "to " : ", ";
    if (route.kind == TargetKind::kState) text += layer.states[route.target].name;
    if (route.kind == TargetKind::kMachine) text += layer.machines[route.target].name;
    if (route.kind == TargetKind::kExit) text += "exit";
  }
  return text;
}

std::string layer_section(const Character& character, Index index) {
  const Controller& controller = character.controller;
  const Layer& layer = controller.layers[index];
  const Layer& graph = controller.graph_of(index);

  std::vector<Row> rows;
  for (Index state = 0; state < static_cast<Index>(graph.states.size()); ++state) {
    const std::string path = path_of(controller, {layer.sync ? layer.sync->source : index, state});
    rows.push_back(
        {path.substr(graph.name.size() + 1) +
             (state == graph.machines.front().default_state ? " (default)" : ""),
         describe_motion(character, layer.sync ? layer.sync->motions[state] : graph.states[state].motion),
         layer.sync ? "" : describe_targets(layer, layer.states[state].transitions)});
    const std::span<const std::string> behaviours = controller.behaviours_of(index, state);
    if (!behaviours.empty())
      rows.back().push_back(fmt::format("behaviours: {}", fmt::join(behaviours, ", ")));
  }
  if (!layer.any_state.empty()) rows.push_back({"any state", "", describe_targets(layer, layer.any_state)});
  return "\nLayer " + printable(describe_layer(controller, index)) + "\n" + table(std::move(rows));
}

std::string attachments_section(const Character& character) {
  std::vector<Row> rows;
  for (const Attachment& attachment : character.attachments) {
    std::vector<std::string> sockets;
    for (const Index joint : attachment.sockets) sockets.push_back(character.skeleton[joint].name);
    rows.push_back({attachment.name, fmt::format("at {}", fmt::join(sockets, " or "))});
  }
  return rows.empty() ? "" : fmt::format("\nAttachments ({})\n{}", rows.size(), table(rows));
}

std::string capsule_line(const Character& character) {
  const Capsule& capsule = character.capsule;
  return fmt::format("\nCapsule: {:.3g} m high, radius {:.3g} m, steps to {:.3g} m, slopes to {:g} deg{}\n",
                     capsule.height, capsule.radius, capsule.step_height, capsule.slope_limit,
                     character.foot_ik.legs.empty() ? "" : "; foot IK");
}

std::string pose_section(const Skeleton& skeleton, const std::vector<glm::dvec3>& pose) {
  std::vector<Row> rows{{"joint", "x", "y", "z"}};
  for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
    rows.push_back(
        {skeleton[joint].name, fixed(pose[joint].x, 4), fixed(pose[joint].y, 4), fixed(pose[joint].z, 4)});
  }
  return "\nPose, in metres\n" + table(std::move(rows), 1, 3);
}

/// The origin's notes come first among the warnings.
std::string warnings_section(const Inspection& inspection) {
  constexpr std::string_view kLabels[] = {"warning", "missing", "ignored"};
  const std::vector<unity::Note>& notes = inspection.origin.notes;
  std::string text = inspection.warnings.empty() ? "" : "\n";
  for (std::size_t i = 0; i < inspection.warnings.size(); ++i) {
    const unity::NoteKind kind = i < notes.size() ? notes[i].kind : unity::NoteKind::kWarning;
    text +=
        fmt::format("{}: {}\n", kLabels[static_cast<std::size_t>(kind)], printable(inspection.warnings[i]));
  }
  return text;
}

}  // namespace

std::string to_text(const Inspection& inspection) {
  const Character& character = inspection.character;
  std::string text = fmt::format(
      "{}: {}; recipes take {} bits of phase and {} of weight\n", printable(character.name),
      inspection.hips == kNone ? "no hips" : "hips at " + printable(character.skeleton[inspection.hips].name),
      character.precision.phase_bits, character.precision.weight_bits);
  if (!inspection.origin.model.empty()) text += "Model: " + printable(inspection.origin.model) + '\n';
  text += section("Joints", names_of(character.skeleton));
  text += clips_section(inspection);
  text += section("Curves", names_of(character.curves));
  std::vector<std::string> parameters;
  for (const Parameter& parameter : character.controller.parameters) {
    parameters.push_back(fmt::format("{} ({})", parameter.name, to_string(parameter.type)));
  }
  text += section("Parameters", parameters);
  text += section("Buttons", character.controls.buttons);
  text += section("Axes", character.controls.axes);
  for (Index layer = 0; layer < static_cast<Index>(character.controller.layers.size()); ++layer)
    text += layer_section(character, layer);
  text += section("Overrides", names_of(character.controller.overrides));
  text += section("IK chains", names_of(character.ik_chains));
  text += section("Hitboxes", names_of(character.hitboxes));
  text += attachments_section(character);
  text += capsule_line(character);
  if (inspection.pose) text += pose_section(character.skeleton, *inspection.pose);
  return text + warnings_section(inspection);
}

}  // namespace footfall
