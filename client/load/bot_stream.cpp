#include "client/load/bot_stream.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "client/bots/bot.h"
#include "shared/asset/error.h"

namespace footfall::load {
namespace {

constexpr std::string_view kBuiltInCharacter = "mannequin";

/// Reading every entity in view costs about as much as decoding it, so a stream does that in one tick of so
/// many.
constexpr Tick kMovementSampleTicks = 16;

/// Of the reasons for failure that are told apart. A reason may hold a name or a number of its own.
constexpr std::size_t kMostReasons = 10;

Repertoire allowed_to(const Group& group, const Schema& schema, Repertoire repertoire) {
  if (!group.buttons) return repertoire;
  std::uint32_t allowed = 0;
  try {
    for (const std::string& name : *group.buttons) allowed |= schema.button(name);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", group.buttons_place, error.what()));
  }
  repertoire.held &= allowed;
  repertoire.tapped &= allowed;
  return repertoire;
}

BotBehaviour behaviour_of(const Group& group, const Schema& schema) {
  const bool wanders = schema.name == kBuiltInCharacter && !group.buttons;
  return group.behaviour.value_or(wanders ? BotBehaviour::kWander : BotBehaviour::kExplore);
}

}  // namespace

BotStream::BotStream(Network& network, const Endpoint& server, const Plan& plan, GroupLedger& ledger,
                     Findings& findings)
    : player_count_(plan.players),
      seed_(plan.seed),
      ledger_(ledger),
      findings_(findings),
      client_(network, server, join_options(plan)) {
  if (ledger.group.link != LinkFaults{}) client_.worsen_link(ledger.group.link, plan.seed);
}

JoinOptions BotStream::join_options(const Plan& plan) {
  const Group& group = ledger_.group;
  return {.room = group.room,
          .characters = std::vector(plan.players, group.character),
          .pose = group.pose,
          .encoding = group.encoding,
          .view = group.players_per_stream > 1 ? View::kOwn : View::kNearby,
          .history_seconds = 0.0,  // Bots draw nothing.
          .predict = group.predict,
          .needs_bundles = true,
          .token = plan.token,
          .on_snapshot = [this](const SnapshotReport& snapshot) { measure(snapshot); }};
}

void BotStream::play(double now) {
  if (over_) return;
  if (!joined_ && client_.ready()) start(now);
  if (joined_) think(now);
  if (!client_.update()) return fail();
  if (!client_.ready()) return;
  follow_view();
  for (const Correction& correction : client_.session().corrections())
    ledger_.tally.correction_m.add(correction.metres);
}

void BotStream::start(double now) {
  const ClientSession& session = client_.session();
  const Group& group = ledger_.group;
  for (const EntityId entity : session.own_entities()) {
    if (!session.world().newest(entity, view_)) continue;  // The game has removed it already.
    const Schema& schema = *session.world().schema_of(entity);
    character_ =
        &findings_.characters.try_emplace(schema.bundle_hash, client_.character_of(entity)).first->second;
    const glm::dvec3 home = view_.posture.root.position;
    players_.push_back({.entity = entity,
                        .mind = make_mind(behaviour_of(group, schema), seed_ + players_.size(), schema,
                                          allowed_to(group, schema, character_->repertoire), home),
                        .position = home,
                        .displacement = view_.displacement,
                        .watch = StuckWatch(*character_, group.stuck_after)});
    client_.send_input(entity, {});
  }
  joined_ = true;
  last_frame_ = now;
  last_tick_ = session.world().newest_tick();
  expect_from(now);
  ledger_.attendance.connected += player_count_;
  ledger_.attendance.join_ms.add((now - opened_) * 1000.0);
}

void BotStream::think(double now) {
  ledger_.tally.stream_seconds += now - std::exchange(last_frame_, now);
  if (players_.empty()) return;
  const double seconds = 1.0 / tick_rate();
  for (Player& player : players_) {
    const Input input = player.mind->think({player.position, in_view_}, seconds);
    if (input == player.input) continue;  // The client sends what is held in every tick.
    player.input = input;
    client_.send_input(player.entity, input);
  }
  const std::uint64_t sequence = client_.send_input(players_.front().entity, players_.front().input);
  // If the last frame ended no tick, it sent nothing.
  if (!unanswered_.empty() && unanswered_.back().sequence == sequence) unanswered_.pop_back();
  unanswered_.push_back({sequence, now});
}

void BotStream::follow_view() {
  for (const ViewChange& change : client_.session().view_changes()) {
    if (change.appeared) {
      in_view_.push_back(change.entity);
    } else {
      std::erase(in_view_, change.entity);
    }
  }
}

void BotStream::fail() {
  over_ = true;
  Attendance& attendance = ledger_.attendance;
  (joined_ ? attendance.disconnects : attendance.refused) += player_count_;
  std::string reason = client_.ended()->ok() ? "the server ended the stream" : client_.ended()->message;
  if (attendance.failures.size() >= kMostReasons && !attendance.failures.contains(reason))
    reason = "other reasons";
  attendance.failures[reason] += player_count_;
}

void BotStream::expect_from(double now) {
  expected_from_ = now;
  expected_from_tick_ = last_tick_;
}

std::uint64_t BotStream::snapshots_expected(double now) const {
  if (!joined_) return 0;
  return std::max(last_tick_ - expected_from_tick_, static_cast<Tick>((now - expected_from_) * tick_rate()));
}

void BotStream::measure(const SnapshotReport& snapshot) {
  if (!joined_) return;
  const ClientSession& session = client_.session();
  Tally& tally = ledger_.tally;
  ++tally.snapshots_received;
  tally.snapshot_bytes += snapshot.bytes;
  tally.entity_updates += snapshot.entity_records;
  tally.entities_seen += session.world().view_size();
  if (snapshot.tick > ledger_.newest_tick) {
    ledger_.newest_tick = snapshot.tick;
    tally.server_tick_ms.add(snapshot.server_tick_seconds * 1000.0);
  }
  for (; !unanswered_.empty() && unanswered_.front().sequence <= session.applied_inputs().front();
       unanswered_.pop_front()) {
    tally.input_to_snapshot_ms.add((Network::now() - unanswered_.front().time) * 1000.0);
  }

  const auto ticks = static_cast<double>(snapshot.tick - std::exchange(last_tick_, snapshot.tick));
  for (Player& player : players_) look_at(player, ticks);
  if ((snapshot.tick + seed_) % kMovementSampleTicks == 0) sample_movement();
}

void BotStream::look_at(Player& player, double ticks) {
  if (!client_.session().world().newest(player.entity, view_)) return;
  Tally& tally = ledger_.tally;
  const glm::dvec3& position = view_.posture.root.position;
  // A thin client's best guess at a tick that it has not seen is that the last root delta went on.
  if (!ledger_.group.predict) {
    tally.correction_m.add(glm::distance(position, player.position + player.displacement * ticks));
  }
  tally.distance_m += glm::distance(position, player.position);
  player.position = position;
  player.displacement = view_.displacement;

  character_->count(view_.layers);
  if (!player.watch) return;
  if (const std::optional stuck = player.watch->observe(view_, player.input, ticks / tick_rate())) {
    report_stuck(player, *stuck);
  }
}

void BotStream::report_stuck(Player& player, const Stuck& stuck) {
  player.watch.reset();
  ++ledger_.attendance.stuck;
  if (findings_.stuck.size() >= kMostStuckListed) return;
  const CharacterCensus::LayerCount& layer = character_->layers[stuck.layer];
  const Index state = view_.layers[stuck.layer].state;
  findings_.stuck.push_back({.entity = player.entity,
                             .group = ledger_.group.name,
                             .kind = stuck.kind,
                             .layer = layer.name,
                             .state = state < layer.states.size() ? layer.states[state].path : "",
                             .position = stuck.position});
}

void BotStream::sample_movement() {
  Tally& tally = ledger_.tally;
  for (const EntityId entity : in_view_) {
    if (!client_.session().world().newest(entity, view_)) continue;
    ++tally.entities_sampled;
    tally.entities_moving += glm::length(view_.displacement) * tick_rate() > kLeastMovingSpeed ? 1U : 0U;
  }
}

}  // namespace footfall::load
