#include "tests/scenarios/soak_audit.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace footfall::soak {
namespace {

constexpr double kLeavingRadiusRatio = 1.1;  // docs/protocol.md gives it.
constexpr double kMillimetre = 0.001;
constexpr double kRestSeconds = 2.0;

void expect(bool condition, const char* fault, EntityId entity, Tick tick) {
  if (!condition) throw Discrepancy(fmt::format("{}: entity {}, tick {}", fault, entity, tick));
}

bool drives(const ClientSession& client, EntityId id) {
  return std::ranges::binary_search(client.own_entities(), id);
}

/// A predicting client is given its own events from its own step.
bool is_owed(const ClientSession& client, const EntityEvent& event) {
  return !client.options().predict || !drives(client, event.entity);
}

bool is_same(const AnimatorEvent& a, const AnimatorEvent& b) {
  return std::tie(a.kind, a.layer, a.subject, a.event) == std::tie(b.kind, b.layer, b.subject, b.event);
}

}  // namespace

void Chronicle::write(const Room& room) {
  now_ = room.now();
  Frame frame;
  for (std::size_t i = 0; i < room.entities().size(); ++i) {
    Entity& entity = room.entities()[i];
    Fact& fact = frame[entity.id()] = {.position = entity.state().root().position,
                                       .events = {entity.events().begin(), entity.events().end()},
                                       .still_since = now_};
    entity.encoder().track().read(fact.sent);
    if (frames_.empty() || !frames_.back().contains(entity.id())) continue;
    const Fact& before = frames_.back().at(entity.id());
    if (before.sent.posture.root.position == fact.sent.posture.root.position)
      fact.still_since = before.still_since;
  }
  frames_.push_back(std::move(frame));
  if (static_cast<double>(frames_.size()) > 2.0 * kSilenceLimitSeconds * room.settings().tick_rate)
    frames_.pop_front();
}

Audit::Sight Audit::sight_of(const ClientSession& client, const Chronicle::Frame& frame, EntityId id) const {
  if (drives(client, id)) return Sight::kMust;
  if (client.options().view == View::kOwn) return Sight::kMustNot;
  const auto distance_from = [&](const glm::dvec3& place) {
    const glm::dvec3 gap = frame.at(id).position - place;
    return std::sqrt(gap.x * gap.x + gap.z * gap.z);
  };
  double distance = client.own_entities().empty() ? distance_from(client.options().focus) : INFINITY;
  for (const EntityId own : client.own_entities()) {
    if (frame.contains(own)) distance = std::min(distance, distance_from(frame.at(own).position));
  }
  if (distance < view_radius_ - kMillimetre) return Sight::kMust;
  return distance < view_radius_ * kLeavingRadiusRatio + kMillimetre ? Sight::kMay : Sight::kMustNot;
}

void Audit::after_snapshot(const ClientSession& client) {
  const Tick tick = client.world().newest_tick();
  check_view(client, tick);
  // The first may cover ticks since a join whose tick the client is not told.
  for (Tick covered = last_snapshot_.value_or(tick - 1) + 1; covered <= tick; ++covered)
    check_events(client, covered);
  for (const EntityEvent& event : client.world().newest_events()) {
    expect(event.tick > last_snapshot_.value_or(0) && event.tick <= tick,
           "an event is from another snapshot's ticks", event.entity, tick);
    expect(chronicle_.at(event.tick).contains(event.entity), "an event is of an entity that was not there",
           event.entity, tick);
    if (is_owed(client, event)) owed_[events_heard_] = event.tick;
    ++events_heard_;
  }
  last_snapshot_ = tick;
  ++totals_.snapshots;
}

void Audit::check_view(const ClientSession& client, Tick tick) {
  const Replica& world = client.world();
  const Chronicle::Frame& frame = chronicle_.at(tick);
  std::size_t seen = 0;
  for (const auto& [id, fact] : frame) {
    const bool is_seen = world.is_in_view(id);
    expect(sight_of(client, frame, id) != (is_seen ? Sight::kMustNot : Sight::kMust), "the view is wrong", id,
           tick);
    if (!is_seen) continue;
    ++seen;
    if (world.terms().is_due(tick, id, world.stride_of(id))) check_state(client, id, fact.sent);
  }
  expect(seen == world.view_size(), "an entity that has gone is in view", 0, tick);
}

void Audit::check_state(const ClientSession& client, EntityId id, const EntityView& sent) {
  const auto is_near = [](double a, double b) { return std::abs(a - b) < 1e-4; };
  const auto is_in_step = [](const LayerStatus& a, const LayerStatus& b) {
    return a.state == b.state && a.next == b.next;
  };
  const bool has_exact_recipe =
      client.options().pose == PoseMode::kRecipe && client.options().encoding == Encoding::kPacked;
  expect(client.world().newest(id, view_) &&
             is_near(glm::distance(view_.posture.root.position, sent.posture.root.position), 0.0) &&
             view_.posture.teleports == sent.posture.teleports &&
             std::ranges::equal(view_.parameters, sent.parameters, is_near) &&
             std::ranges::equal(view_.layers, sent.layers, is_in_step) &&
             (!has_exact_recipe || view_.posture == sent.posture),
         "a state differs from the server's", id, client.world().newest_tick());
  ++totals_.states;
}

void Audit::check_events(const ClientSession& client, Tick tick) {
  const Chronicle::Frame& frame = chronicle_.at(tick);
  std::vector<AnimatorEvent> heard;
  for (const auto& [id, fact] : frame) {
    heard.clear();
    for (const EntityEvent& event : client.world().newest_events()) {
      if (event.tick == tick && event.entity == id) heard.push_back(event.event);
    }
    if (heard.empty() && fact.events.empty()) continue;
    const Sight sight = sight_of(client, frame, id);
    if (heard.empty() && sight != Sight::kMust) continue;
    expect(sight != Sight::kMustNot && std::ranges::equal(heard, fact.events, is_same),
           "events are lost, repeated or unseen", id, tick);
    totals_.events += heard.size();
  }
}

void Audit::after_frame(const ClientSession& client) {
  for (const GameEvent& event : client.events()) {
    if (is_owed(client, event))
      expect(owed_.erase(event.number) == 1, "the game has an event twice", event.entity, event.tick);
  }
}

void Audit::at_rest(const ClientSession& client) {
  const Tick now = chronicle_.now();
  const auto ticks_in = [&](double seconds) { return static_cast<Tick>(seconds * client.tick_rate()); };
  expect(client.playing() && now - client.world().newest_tick() <= ticks_in(0.5), "the client is behind", 0,
         now);
  expect(owed_.empty() || owed_.begin()->second + ticks_in(kRestSeconds) > now, "the game is owed an event",
         0, now);
  for (const auto& [id, fact] : chronicle_.at(now)) {
    if (now - fact.still_since < ticks_in(kRestSeconds) || !client.sample(id, view_)) continue;
    expect(glm::distance(view_.posture.root.position, fact.position) < 5 * kMillimetre,
           "one that stands is drawn elsewhere", id, now);
    ++totals_.rests;
  }
}

}  // namespace footfall::soak
