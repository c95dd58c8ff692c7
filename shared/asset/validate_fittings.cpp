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
}

}  // namespace footfall::validation
