// What an engine keeps on a character's prefab: its capsule, foot IK and attachments.

#include <algorithm>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "tools/import/character/read_hits.h"

namespace footfall::yaml {
namespace {

constexpr double kLeastRadius = 0.001;  // Metres.
constexpr double kMostMetres = 1000.0;

/// What is left out keeps the default's proportion to the height.
Capsule read_capsule(const Value& node) {
  node.allow({"radius", "height", "step_height", "slope_limit"});
  Capsule capsule;
  if (const Value* height = node.find("height")) {
    const double size = height->number(10.0 * kLeastRadius, kMostMetres) / capsule.height;
    capsule = {capsule.radius * size, height->number(), capsule.step_height * size};
  }
  if (const Value* radius = node.find("radius")) {
    capsule.radius = radius->number(kLeastRadius, kMostMetres);
    if (2.0 * capsule.radius > capsule.height) {
      radius->fail(
          fmt::format("a capsule {:g} m high has a radius of {:g} at most; its height includes both ends",
                      capsule.height, capsule.height / 2.0));
    }
  }
  if (const Value* step = node.find("step_height")) capsule.step_height = step->number(0.0, capsule.height);
  if (const Value* slope = node.find("slope_limit")) capsule.slope_limit = slope->number(0.0, 89.0);
  return capsule;
}

Leg read_leg(const Value& node, Index hips, const Skeleton& skeleton) {
  const std::span<const Value> names = node.tuple(3, "[hip, knee, ankle]");
  std::array<Index, 4> joints{hips};
  for (std::size_t i = 0; i < names.size(); ++i) {
    joints[i + 1] = read_joint(names[i], skeleton);
    if (!descends_from(skeleton, joints[i + 1], joints[i])) {
      names[i].fail(fmt::format("'{}' is not below '{}'", names[i].scalar, skeleton[joints[i]].name));
    }
  }
  return {joints[1], joints[2], joints[3]};
}

FootIk read_foot_ik(const Value& node, const Draft& draft) {
  if (!node.is_map() && !node.flag()) return {};
  if (node.is_map()) node.allow({"hips", "legs", "reach"});
  const Skeleton& skeleton = draft.character.skeleton;
  FootIk foot_ik{.hips = draft.body.hips};
  if (const Value* reach = node.find("reach")) foot_ik.reach = reach->real(0.0, kMostMetres);
  if (const Value* hips = node.find("hips")) foot_ik.hips = read_joint(*hips, skeleton);
  if (foot_ik.hips == kNone) node.fail("no hips were recognised in this skeleton; name them with 'hips'");

  check_count(node.items("legs"), kMaxLegs, "legs");
  for (const Value& leg : node.items("legs")) foot_ik.legs.push_back(read_leg(leg, foot_ik.hips, skeleton));
  if (!foot_ik.legs.empty()) return foot_ik;
  for (const Limb& leg : draft.body.legs) {
    if (leg.tip == kNone || !descends_from(skeleton, leg.upper, foot_ik.hips)) {
      node.fail("no two legs were recognised below the hips; give 'legs: [[hip, knee, ankle], ...]'");
    }
    foot_ik.legs.push_back({leg.upper, leg.middle, leg.tip});
  }
  return foot_ik;
}

/// The int parameter that has the attachment's name, added if it is new.
Index socket_parameter(const Value& entry, std::vector<Parameter>& parameters) {
  const Index known = index_by_name(parameters, entry.key);
  if (known == kNone) {
    parameters.push_back({entry.key, ParameterType::kInt});
    return static_cast<Index>(parameters.size() - 1);
  }
  if (parameters[known].type != ParameterType::kInt) {
    entry.key_node().fail(
        "an attachment's socket is an int parameter of the same name, but this parameter is "
        "no int; choose another name");
  }
  return known;
}

Attachment read_attachment(const Value& entry, Character& character) {
  if (entry.is_map()) entry.allow({"sockets", "events"});
  Attachment attachment{entry.key, socket_parameter(entry, character.controller.parameters)};
  const Value& sockets = entry.is_map() ? entry.need("sockets") : entry;
  for (const Value& name : sockets.one_or_more()) {
    attachment.sockets.push_back(read_joint(name, character.skeleton));
  }
  if (attachment.sockets.empty()) sockets.fail("an attachment needs a socket: the name of a joint");
  return attachment;
}

void read_moves(const Value& entry, const Character& character, Attachment& attachment) {
  const auto add_moves = [&](const Value& event, const Value& filter, const Value& to) {
    const auto socket = std::ranges::find(attachment.sockets, read_joint(to, character.skeleton));
    if (socket == attachment.sockets.end()) to.fail("this joint is not among the attachment's 'sockets'");
    for (const ClipEventId& id : find_events(event, filter, character.clips)) {
      attachment.moves.push_back({id, static_cast<Index>(socket - attachment.sockets.begin())});
    }
  };
  const Value* events = entry.find("events");
  if (events != nullptr && events->is_map()) {
    for (const Value& move : events->entries()) add_moves(move.key_node(), {}, move);
    return;
  }
  for (const Value& move : entry.items("events")) {
    move.allow({"name", "clip", "string", "int", "float", "object", "to"});
    add_moves(move.need("name"), move, move.need("to"));
  }
}

}  // namespace

std::vector<ClipEventId> find_events(const Value& name, const Value& filter, const std::vector<Clip>& clips) {
  const Value* clip_name = filter.find("clip");
  const Index only_clip = clip_name != nullptr ? clip_name->index_in(clips, "clip") : kNone;
  const auto fits = [&](const ClipEvent& event) {
    const Value* text = filter.find("string");
    const Value* number = filter.find("int");
    const Value* real = filter.find("float");
    const Value* object = filter.find("object");
    return event.name == name.text() && (text == nullptr || text->text() == event.string_value) &&
           (number == nullptr || number->integer() == event.int_value) &&
           (real == nullptr || real->real() == event.float_value) &&
           (object == nullptr || object->text() == event.object_name);
  };
  std::vector<ClipEventId> found;
  std::vector<std::string> known;
  for (Index clip = 0; clip < static_cast<Index>(clips.size()); ++clip) {
    if (only_clip != kNone && clip != only_clip && clip != clips[only_clip].mirrored) continue;
    for (Index event = 0; event < static_cast<Index>(clips[clip].events.size()); ++event) {
      const ClipEvent& candidate = clips[clip].events[event];
      if (fits(candidate)) found.push_back({clip, event});
      if (std::ranges::count(known, candidate.name) == 0) known.push_back(candidate.name);
    }
  }
  if (!found.empty()) return found;
  if (std::ranges::count(known, name.scalar) == 0) name.fail(unknown_name("event", name.scalar, known));
  name.fail(fmt::format("no event '{}' has that payload", name.scalar));
}

void read_fittings(const Value& file, Draft& draft) {
  Character& character = draft.character;
  if (const Value* capsule = file.find("capsule")) character.capsule = read_capsule(*capsule);
  if (const Value* foot_ik = file.find("foot_ik")) character.foot_ik = read_foot_ik(*foot_ik, draft);

  check_count(file.entries("attachments"), kMaxAttachments, "attachments");
  for (const Value& entry : file.entries("attachments")) {
    character.attachments.push_back(read_attachment(entry, character));
  }
}

void read_attachment_moves(const Value& file, Character& character) {
  const std::span<const Value> entries = file.entries("attachments");
  for (std::size_t i = 0; i < entries.size(); ++i)
    read_moves(entries[i], character, character.attachments[i]);
}

}  // namespace footfall::yaml
