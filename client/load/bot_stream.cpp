#include "client/load/bot_stream.h"

#include <algorithm>
#include <utility>

namespace footfall {

BotStream::BotStream(Network& network, const Endpoint& server, JoinOptions options, const LinkFaults& link,
                     std::uint64_t seed, LoadReport& report)
    : seed_(seed),
      predicts_(options.predict),
      report_(report),
      client_(network, server, observed(std::move(options))) {
  if (link != LinkFaults{}) client_.worsen_link(link, seed);
}

JoinOptions BotStream::observed(JoinOptions options) {
  options.on_snapshot = [this](const SnapshotReport& snapshot) { measure(snapshot); };
  return options;
}

void BotStream::play() {
  if (over_) return;
  if (client_.ready()) {
    std::uint64_t sequence = 0;
    for (Player& player : players_) {
      sequence = client_.send_input(player.entity, player.bot.think(player.position, 1.0 / tick_rate()));
    }
    // If the last frame ended no tick, it sent nothing.
    if (!unanswered_.empty() && unanswered_.back().sequence == sequence) unanswered_.pop_back();
    unanswered_.push_back({sequence, Network::now()});
  }
  if (client_.update()) {
    if (!client_.ready()) return;
    for (const Correction& correction : client_.session().corrections())
      report_.correction_m.add(correction.metres);
    return;
  }

  over_ = true;
  report_.disconnects += players_.size();
  if (report_.first_failure.empty()) {
    report_.first_failure = client_.ended()->ok() ? "the server ended the stream" : client_.ended()->message;
  }
}

std::uint64_t BotStream::snapshots_expected(double now) const {
  if (first_tick_ == 0) return 0;
  return 1 + std::max(last_tick_ - first_tick_, static_cast<Tick>((now - first_arrival_) * tick_rate()));
}

void BotStream::start(Tick tick) {
  const Replica& world = client_.session().world();
  for (const EntityId entity : client_.session().own_entities()) {
    world.newest(entity, view_);
    const glm::dvec3 home = view_.posture.root.position;
    players_.push_back({entity, Bot(seed_ + players_.size(), *world.schema_of(entity), home), home});
  }
  report_.connected += players_.size();
  first_tick_ = last_tick_ = tick;
  first_arrival_ = Network::now();
}

void BotStream::measure(const SnapshotReport& snapshot) {
  if (first_tick_ == 0) start(snapshot.tick);
  const ClientSession& session = client_.session();
  ++report_.snapshots_received;
  report_.snapshot_bytes += snapshot.bytes;
  report_.entity_updates += snapshot.entity_records;
  report_.entities_seen += session.world().view_size();
  report_.server_tick_ms.add(snapshot.server_tick_seconds * 1000.0);

  for (; !unanswered_.empty() && unanswered_.front().sequence <= session.applied_inputs().front();
       unanswered_.pop_front()) {
    report_.input_to_snapshot_ms.add((Network::now() - unanswered_.front().time) * 1000.0);
  }

  // A thin client's best guess at a tick that it has not seen is that the last root delta went on.
  const auto ticks = static_cast<double>(snapshot.tick - std::exchange(last_tick_, snapshot.tick));
  for (Player& player : players_) {
    session.world().newest(player.entity, view_);
    const glm::dvec3& position = view_.posture.root.position;
    if (!predicts_)
      report_.correction_m.add(glm::distance(position, player.position + player.displacement * ticks));
    report_.total_distance_m += glm::distance(position, player.position);
    player.position = position;
    player.displacement = view_.displacement;
  }
}

}  // namespace footfall
