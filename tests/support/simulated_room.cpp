#include "tests/support/simulated_room.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace footfall {
namespace {

RoomSettings watched(RoomSettings settings, RoomLog& log) {
  log.watch(settings);
  return settings;
}

}  // namespace

SimulatedLink::SimulatedLink(const double& now, const LinkSettings& settings, std::uint64_t seed)
    : now_(now),
      link_({settings.round_trip, settings.jitter, settings.stall_every, settings.stall}, seed, now) {}

Peer::Inbox SimulatedLink::receive(std::string& message) {
  if (link_.receive(BadLink::kToServer, message, now_)) return Inbox::kMessage;
  if (is_cut) return Inbox::kDropped;
  return client_left ? Inbox::kEnded : Inbox::kEmpty;
}

void SimulatedLink::send(std::string_view message) {
  link_.send(BadLink::kToClient, sent.emplace_back(message), now_);
}

EntityView SimulatedClient::drawn(EntityId entity) const {
  EntityView view;
  if (!session->sample(entity, view)) throw std::out_of_range("the entity is not in view");
  return view;
}

EntityView SimulatedClient::newest(EntityId entity) const {
  EntityView view;
  if (!world().newest(entity, view)) throw std::out_of_range("the entity is not in view");
  return view;
}

std::size_t SimulatedClient::count(EntityId entity, EventKind kind, std::string_view name) const {
  return static_cast<std::size_t>(std::ranges::count_if(events, [&](const GameEvent& event) {
    return event.entity == entity && event.event.kind == kind && event.name() == name && !event.cancelled;
  }));
}

SimulatedRoom::SimulatedRoom(RoomSettings settings)
    : room_(watched(std::move(settings), log_)),
      lobby_([this](const JoinRequest& request, std::shared_ptr<Peer> peer) {
        room_.join(request, std::move(peer));
      }) {}

std::shared_ptr<SimulatedLink> SimulatedRoom::connect(const LinkSettings& link) {
  auto peer = std::make_shared<SimulatedLink>(now_, link, ++links_made_ + (link.seed << 32));
  lobby_.enter(peer, now_);
  return peer;
}

SimulatedClient& SimulatedRoom::join(JoinOptions options, const LinkSettings& link) {
  SimulatedClient& client = clients_.emplace_back();
  options.on_snapshot = [&client, also = options.on_snapshot](const SnapshotReport& snapshot) {
    client.snapshots.push_back(snapshot);
    if (also) also(snapshot);
  };
  client.link = connect(link);
  const bool predicts = options.predict;
  client.clock_speed = link.clock_speed;
  client.session = std::make_unique<ClientSession>(std::move(options), now_ * client.clock_speed);
  client.frame_seconds = 1.0 / link.frame_rate;
  client.next_frame = now_ + 0.3 * client.frame_seconds;  // Out of step with the server.
  while (!client.session->joined() && !client.session->ended()) run_ticks(1);
  if (predicts && client.session->joined()) client.session->equip(download());
  while (!client.session->playing() && !client.session->ended()) run_ticks(1);
  return client;
}

RoomAssets SimulatedRoom::download() const {
  RoomAssets assets{.level = decode_level(room_.level_bundle()->bytes, room_.level_bundle()->hash)};
  for (const auto& character : room_.settings().characters) {
    assets.characters.push_back(
        std::make_shared<PosableCharacter>(character->bundle.bytes, character->schema));
  }
  return assets;
}

void SimulatedRoom::run_ticks(std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const double tick_time = static_cast<double>(room_.now() + 1) / room_.settings().tick_rate;
    // Clients do not affect each other between ticks, so each may run all its frames in turn.
    for (SimulatedClient& client : clients_) {
      for (; client.next_frame < tick_time; client.next_frame += client.frame_seconds) {
        now_ = client.next_frame;
        run_frame(client);
      }
    }
    now_ = tick_time;
    lobby_.poll(now_);
    room_.tick();
  }
}

void SimulatedRoom::run(double seconds) {
  run_ticks(static_cast<std::size_t>(std::lround(seconds * room_.settings().tick_rate)));
}

void SimulatedRoom::run_frame(SimulatedClient& client) const {
  ClientSession& session = *client.session;
  const double now = now_ * client.clock_speed;
  std::string message;
  while (client.link->client_receive(message)) session.receive(message, now);
  if (client.link->closed) session.end(*client.link->closed);
  session.check_silence(now);
  const bool playing = session.playing() && !session.ended();
  if (playing && client.before_frame) client.before_frame();
  session.advance(now);
  client.events.insert(client.events.end(), session.events().begin(), session.events().end());
  client.view_changes.insert(client.view_changes.end(), session.view_changes().begin(),
                             session.view_changes().end());
  if (playing) {
    client.corrections.insert(client.corrections.end(), session.corrections().begin(),
                              session.corrections().end());
    if (client.on_frame) client.on_frame();
  }
  while (session.take_outgoing(message)) client.link->client_send(message);
}

void SimulatedRoom::set_parameter(EntityId id, std::string_view name, double value) {
  const Animator& animator = entity(id).character().archetype.animator();
  if (animator.find_parameter(name) == kNone) throw std::out_of_range("there is no such parameter");
  animator.set_parameter(entity(id).state().animator(), animator.find_parameter(name), value);
}

}  // namespace footfall
