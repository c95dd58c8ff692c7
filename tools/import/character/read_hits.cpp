#include "tools/import/character/read_hits.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "shared/asset/find_states.h"
#include "shared/asset/limits.h"
#include "tools/import/humanoid/hitboxes.h"

namespace footfall::yaml {
namespace {

constexpr double kLeastHitRadius = 0.001;  // Metres.
constexpr double kMostRadius = 1000.0;
constexpr double kAroundImpact = 0.1;  // Seconds that a window is open on each side of its event.

/// A point in the space of `joint`, or another joint's place there at rest.
glm::vec3 read_point(const Value& node, Index joint, const Skeleton& skeleton) {
  if (!node.is_scalar()) return node.vector();
  const LocalPose rest = rest_pose(skeleton);
  const glm::dmat4 space = model_matrix(skeleton, rest, joint);
  if (glm::determinant(space) == 0.0)
    node.fail("the capsule's joint has a scale of 0; give [x, y, z] instead");
  return position_of(glm::inverse(space) * model_matrix(skeleton, rest, read_joint(node, skeleton)));
}

/// Changes what `entry` gives, and leaves the rest.
void amend_shape(const Value& entry, const Skeleton& skeleton, Hitbox& shape) {
  if (const Value* radius = entry.find("radius")) shape.radius = radius->real(kLeastHitRadius, kMostRadius);
  if (const Value* from = entry.find("from")) shape.from = read_point(*from, shape.joint, skeleton);
  if (const Value* to = entry.find("to")) shape.to = read_point(*to, shape.joint, skeleton);
}

Hitbox read_shape(const Value& entry, const Skeleton& skeleton) {
  const Value* joint = entry.find("joint");
  Hitbox shape{entry.key, read_joint(joint != nullptr ? *joint : entry.key_node(), skeleton)};
  static_cast<void>(entry.need("radius"));
  amend_shape(entry, skeleton, shape);
  if (entry.find("to") == nullptr) shape.to = shape.from;
  return shape;
}

std::vector<Hitbox> generated(const Value& wish, const Draft& draft) {
  if (!draft.avatar) {
    wish.fail("the model is not known as a humanoid; name its bones with 'humanoid', or list the hitboxes");
  }
  return humanoid_hitboxes(*draft.avatar);
}

void read_hitbox(const Value& entry, const Skeleton& skeleton, std::vector<Hitbox>& hitboxes) {
  if (entry.is_flag() && !entry.flag()) {
    hitboxes.erase(hitboxes.begin() + entry.key_node().index_in(hitboxes, "hitbox"));
    return;
  }
  entry.allow({"joint", "from", "to", "radius"});
  const Index known = index_by_name(hitboxes, entry.key);
  if (known == kNone) {
    hitboxes.push_back(read_shape(entry, skeleton));
  } else if (entry.find("joint") != nullptr) {
    hitboxes[known] = read_shape(entry, skeleton);
  } else {
    amend_shape(entry, skeleton, hitboxes[known]);
  }
}

std::vector<StateRef> states_tagged(const Value& tag, const Controller& controller) {
  std::vector<StateRef> found;
  std::vector<std::string> known;
  for (Index layer = 0; layer < static_cast<Index>(controller.layers.size()); ++layer) {
    const std::vector<State>& states = controller.layers[layer].states;
    for (Index state = 0; state < static_cast<Index>(states.size()); ++state) {
      if (states[state].tag.empty()) continue;
      if (states[state].tag == tag.text()) found.push_back({layer, state});
      if (std::ranges::count(known, states[state].tag) == 0) known.push_back(states[state].tag);
    }
  }
  if (found.empty()) tag.fail(unknown_name("tag", tag.text(), known));
  return found;
}

void read_state_window(const Value& window, const Controller& controller, Weapon& weapon) {
  const Value* name = window.find("state");
  window.allow({name != nullptr ? "state" : "tag", "from", "to"});
  const std::vector<StateRef> states =
      name != nullptr ? find_states(controller, name->text()) : states_tagged(window.need("tag"), controller);
  if (name != nullptr && states.empty()) name->fail(unknown_state(controller, name->text()));
  const double from = window.find("from") != nullptr ? window.need("from").number(0.0, 1.0) : 0.0;
  const double to = window.find("to") != nullptr ? window.need("to").number(from, 1.0) : 1.0;
  for (const StateRef& state : states) weapon.states.push_back({state.layer, state.state, from, to});
}

/// A name, or a mapping that has a name and filters.
std::vector<ClipEventId> read_event_match(const Value& match, const std::vector<Clip>& clips) {
  if (!match.is_map()) return find_events(match, {}, clips);
  match.allow({"name", "clip", "string", "int", "float", "object"});
  return find_events(match.need("name"), match, clips);
}

void read_impact_window(const Value& window, const std::vector<Clip>& clips, Weapon& weapon) {
  window.allow({"event", "before", "after"});
  const auto seconds = [&](std::string_view key) {
    return window.find(key) != nullptr ? window.need(key).number(0.0) : kAroundImpact;
  };
  for (const ClipEventId& id : read_event_match(window.need("event"), clips)) {
    const Clip& clip = clips[id.clip];
    const double length = clip.seconds > 0.0 ? clip.seconds : 1.0;
    const double from = clip.events[id.event].phase - seconds("before") / length;
    const double to = clip.events[id.event].phase + seconds("after") / length;
    const double start = clip.loop ? from - std::floor(from) : std::max(from, 0.0);
    weapon.clips.push_back(
        {id.clip, start, clip.loop ? start + std::min(to - from, 1.0) : std::min(to, 1.0)});
  }
}

/// From each opening event to the next closing one, or else to the end of its clip.
void read_paired_window(const Value& window, const std::vector<Clip>& clips, Weapon& weapon) {
  window.allow({"open", "close"});
  const Value* close = window.find("close");
  const auto closers = close != nullptr ? read_event_match(*close, clips) : std::vector<ClipEventId>();
  for (const ClipEventId& opener : read_event_match(window.need("open"), clips)) {
    const Clip& clip = clips[opener.clip];
    const double from = clip.events[opener.event].phase;
    std::optional<double> to;
    for (const ClipEventId& closer : closers) {
      if (closer.clip != opener.clip || (closer.event <= opener.event && !clip.loop)) continue;
      const double phase = clip.events[closer.event].phase + (closer.event > opener.event ? 0.0 : 1.0);
      to = std::min(phase, to.value_or(phase));
    }
    weapon.clips.push_back({opener.clip, from, to.value_or(1.0)});
  }
}

void read_window(const Value& window, const Character& character, Weapon& weapon) {
  window.allow({"state", "tag", "from", "to", "event", "before", "after", "open", "close", "curve", "above"});
  if (window.find("state") != nullptr || window.find("tag") != nullptr) {
    read_state_window(window, character.controller, weapon);
  } else if (window.find("event") != nullptr) {
    read_impact_window(window, character.clips, weapon);
  } else if (window.find("open") != nullptr) {
    read_paired_window(window, character.clips, weapon);
  } else if (const Value* curve = window.find("curve")) {
    window.allow({"curve", "above"});
    if (weapon.curve != kNone) curve->fail("a weapon follows one curve at most");
    weapon.curve = curve->index_in(character.curves, "curve");
    window.get("above", weapon.threshold);
  } else {
    window.fail("a window needs one of 'state', 'tag', 'event', 'open' and 'curve'");
  }
}

HitTriggers read_triggers(const Value* node, const Draft& draft) {
  if (node == nullptr) return {};
  node->allow({"attacker", "victim"});
  const Controller& controller = draft.character.controller;
  HitTriggers triggers;
  if (const Value* name = node->find("attacker"))
    triggers.attacker = read_parameter(*name, controller, ParameterType::kTrigger);
  if (const Value* name = node->find("victim")) {
    triggers.victim = name->text();
    const Index own = index_by_name(controller.parameters, triggers.victim);
    if (own == kNone || controller.parameters[own].type != ParameterType::kTrigger) {
      draft.warn(
          fmt::format("{}: this character has no trigger '{}', so only victims of other kinds can react",
                      to_string(name->place), triggers.victim));
    }
  }
  return triggers;
}

Weapon read_weapon(const Value& entry, const Draft& draft) {
  entry.allow({"joint", "from", "to", "radius", "during", "on_hit", "on_block"});
  Weapon weapon{.shape = read_shape(entry, draft.character.skeleton),
                .on_hit = read_triggers(entry.find("on_hit"), draft),
                .on_block = read_triggers(entry.find("on_block"), draft)};
  const Value& during = entry.need("during");
  if (during.one_or_more().empty()) during.fail("a weapon needs a window, such as {state: Attack}");
  for (const Value& window : during.one_or_more()) read_window(window, draft.character, weapon);
  return weapon;
}

Guard read_guard(const Value& entry, const Controller& controller) {
  states_tagged(entry.key_node(), controller);
  if (entry.is_map()) {
    entry.allow({"block"});
    return {entry.key, GuardKind::kBlock, entry.need("block").real(0.0, 360.0)};
  }
  return {entry.key, entry.choice<GuardKind>("guard", {{"block", GuardKind::kBlock},
                                                       {"invulnerable", GuardKind::kInvulnerable}})};
}

}  // namespace

void read_hitboxes(const Value& file, Draft& draft) {
  std::vector<Hitbox>& hitboxes = draft.character.hitboxes;
  const Value* node = file.find("hitboxes");
  if (node == nullptr || node->is_null()) {
    if (draft.avatar) hitboxes = humanoid_hitboxes(*draft.avatar);
    return;
  }
  if (node->is_scalar()) {
    if (node->choice<bool>("set of hitboxes", {{"humanoid", true}, {"none", false}}))
      hitboxes = generated(*node, draft);
    return;
  }
  const Value* humanoid = node->find("humanoid");
  if (humanoid != nullptr && humanoid->flag()) hitboxes = generated(*humanoid, draft);
  check_count(node->entries(), kMaxHitboxes, "hitboxes");
  for (const Value& entry : node->entries()) {
    if (entry.key != "humanoid") read_hitbox(entry, draft.character.skeleton, hitboxes);
  }
}

void read_melee(const Value& file, Draft& draft) {
  Character& character = draft.character;
  check_count(file.entries("weapons"), kMaxWeapons, "weapons");
  for (const Value& entry : file.entries("weapons")) character.weapons.push_back(read_weapon(entry, draft));
  check_count(file.entries("guards"), kMaxGuards, "guards");
  for (const Value& entry : file.entries("guards"))
    character.guards.push_back(read_guard(entry, character.controller));
}

}  // namespace footfall::yaml
