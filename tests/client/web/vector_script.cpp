#include "tests/client/web/vector_script.h"

#include <algorithm>
#include <utility>

#include "shared/math/elementary.h"
#include "shared/wire/entity_encoder.h"
#include "shared/wire/joint_encoder.h"
#include "shared/wire/packed_events.h"
#include "shared/wire/record_list.h"
#include "shared/wire/schema_message.h"
#include "shared/wire/stream_terms.h"

namespace footfall {
namespace {

// A *step* is one snapshot interval.
constexpr int kTickRate = 30;
constexpr Tick kSteps = 32;
constexpr Tick kFirstSkipped = 20;
constexpr Tick kLastSkipped = 22;
constexpr EntityId kWalker = 1;
constexpr EntityId kPaced = 2;  // It is also too far out for a double to hold its fine values.
constexpr EntityId kVisitor = 300;
constexpr EntityId kFleeting = 301;  // It comes and goes within the gap.

Schema rig() {
  Schema schema{.name = "rig",
                .buttons = {"jump", "attack"},
                .parameters = {{"Speed"}, {"Stance", ParameterType::kInt}, {"Armed", ParameterType::kBool}},
                .curves = {"Grip"},
                .layers = {{"Base", {"Idle", "Move", "Fall"}}, {"Empty"}, {"Steady", {"Breathe"}}},
                .clips = {{"Walk", true, {{.name = "Left"}, {.name = "Right", .int_value = 7}}}},
                .joint_count = 4,
                .controlled = {false, false, false}};
  schema.skeleton = {{"Hips", kNone, {{0.0f, 1.0f, 0.0f}, yaw_rotation(0.5), glm::vec3(2.0f)}},
                     {"Spine", 0, {{0.0f, 0.25f, 0.0f}, {0.8f, 0.6f, 0.0f, 0.0f}, {0.5f, -0.75f, 0.5f}}},
                     {"Head", 1, {{0.0f, 0.2f, 0.05f}}},
                     {"Prop", kNone, {{0.5f, 0.0f, 0.0f}, yaw_rotation(0.0), glm::vec3(0.0f)}}};
  schema.joint_grids = joint_grids(schema.skeleton);
  return schema;
}

LayerStatus base_layer(double step) {
  const double next_time = (step - 8.0) / 7.0;
  if (step < 8.0) return {.state = 0, .time = step / 11.0};
  if (step < 12.0) return {0, 1, step / 11.0, next_time, (step - 8.0) / 4.0};
  if (step < 27.0) return {.state = 1, .time = next_time};
  return {.state = 2, .time = (step - 27.0) / 3.0};  // With no transition.
}

/// Its clock keeps one rate for long enough to be locked, after the gap.
LayerStatus steady_layer(double step) {
  return {.state = 0, .time = std::max(step - 4.0, 0.0) * 100.45 / 8192.0};
}

/// The hips turn through half a circle, the spine rests and wakes, and the prop slides and grows.
std::vector<JointPose> joints_at(const Schema& schema, double step) {
  const auto swing = static_cast<float>(sin_cos(std::clamp(step, 5.0, 14.0)).sin);
  const auto late = static_cast<float>(std::max(step - 16.0, 0.0));
  std::vector<JointPose> joints;
  joints.push_back({yaw_rotation(0.5 + 0.2 * step), {0.0f, 1.0f + 0.05f * swing, 0.0f}, 2.0f});
  const glm::quat bend = glm::normalize(glm::quat(1.0f, 0.3f * swing, 0.0f, 0.2f));
  joints.push_back(placed_on(joints[0], {bend, schema.joint_grids[1].rest_offset, 1.5f}));
  joints.push_back(
      placed_on(joints[1], {yaw_rotation(0.0), schema.joint_grids[2].rest_offset, 1.5f + late / 8}));
  joints.push_back({yaw_rotation(0.0), {0.5f, 0.0f, 0.02f * late}, late / 16});
  return joints;
}

EntityView view_at(const Schema& schema, EntityId id, double step) {
  const bool jumped = step >= 15.0;
  const SinCos circle = sin_cos(0.25 * step + id);
  glm::dvec3 position{2.0 * circle.sin, 0.01 * step, 2.0 * circle.cos + (jumped ? 50.0 : 0.0)};
  if (id == kPaced) position += glm::dvec3(-8e9, 0.0, 8e9);
  if (id == kVisitor) position = {0.05 * step, 0.0, -3.0};  // As predicted, so that it sends nothing.
  EntityView view{.posture = {.root = {position, id == kVisitor ? 0.0 : wrap_angle(0.25 * step + id)},
                              .teleports = jumped && id != kVisitor ? 3U : 0U,
                              .scale = step < 24.0 ? 1.0f : 1.25f},
                  .parameters = {std::min(step, 9.0) / 3.0, step < 6.0 ? 0.0 : -2e9, jumped ? 1.0 : 0.0},
                  .curves = {static_cast<float>(std::clamp(step - 22.0, 0.0, 4.0) / 4.0)},
                  .layers = {base_layer(step), {}, steady_layer(step)},
                  .joints = joints_at(schema, id == kVisitor ? 0.0 : step)};
  view.posture.recipe.layer_weights = {1.0f, static_cast<float>(std::min(step / 8.0, 1.0)), 0.5f};
  if (id == kPaced && view.layers[0].next == kNone) view.layers[0].time += 1e9;
  return view;
}

std::vector<EntityEvent> events_at(Tick step, Tick tick) {
  if (step == 8)
    return {{tick, kPaced, {EventKind::kStateEnter, 0, 1}}, {tick, kWalker, {EventKind::kStateEnter, 0, 1}}};
  if (step == 12) return {{tick, kVisitor, {EventKind::kStateExit, 0, 0}}};
  if (step == 21) return {{tick, kFleeting, {EventKind::kStateEnter, 0, 2}}};
  if (step % 5 == 0) return {{tick, kWalker, {EventKind::kClip, 0, 0, static_cast<Index>(step % 2), 0.75f}}};
  return {};
}

/// One entity's part in a stream.
struct Feed {
  EntityId id;
  Tick first_step;
  Tick last_step;
  EntityEncoder every_tick;
  EntityEncoder status;
  JointEncoder joints;
  std::uint32_t stride = 1;
  Tick next_record = 0;
};

class Script {
 public:
  explicit Script(std::uint32_t interval)
      : terms_{PoseMode::kJoints, Encoding::kPacked, kTickRate, interval} {
    for (const EntityId id : {kWalker, kPaced, kVisitor}) {
      feeds_.push_back({id, id == kVisitor ? 4U : 1U, id == kVisitor ? 13U : kSteps, EntityEncoder(schema_),
                        EntityEncoder(schema_), JointEncoder(schema_)});
    }
  }

