#include "shared/asset/checker.h"
#include "shared/asset/limits.h"
#include "shared/asset/suggest.h"

namespace footfall::validation {
namespace {

// Metres: from a mouse to a giant.
constexpr double kLeastSize = 0.001;
constexpr double kMostSize = 1000.0;

void check_capsule(const Capsule& capsule, const Checker& check) {
  check.between(capsule.radius, kLeastSize, kMostSize, "the radius");
  check.between(capsule.height, 2.0 * capsule.radius, 2.0 * kMostSize, "the height");
  check.between(capsule.step_height, 0.0, capsule.height, "the step height");
  check.between(capsule.slope_limit, 0.0, 89.0, "the slope limit");
}

void check_foot_ik(const FootIk& foot_ik, const Skeleton& skeleton, const Checker& check) {
  check.at_most(foot_ik.legs.size(), kMaxLegs, "legs");
  check.between(foot_ik.reach, 0.0, kMostSize, "the reach");
  check.index_or_none(foot_ik.hips, skeleton.size(), "joint");
  for (const Leg& leg : foot_ik.legs) {
    Index above = foot_ik.hips;
    for (const Index joint : {leg.hip, leg.knee, leg.ankle}) {
      check.index(joint, skeleton.size(), "joint");
      check.require(descends_from(skeleton, joint, above),
                    "each joint of a leg must be below the one before it, and all below the hips");
      above = joint;
    }
  }
}

void check_hitbox(const Hitbox& hitbox, const Skeleton& skeleton, const Checker& check) {
  check.index(hitbox.joint, skeleton.size(), "joint");
  check.vector(hitbox.from, "an end");
  check.vector(hitbox.to, "an end");
  check.between(hitbox.radius, 0.0, kMostSize, "the radius");
}

void check_attachment(const Attachment& attachment, const Character& character, const Checker& check) {
  const std::vector<Parameter>& parameters = character.controller.parameters;
  check.index(attachment.parameter, parameters.size(), "parameter");
  check.require(parameters[attachment.parameter].type == ParameterType::kInt, "its parameter must be an int");
  check.require(!attachment.sockets.empty(), "it needs a socket");
  check.at_most(attachment.sockets.size(), kMaxJoints, "sockets");
  for (const Index joint : attachment.sockets) check.index(joint, character.skeleton.size(), "joint");
  for (const AttachmentMove& move : attachment.moves) {
    check.event(character, move.event);
    check.index(move.socket, attachment.sockets.size(), "socket");
  }
}

void check_triggers(const HitTriggers& triggers, const Controller& controller, const Checker& check) {
  check.index_or_none(triggers.attacker, controller.parameters.size(), "parameter");
  check.require(
      triggers.attacker == kNone || controller.parameters[triggers.attacker].type == ParameterType::kTrigger,
      "what a hit sets must be a trigger");
  check.text(triggers.victim, "the victim's trigger");
}

void check_weapon(const Weapon& weapon, const Character& character, const Checker& check) {
  const std::vector<Layer>& layers = character.controller.layers;
  check_hitbox(weapon.shape, character.skeleton, check);
  check.at_most(weapon.states.size() + weapon.clips.size(), kMaxListSize, "windows");
  for (const StateWindow& window : weapon.states) {
    check.index(window.layer, layers.size(), "layer");
    check.index(window.state, layers[window.layer].states.size(), "state");
    check.between(window.from, 0.0, 1.0, "the start of a window");
    check.between(window.to, window.from, 1.0, "the end of a window");
  }
  for (const ClipWindow& window : weapon.clips) {
    check.index(window.clip, character.clips.size(), "clip");
    check.between(window.from, 0.0, 1.0, "the start of a window");
    check.between(window.to, window.from, window.from + 1.0, "the end of a window");
  }
  check.index_or_none(weapon.curve, character.curves.size(), "curve");
  check.number(weapon.threshold, "the threshold");
  check_triggers(weapon.on_hit, character.controller, check);
  check_triggers(weapon.on_block, character.controller, check);
}

void check_melee(const Character& character, const Checker& check) {
  check.at_most(character.weapons.size(), kMaxWeapons, "weapons");
  std::vector<std::string> names;
  for (const Weapon& weapon : character.weapons) {
    check_weapon(weapon, character, check.within("weapon", weapon.shape.name));
    names.push_back(weapon.shape.name);
  }
  check.unique(std::move(names), "weapons");

  check.at_most(character.guards.size(), kMaxGuards, "guards");
  for (const Guard& guard : character.guards) {
    const Checker within = check.within("guard", guard.tag);
    within.enumerator(guard.kind, GuardKind::kInvulnerable, "kind");
    within.between(guard.arc, 0.0, 360.0, "the arc");
  }
}

}  // namespace

void check_fittings(const Character& character) {
  const Checker check("");
  check_capsule(character.capsule, Checker("capsule"));
  check_foot_ik(character.foot_ik, character.skeleton, Checker("foot IK"));

  check.at_most(character.hitboxes.size(), kMaxHitboxes, "hitboxes");
  for (const Hitbox& hitbox : character.hitboxes) {
    check_hitbox(hitbox, character.skeleton, check.within("hitbox", hitbox.name));
  }
  check.unique(names_of(character.hitboxes), "hitboxes");

  check.at_most(character.attachments.size(), kMaxAttachments, "attachments");
  for (const Attachment& attachment : character.attachments) {
    check_attachment(attachment, character, check.within("attachment", attachment.name));
  }
  check.unique(names_of(character.attachments), "attachments");
  check_melee(character, check);
}

}  // namespace footfall::validation
