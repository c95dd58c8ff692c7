// An inspection for scripts. They rely on these names: add fields freely, but rename none.

#include <nlohmann/json.hpp>

#include "shared/asset/suggest.h"
#include "shared/math/elementary.h"
#include "tools/import/inspect/inspection.h"

namespace footfall {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const glm::dvec3& vector) {
  return {vector.x, vector.y, vector.z};
}

Json to_json(const Clip& clip, const ClipMeasures& measures) {
  Json json;
  json["name"] = clip.name;
  json["seconds"] = clip.seconds;
  json["speed"] = measures.travel.speed;
  json["velocity"] = to_json(measures.travel.velocity);
  json["turn_rate"] = to_degrees(measures.travel.turn_rate);
  json["loop"] = clip.loop;
  json["loop_match"] = measures.seam.matches;
  json["loop_gap"] = measures.seam.metres;
  json["keys"] = clip.key_count;
  json["events"] = names_of(clip.events);
  return json;
}

Json notes_of_kind(const std::vector<unity::Note>& notes, unity::NoteKind kind) {
  Json list = Json::array();
  for (const unity::Note& note : notes) {
    if (note.kind != kind) continue;
    list.push_back({{"file", note.place.file},
                    {"line", note.place.line},
                    {"subject", note.subject},
                    {"text", note.text}});
  }
  return list;
}

}  // namespace

std::string to_json(const Inspection& inspection) {
  const Character& character = inspection.character;
  Json json;
  json["name"] = character.name;
  json["joints"] = names_of(character.skeleton);
  json["hips"] = inspection.hips == kNone ? Json() : Json(character.skeleton[inspection.hips].name);
  json["clips"] = json["parameters"] = json["layers"] = Json::array();
  for (std::size_t clip = 0; clip < character.clips.size(); ++clip) {
    json["clips"].push_back(to_json(character.clips[clip], inspection.clips[clip]));
  }
  for (const Parameter& parameter : character.controller.parameters) {
    json["parameters"].push_back({{"name", parameter.name}, {"type", to_string(parameter.type)}});
  }
  for (const Layer& layer : character.controller.layers) {
    json["layers"].push_back({{"name", layer.name}, {"states", names_of(layer.states)}});
  }
  json["curves"] = names_of(character.curves);
  json["buttons"] = character.controls.buttons;
  json["axes"] = character.controls.axes;
  json["hitboxes"] = names_of(character.hitboxes);
  json["attachments"] = names_of(character.attachments);
  json["capsule"] = {{"radius", character.capsule.radius}, {"height", character.capsule.height}};
  json["overrides"] = names_of(character.controller.overrides);
  json["ik"] = names_of(character.ik_chains);
  json["phase_bits"] = character.precision.phase_bits;
  json["weight_bits"] = character.precision.weight_bits;
  json["warnings"] = inspection.warnings;
  json["missing"] = notes_of_kind(inspection.origin.notes, unity::NoteKind::kMissing);
  json["ignored"] = notes_of_kind(inspection.origin.notes, unity::NoteKind::kIgnored);
  if (!inspection.origin.model.empty()) json["model"] = inspection.origin.model;
  if (inspection.pose) {
    Json& pose = json["pose"] = Json::object();
    for (std::size_t joint = 0; joint < character.skeleton.size(); ++joint) {
      pose[character.skeleton[joint].name] = to_json((*inspection.pose)[joint]);
    }
  }
  return json.dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

}  // namespace footfall