  ScriptedStream run() {
    ScriptedStream stream;
    stream.welcome.set_tick_rate(kTickRate);
    stream.welcome.set_snapshot_interval(terms_.interval);
    write_schema(schema_, *stream.welcome.add_characters());
    write_skeleton(schema_, *stream.welcome.mutable_characters(0));
    for (Tick step = 1; step <= kSteps; ++step) {
      for (const EntityEvent& event : events_at(step, step * terms_.interval)) events_.push_back(event);
      ScriptedSnapshot snapshot;
      snapshot.message.set_tick(step * terms_.interval);
      for (Feed& feed : feeds_) advance(feed, step, snapshot.message);
      if (step >= kFirstSkipped && step <= kLastSkipped) continue;
      write(step, snapshot);
      stream.snapshots.push_back(std::move(snapshot));
    }
    return stream;
  }

 private:
  void advance(Feed& feed, Tick step, v1::Snapshot& message) {
    const Tick tick = message.tick();
    EntityView view;
    for (Tick each = tick - terms_.interval + 1; each <= tick; ++each) {
      view = view_at(schema_, feed.id, static_cast<double>(each) / terms_.interval);
      feed.every_tick.advance(view, scratch_);
    }
    const bool changes_pace = feed.id == kPaced && (step == 6 || step == 26);
    if (changes_pace) {
      feed.stride = step == 6 ? 4 : 1;
      feed.next_record = 0;
      v1::Pace& pace = *message.add_paces();
      pace.set_entity(feed.id);
      pace.set_stride(feed.stride);
    }
    if (!terms_.is_due(tick, feed.id, feed.stride)) return;
    if (changes_pace || step == 1) {
      feed.status = feed.every_tick.slowed_to(terms_.period(feed.stride));
    } else {
      feed.status.advance(view, scratch_);
    }
    feed.joints.advance(view.joints);
  }

  void write(Tick step, ScriptedSnapshot& snapshot) {
    v1::Snapshot& message = snapshot.message;
    const Tick tick = message.tick();
    if (step == kLastSkipped + 1) {
      message.add_appeared()->set_entity(kFleeting);
      message.add_vanished(kFleeting);
    }
    if (!events_.empty()) message.set_first_event(events_sent_);
    pack_events(events_, tick, *message.mutable_packed_events());
    events_sent_ += events_.size();
    snapshot.events = std::exchange(events_, {});

    RecordListWriter statuses(*message.mutable_packed_entities());
    RecordListWriter joints(*message.mutable_packed_joints());
    for (Feed& feed : feeds_) {
      if (step == feed.first_step) message.add_appeared()->set_entity(feed.id);
      if (step == feed.last_step + 1) message.add_vanished(feed.id);
      if (step < feed.first_step || step > feed.last_step || !terms_.is_due(tick, feed.id, feed.stride))
        continue;
      const bool follows = std::exchange(feed.next_record, tick + terms_.period(feed.stride)) == tick;
      statuses.add(follows ? feed.status.update(terms_.pose) : feed.status.resync(terms_.pose));
      joints.add(follows ? feed.joints.update() : feed.joints.resync());
      EntityView& view = snapshot.entities.emplace_back(feed.id, EntityView{}).second;
      feed.status.track().read(view);
      feed.joints.track().read(view.joints);
    }
    statuses.finish();
    joints.finish();
  }

  Schema schema_ = rig();
  StreamTerms terms_;
  EncoderScratch scratch_;
  std::vector<Feed> feeds_;
  std::vector<EntityEvent> events_;
  std::uint64_t events_sent_ = 0;
};

}  // namespace

ScriptedStream scripted_stream(std::uint32_t interval) {
  return Script(interval).run();
}

}  // namespace footfall
