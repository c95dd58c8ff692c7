// What a file says of the skeleton: added joints, masks and IK chains.

#include <algorithm>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "tools/import/character/draft.h"

namespace footfall::yaml {
namespace {

struct NamedParts {
  std::string name;
  std::vector<BodyPart> parts;
};

const std::vector<NamedParts>& named_parts() {
  using enum BodyPart;
  static const std::vector<NamedParts> named{
      {"root", {kRoot}},
      {"body", {kBody}},
      {"head", {kHead}},
      {"left_arm", {kLeftArm}},
      {"right_arm", {kRightArm}},
      {"arms", {kLeftArm, kRightArm}},
      {"left_fingers", {kLeftFingers}},
      {"right_fingers", {kRightFingers}},
      {"fingers", {kLeftFingers, kRightFingers}},
      {"left_leg", {kLeftLeg}},
      {"right_leg", {kRightLeg}},
      {"legs", {kLeftLeg, kRightLeg}},
      {"upper_body", {kBody, kHead, kLeftArm, kRightArm, kLeftFingers, kRightFingers}}};
  return named;
}

/// kNone unless exactly one joint fits.
Index find_joint(const std::string& name, const Skeleton& skeleton) {
  if (const Index exact = index_by_name(skeleton, name); exact != kNone) return exact;
  const auto fits = [suffix = ":" + name](const Joint& joint) { return joint.name.ends_with(suffix); };
  if (std::ranges::count_if(skeleton, fits) != 1) return kNone;
  return static_cast<Index>(std::ranges::find_if(skeleton, fits) - skeleton.begin());
}

std::vector<bool> joints_of_part(const Value& word, const Draft& draft) {
  const std::vector<BodyPart>& parts = named_parts()[word.index_in(named_parts(), "body part")].parts;
  std::vector<bool> joints;
  for (const BodyPart part : draft.body.parts) joints.push_back(std::ranges::count(parts, part) > 0);
  // Many rigs have no fingers.
  if (std::ranges::count(joints, true) == 0 && !word.scalar.ends_with("fingers")) {
    word.fail(
        fmt::format("'{}' was not recognised in this skeleton; name its top joint instead", word.scalar));
  }
  return joints;
}

std::vector<bool> joints_of_either(const Value& word, const Draft& draft) {
  const Skeleton& skeleton = draft.character.skeleton;
  if (index_by_name(named_parts(), word.text()) != kNone) return joints_of_part(word, draft);
  if (const Index joint = find_joint(word.scalar, skeleton); joint != kNone) return subtree(skeleton, joint);
  std::vector<std::string> known = names_of(named_parts());
  for (const Joint& joint : skeleton) known.push_back(joint.name);
  word.fail(unknown_name("body part or joint", word.scalar, known));
}

std::span<const Value> words_under(const Value& mask, std::string_view key) {
  return mask.find(key) != nullptr ? mask.find(key)->one_or_more() : std::span<const Value>();
}

IkWeight read_weight(const Value& node, const Character& character) {
  IkWeight weight;
  if (node.is_number()) {
    weight.constant = node.real(0.0, 1.0);
  } else if (node.is_map()) {
    node.allow({"constant", "parameter", "curve"});
    if (const Value* constant = node.find("constant")) weight.constant = constant->real(0.0);
    if (const Value* name = node.find("parameter")) {
      weight.parameter = name->index_in(character.controller.parameters, "parameter");
    }
    if (const Value* name = node.find("curve")) weight.curve = name->index_in(character.curves, "curve");
  } else {
    weight.curve = index_by_name(character.curves, node.text());
    if (weight.curve == kNone) weight.parameter = index_by_name(character.controller.parameters, node.scalar);
    if (weight.curve == kNone && weight.parameter == kNone) {
      std::vector<std::string> known = names_of(character.curves);
      for (const Parameter& parameter : character.controller.parameters) known.push_back(parameter.name);
      node.fail(unknown_name("curve or parameter", node.scalar, known));
    }
  }
  return weight;
}

Limb read_limb(const Value& chain, const Draft& draft) {
  const Skeleton& skeleton = draft.character.skeleton;
  if (const Value* word = chain.find("limb")) {
    chain.forbid({"joints"}, "and 'limb' both give the chain; keep one");
    const Anatomy& body = draft.body;
    const auto limb = word->choice<Limb>("limb", {{"left_arm", body.arms[0]},
                                                  {"right_arm", body.arms[1]},
                                                  {"left_leg", body.legs[0]},
                                                  {"right_leg", body.legs[1]}});
    if (limb.tip == kNone)
      word->fail("this limb was not recognised; give 'joints: [upper, middle, tip]' instead");
    return limb;
  }
  if (chain.find("joints") == nullptr)
    chain.fail("an IK chain needs a 'limb', or 'joints: [upper, middle, tip]'");
  const std::span<const Value> names = chain.need("joints").tuple(3, "[upper, middle, tip]");
  std::array<Index, 3> joints{};
  for (std::size_t i = 0; i < joints.size(); ++i) {
    joints[i] = read_joint(names[i], skeleton);
    if (i > 0 && (joints[i] == joints[i - 1] || !subtree(skeleton, joints[i - 1])[joints[i]])) {
      names[i].fail(fmt::format("'{}' is not below '{}'", names[i].scalar, names[i - 1].scalar));
    }
  }
  return {joints[0], joints[0], joints[1], joints[2]};
}

}  // namespace

Index read_joint(const Value& name, const Skeleton& skeleton) {
  const Index joint = find_joint(name.text(), skeleton);
  return joint != kNone ? joint : name.index_in(skeleton, "joint");
}

void read_added_joints(const Value& file, Skeleton& skeleton) {
  check_count(file.entries("joints"), kMaxJoints - std::min(kMaxJoints, skeleton.size()), "added joints");
  for (const Value& entry : file.entries("joints")) {
    entry.allow({"parent", "position", "rotation", "scale"});
    if (index_by_name(skeleton, entry.key) != kNone) {
      entry.key_node().fail(
          fmt::format("the model already has a joint '{}'; choose another name", entry.key));
    }
    Joint joint{entry.key};
    if (const Value* parent = entry.find("parent")) {
      if (file.need("joints").find(parent->text()) != nullptr &&
          index_by_name(skeleton, parent->scalar) == kNone) {
        parent->fail(fmt::format("'{}' must be listed before its children", parent->scalar));
      }
      joint.parent = read_joint(*parent, skeleton);
    }
    entry.get("position", joint.rest.translation);
    if (const Value* degrees = entry.find("rotation")) joint.rest.rotation = from_euler(degrees->vector());
    entry.get("scale", joint.rest.scale);
    skeleton.push_back(std::move(joint));
  }
}

bool names_joints(const Value& word, const Draft& draft) {
  return index_by_name(named_parts(), word.text()) != kNone ||
         find_joint(word.scalar, draft.character.skeleton) != kNone;
}

Mask read_mask(const Value& mask, const Draft& draft) {
  const Skeleton& skeleton = draft.character.skeleton;
  std::vector<bool> passes(skeleton.size());
  const auto set = [&](const std::vector<bool>& joints, bool value) {
    for (std::size_t joint = 0; joint < joints.size(); ++joint)
      passes[joint] = joints[joint] ? value : passes[joint];
  };
  if (mask.is_map()) {
    mask.allow({"parts", "joints", "except", "root_motion"});
    if (mask.find("parts") == nullptr && mask.find("joints") == nullptr) passes.flip();
    for (const Value& word : words_under(mask, "parts")) set(joints_of_part(word, draft), true);
    for (const Value& word : words_under(mask, "joints"))
      set(subtree(skeleton, read_joint(word, skeleton)), true);
    for (const Value& word : words_under(mask, "except")) set(joints_of_either(word, draft), false);
  } else {
    for (const Value& word : mask.one_or_more()) set(joints_of_either(word, draft), true);
  }
  Mask result;
  for (Index joint = 0; joint < static_cast<Index>(skeleton.size()); ++joint) {
    if (passes[joint]) result.joints.push_back(joint);
  }
  result.root_motion = !passes.empty() && passes[draft.body.hips == kNone ? 0 : draft.body.hips];
  mask.get("root_motion", result.root_motion);
  return result;
}

IkChain read_ik_chain(const Value& entry, const Draft& draft) {
  entry.allow({"limb", "joints", "space", "position", "rotation", "hint", "weight", "position_weight",
               "rotation_weight", "hint_weight"});
  const Limb limb = read_limb(entry, draft);
  IkChain chain{entry.key, limb.upper, limb.middle, limb.tip};
  const Skeleton& skeleton = draft.character.skeleton;
  if (const Value* space = entry.find("space")) {
    chain.target.space = read_joint(*space, skeleton);
    if (subtree(skeleton, limb.upper)[chain.target.space])
      space->fail("a goal cannot sit on the limb that reaches for it");
  }
  entry.get("position", chain.target.position);
  if (const Value* degrees = entry.find("rotation")) chain.target.rotation = from_euler(degrees->vector());
  entry.get("hint", chain.target.hint);

  const auto has = [&](std::string_view key) { return entry.find(key) != nullptr; };
  const auto weight = [&](std::string_view key, bool given) {
    if (has(key)) return read_weight(entry.need(key), draft.character);
    if (given && has("weight")) return read_weight(entry.need("weight"), draft.character);
    return IkWeight{.constant = given ? 1.0f : 0.0f};
  };
  chain.position_weight = weight("position_weight", has("position") || has("space") || has("weight"));
  chain.rotation_weight = weight("rotation_weight", has("rotation"));
  chain.hint_weight = weight("hint_weight", has("hint"));
  return chain;
}

}  // namespace footfall::yaml
