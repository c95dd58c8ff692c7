#include <limits>

#include "footfall/v1/bundle.pb.h"
#include "shared/asset/bundle_message.h"
#include "shared/asset/error.h"

namespace footfall::bundle {
namespace {

using Message = v1::Bundle;
using google::protobuf::RepeatedField;
using google::protobuf::RepeatedPtrField;

/// The hash matched, so a fault here is the writer's.
void require(bool holds, const char* cause) {
  if (!holds) throw Error(std::string("the bundle is malformed: ") + cause + "; import the character again");
}

Index index(std::uint32_t value) {
  require(value <= kNone, "an index is too large");
  return static_cast<Index>(value);
}

std::vector<Index> indices(const RepeatedField<std::uint32_t>& values) {
  std::vector<Index> result;
  for (const std::uint32_t value : values) result.push_back(index(value));
  return result;
}

std::vector<std::string> texts(const RepeatedPtrField<std::string>& values) {
  return {values.begin(), values.end()};
}

/// Only narrows it: `validate` knows which values have a meaning.
template <typename Enum>
Enum enumerator(std::int64_t value) {
  require(value >= 0 && value <= std::numeric_limits<std::underlying_type_t<Enum>>::max(),
          "an enumerator is out of range");
  return static_cast<Enum>(value);
}

void unpack(const float* in, glm::vec3& out) {
  out = {in[0], in[1], in[2]};
}

void unpack(const float* in, glm::quat& out) {
  out = {in[3], in[0], in[1], in[2]};
}

void unpack(const float* in, CurveKey& out) {
  out = {in[0], in[1], in[2], in[3], in[4], in[5]};
}

void unpack(const double* in, RootDelta& out) {
  out = {{in[0], in[1], in[2]}, in[3]};
}

/// Items that are stored as runs of numbers.
template <typename Item, typename Number>
std::vector<Item> runs(const RepeatedField<Number>& numbers) {
  constexpr std::size_t kWidth = sizeof(Item) / sizeof(Number);
  const auto count = static_cast<std::size_t>(numbers.size());
  require(count % kWidth == 0, "a list of keys ends within a key");
  std::vector<Item> items(count / kWidth);
  for (std::size_t i = 0; i < items.size(); ++i) unpack(numbers.data() + i * kWidth, items[i]);
  return items;
}

template <typename Item>
Item one(const RepeatedField<float>& numbers) {
  const std::vector<Item> items = runs<Item>(numbers);
  require(items.size() == 1, "a vector or rotation has the wrong size");
  return items.front();
}

template <typename Item, typename Stored>
std::vector<Item> list(const RepeatedPtrField<Stored>& stored, Item (*read_item)(const Stored&)) {
  std::vector<Item> items;
  items.reserve(static_cast<std::size_t>(stored.size()));
  for (const Stored& item : stored) items.push_back(read_item(item));
  return items;
}

Joint read(const Message::Joint& in) {
  return {
      .name = in.name(),
      .parent = index(in.parent()),
      .rest = {one<glm::vec3>(in.translation()), one<glm::quat>(in.rotation()), one<glm::vec3>(in.scale())}};
}

Curve read(const Message::Curve& in) {
  return {.name = in.name(), .rest = in.rest(), .parameter = index(in.parameter())};
}

JointTrack read(const Message::JointTrack& in) {
  return {.joint = index(in.joint()),
          .translations = runs<glm::vec3>(in.translations()),
          .rotations = runs<glm::quat>(in.rotations()),
          .scales = runs<glm::vec3>(in.scales())};
}

CurveTrack read(const Message::CurveTrack& in) {
  return {.curve = index(in.curve()), .keys = runs<CurveKey>(in.keys())};
}

ClipEvent read(const Message::ClipEvent& in) {
  return {.name = in.name(),
          .phase = in.phase(),
          .float_value = in.float_value(),
          .int_value = in.int_value(),
          .string_value = in.string_value(),
          .object_name = in.object_name()};
}

Clip read(const Message::Clip& in) {
  return {.name = in.name(),
          .seconds = in.seconds(),
          .loop = in.loop(),
          .cycle_offset = in.cycle_offset(),
          .key_count = in.key_count(),
          .tracks = list<JointTrack>(in.tracks(), read),
          .curves = list<CurveTrack>(in.curves(), read),
          .events = list<ClipEvent>(in.events(), read),
          .root = runs<RootDelta>(in.root()),
          .height_baked = in.height_baked(),
          .mirrored = index(in.mirrored()),
          .reference_clip = index(in.reference_clip()),
          .reference_phase = in.reference_phase()};
}

Parameter read(const Message::Parameter& in) {
  return {.name = in.name(), .type = enumerator<ParameterType>(in.type()), .initial = in.initial()};
}

BlendChild read(const Message::BlendChild& in) {
  return {.motion = index(in.motion()),
          .position = {in.x(), in.y()},
          .weight_parameter = index(in.weight_parameter()),
          .time_scale = in.time_scale(),
          .cycle_offset = in.cycle_offset(),
          .mirror = in.mirror()};
}

Motion read(const Message::Motion& in) {
  return {.kind = enumerator<MotionKind>(in.kind()),
          .clip = index(in.clip()),
          .x_parameter = index(in.x_parameter()),
          .y_parameter = index(in.y_parameter()),
          .normalise = in.normalise(),
          .children = list<BlendChild>(in.children(), read)};
}

Condition read(const Message::Condition& in) {
  return {.parameter = index(in.parameter()),
          .comparison = enumerator<Comparison>(in.comparison()),
          .threshold = in.threshold()};
}

Route read(const Message::Route& in) {
  return {.kind = enumerator<TargetKind>(in.kind()),
          .target = index(in.target()),
          .conditions = list<Condition>(in.conditions(), read)};
}

Transition read(const Message::Transition& in) {
  return {.route = read(in.route()),
          .exit_time = in.has_exit_time() ? std::optional(in.exit_time()) : std::nullopt,
          .duration = in.duration(),
          .fixed_duration = in.fixed_duration(),
          .offset = in.offset(),
          .interruption = enumerator<Interruption>(in.interruption()),
          .ordered = in.ordered(),
          .to_self = in.to_self()};
}

State read(const Message::State& in) {
  return {.name = in.name(),
          .tag = in.tag(),
          .machine = index(in.machine()),
          .motion = index(in.motion()),
          .speed = in.speed(),
          .cycle_offset = in.cycle_offset(),
          .mirror = in.mirror(),
          .write_defaults = in.write_defaults(),
          .speed_parameter = index(in.speed_parameter()),
          .time_parameter = index(in.time_parameter()),
          .cycle_offset_parameter = index(in.cycle_offset_parameter()),
          .mirror_parameter = index(in.mirror_parameter()),
          .transitions = list<Transition>(in.transitions(), read),
          .behaviours = texts(in.behaviours())};
}

Machine read(const Message::Machine& in) {
  return {.name = in.name(),
          .parent = index(in.parent()),
          .default_state = index(in.default_state()),
          .entries = list<Route>(in.entries(), read),
          .exits = list<Route>(in.exits(), read)};
}

Mask read(const Message::Mask& in) {
  return {.joints = indices(in.joints()), .root_motion = in.root_motion()};
}

std::vector<std::string> read(const Message::LayerSync::Behaviours& in) {
  return texts(in.names());
}

LayerSync read(const Message::LayerSync& in) {
  return {.source = index(in.source()),
          .timing = in.timing(),
          .motions = indices(in.motions()),
          .behaviours = list<std::vector<std::string>>(in.behaviours(), read)};
}

Layer read(const Message::Layer& in) {
  return {.name = in.name(),
          .blend = enumerator<LayerBlend>(in.blend()),
          .weight = in.weight(),
          .mask = in.has_mask() ? std::optional(read(in.mask())) : std::nullopt,
          .sync = in.has_sync() ? std::optional(read(in.sync())) : std::nullopt,
          .machines = list<Machine>(in.machines(), read),
          .states = list<State>(in.states(), read),
          .any_state = list<Transition>(in.any_state(), read)};
}

ClipOverride read(const Message::ClipOverride& in) {
  return {.name = in.name(), .clips = indices(in.clips())};
}

Controller read(const Message::Controller& in) {
  return {.parameters = list<Parameter>(in.parameters(), read),
          .motions = list<Motion>(in.motions(), read),
          .layers = list<Layer>(in.layers(), read),
          .overrides = list<ClipOverride>(in.overrides(), read),
          .initial_override = index(in.initial_override())};
}

IkWeight read(const Message::IkWeight& in) {
  return {.constant = in.constant(), .parameter = index(in.parameter()), .curve = index(in.curve())};
}

IkTarget read(const Message::IkTarget& in) {
  return {.space = index(in.space()),
          .position = one<glm::vec3>(in.position()),
          .rotation = one<glm::quat>(in.rotation()),
          .hint = one<glm::vec3>(in.hint())};
}

IkChain read(const Message::IkChain& in) {
  return {.name = in.name(),
          .upper = index(in.upper()),
          .middle = index(in.middle()),
          .tip = index(in.tip()),
          .target = read(in.target()),
          .position_weight = read(in.position_weight()),
          .rotation_weight = read(in.rotation_weight()),
          .hint_weight = read(in.hint_weight())};
}

Leg read(const Message::Leg& in) {
  return {.hip = index(in.hip()), .knee = index(in.knee()), .ankle = index(in.ankle())};
}

FootIk read(const Message::FootIk& in) {
  return {.hips = index(in.hips()), .legs = list<Leg>(in.legs(), read), .reach = in.reach()};
}

Capsule read(const Message::Capsule& in) {
  return {.radius = in.radius(),
          .height = in.height(),
          .step_height = in.step_height(),
          .slope_limit = in.slope_limit()};
}

Hitbox read(const Message::Hitbox& in) {
  return {.name = in.name(),
          .joint = index(in.joint()),
          .from = one<glm::vec3>(in.from()),
          .to = one<glm::vec3>(in.to()),
          .radius = in.radius()};
}

StateWindow read(const Message::StateWindow& in) {
  return {.layer = index(in.layer()), .state = index(in.state()), .from = in.from(), .to = in.to()};
}

ClipWindow read(const Message::ClipWindow& in) {
  return {.clip = index(in.clip()), .from = in.from(), .to = in.to()};
}

HitTriggers read(const Message::HitTriggers& in) {
  return {.attacker = index(in.attacker()), .victim = in.victim()};
}

Weapon read(const Message::Weapon& in) {
  return {.shape = read(in.shape()),
          .states = list<StateWindow>(in.states(), read),
          .clips = list<ClipWindow>(in.clips(), read),
          .curve = index(in.curve()),
          .threshold = in.threshold(),
          .on_hit = read(in.on_hit()),
          .on_block = read(in.on_block())};
}

Guard read(const Message::Guard& in) {
  return {.tag = in.tag(), .kind = enumerator<GuardKind>(in.kind()), .arc = in.arc()};
}

ClipEventId read(const Message::ClipEventId& in) {
  return {.clip = index(in.clip()), .event = index(in.event())};
}

AttachmentMove read(const Message::AttachmentMove& in) {
  return {.event = read(in.event()), .socket = index(in.socket())};
}

Attachment read(const Message::Attachment& in) {
  return {.name = in.name(),
          .parameter = index(in.parameter()),
          .sockets = indices(in.sockets()),
          .moves = list<AttachmentMove>(in.moves(), read)};
}

Instruction read(const Message::Instruction& in) {
  return {.op = enumerator<Op>(in.op()), .operand = index(in.operand()), .constant = in.constant()};
}

Rule read(const Message::Rule& in) {
  return {.code = list<Instruction>(in.code(), read)};
}

Variable read(const Message::Variable& in) {
  return {.name = in.name(), .type = enumerator<RuleType>(in.type()), .initial = {in.x(), in.y()}};
}

StateSet read(const Message::StateSet& in) {
  return {.layer = index(in.layer()), .states = indices(in.states())};
}

EventFlag read(const Message::EventFlag& in) {
  return {.variable = index(in.variable()), .events = list<ClipEventId>(in.events(), read)};
}

Controls read(const Message::Controls& in) {
  return {.buttons = texts(in.buttons()),
          .variables = list<Variable>(in.variables(), read),
          .state_sets = list<StateSet>(in.state_sets(), read),
          .rules = list<Rule>(in.rules(), read),
          .axes = texts(in.axes()),
          .event_flags = list<EventFlag>(in.event_flags(), read)};
}

Character read(const Message& in) {
  return {.name = in.name(),
          .skeleton = list<Joint>(in.skeleton(), read),
          .curves = list<Curve>(in.curves(), read),
          .clips = list<Clip>(in.clips(), read),
          .controller = read(in.controller()),
          .ik_chains = list<IkChain>(in.ik_chains(), read),
          .controls = read(in.controls()),
          .root_motion = enumerator<RootMotionMode>(in.root_motion()),
          .precision = {in.phase_bits(), in.weight_bits()},
          .capsule = read(in.capsule()),
          .foot_ik = read(in.foot_ik()),
          .hitboxes = list<Hitbox>(in.hitboxes(), read),
          .attachments = list<Attachment>(in.attachments(), read),
          .weapons = list<Weapon>(in.weapons(), read),
          .guards = list<Guard>(in.guards(), read)};
}

}  // namespace

Character read_message(std::string_view bytes) {
  Message message;
  require(bytes.size() <= std::size_t{std::numeric_limits<int>::max()} &&
              message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())),
          "its message does not parse");
  return read(message);
}

}  // namespace footfall::bundle
