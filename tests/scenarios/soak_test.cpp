// A room and its clients, with everything that can happen to them happening at random.
// FOOTFALL_SOAK_SEED runs one seed, and FOOTFALL_SOAK_HOURS says for how long.

#include <cstdlib>
#include <iostream>
#include <list>

#include <gtest/gtest.h>

#include "tests/scenarios/soak_audit.h"
#include "tests/support/simulated_room.h"
#include "tools/import/level/load_level.h"

namespace footfall::soak {
namespace {

// Each round is mayhem, and then calm in which every client must settle.
constexpr double kMayhemSeconds = 54.0;
constexpr double kCalmSeconds = 6.0;

constexpr double kActionsPerSecond = 3.0;
constexpr double kExtent = 14.0;  // Metres each way from the origin; about the view radius.
constexpr std::size_t kMostClients = 6;
constexpr std::size_t kMostExtras = 8;

struct Client {
  Client(const Chronicle& chronicle, double view_radius, Totals& totals)
      : audit(chronicle, view_radius, totals) {}

  Audit audit;
  std::shared_ptr<SimulatedLink> link;
  std::optional<ClientSession> session;
  bool may_end = false;  ///< Something has been done to it that can end its stream.
};

RoomSettings settings_for(std::uint64_t seed) {
  RoomSettings settings = room_of("mannequin");
  settings.tick_rate = std::array{20, 30, 60}[seed % 3];
  settings.level = load_level(seed % 2 == 1 ? "demo" : "flat");
  settings.push_apart = seed % 4 < 2;
  settings.view_radius = 12.0;
  settings.grace_seconds = 5.0;
  return settings;
}

class Soak {
 public:
  explicit Soak(std::uint64_t seed) : random_(seed), room_(settings_for(seed)) {
    const auto& served = room_.settings().characters.front();
    assets_ = {{std::make_shared<PosableCharacter>(served->bundle.bytes, served->schema)},
               room_.settings().level};
  }

  void run_round() {
    for (const double calm = now_ + kMayhemSeconds; now_ < calm; tick()) {
      if (random_.chance(kActionsPerSecond / room_.settings().tick_rate)) act(calm - now_);
    }
    for (Client& client : clients_) steer(client, {});
    for (const double end = now_ + kCalmSeconds; now_ < end;) tick();

    for (Client& client : clients_) client.audit.at_rest(*client.session);
    if (room_.stream_count() != clients_.size())
      throw Discrepancy("the room has a stream that no client has");
  }

  Totals totals;
  std::uint64_t joins = 0;

 private:
  void tick() {
    now_ = static_cast<double>(room_.now() + 1) / room_.settings().tick_rate;
    for (Client& client : clients_) run_frame(client);
    clients_.remove_if([](const Client& client) { return client.link->is_cut || client.link->client_left; });
    lobby_.poll(now_);
    room_.tick();
    chronicle_.write(room_);
  }

  void run_frame(Client& client) {
    ClientSession& session = *client.session;
    std::string message;
    while (client.link->client_receive(message)) session.receive(message, now_);
    if (session.needs_assets()) session.equip(assets_);
    if (client.link->closed) session.end(*client.link->closed);
    session.check_silence(now_);
    session.advance(now_);
    client.audit.after_frame(session);
    while (session.take_outgoing(message)) client.link->client_send(message);
    client.link->sent.clear();

    if (!session.ended()) return;
    const bool is_malformed = session.ended()->code == StatusCode::kInvalidArgument;
    if (!client.may_end || is_malformed) throw Discrepancy("a stream has ended: " + session.ended()->message);
    client.link->is_cut = true;
  }

  void act(double seconds_to_calm) {
    const std::uint64_t kind = random_.below(100);
    if (kind < 10 || clients_.empty()) return join();
    Client& client = *std::next(clients_.begin(), static_cast<long>(random_.below(clients_.size())));
    if (kind < 45) return steer(client, any_input());
    if (kind < 48) return void(client.link->client_left = true);
    if (kind < 51) return void(client.link->is_cut = true);
    if (kind < 58)
      return stall(client, std::min(random_.between(0.0, random_.chance(0.1) ? 12.0 : 3.0), seconds_to_calm));
    if (kind < 61) return room_.shed_far_updates(random_.chance(0.3));
    if (kind < 66) return add_extra();
    if (room_.entities().size() > 0) command(room_.entities().id_at(random_.below(room_.entities().size())));
  }

  void join() {
    if (clients_.size() >= kMostClients) return;
    Client& client = clients_.emplace_back(chronicle_, room_.settings().view_radius, totals);
    // A few names, so that players come back, and sometimes take over from themselves.
    const std::string player = random_.chance(0.5) ? "p" + std::to_string(random_.below(4)) : "";
    for (Client& other : clients_)
      other.may_end |= other.session && !player.empty() && other.session->options().player == player;
    const bool is_contested = std::ranges::any_of(
        clients_, [](const Client& each) { return each.session && !each.session->joined(); });
    client.may_end = is_contested && !player.empty();  // An earlier join may arrive later.

    const std::size_t entities = std::array{0U, 1U, 1U, 1U, 1U, 2U}[random_.below(6)];
    const JoinOptions options{
        .characters = std::vector<std::string>(entities),
        .pose = static_cast<PoseMode>(random_.chance(0.1) ? 2 : random_.below(2)),
        .encoding = random_.chance(0.15) ? Encoding::kPlain : Encoding::kPacked,
        .view = entities > 0 && random_.chance(0.1) ? View::kOwn : View::kNearby,
        .focus = any_place(),
        .predict = entities > 0 && random_.chance(0.4),
        .snapshot_interval = random_.chance(0.3) ? 3U : 1U,
        .byte_budget = random_.chance(0.3) ? 1000U : 0U,
        .player = player,
        .on_snapshot = [&client](const SnapshotReport&) { client.audit.after_snapshot(*client.session); }};
    client.session.emplace(options, now_);
    const LinkSettings link{.round_trip = random_.between(0.0, 0.25), .jitter = random_.between(0.0, 0.03)};
    client.link = std::make_shared<SimulatedLink>(now_, link, random_.next());
    lobby_.enter(client.link, now_);
    ++joins;
  }

  void stall(Client& client, double seconds) {
    client.link->stall(seconds);
    // Two in a row may add up, and one before the join has a shorter limit.
    const Tick heard = client.session->joined() ? client.session->world().newest_tick() : 0;
    const double silence = now_ + seconds - static_cast<double>(heard) / room_.settings().tick_rate;
    client.may_end |= heard == 0 || silence > kSilenceLimitSeconds - 1.0;
  }

  static void steer(Client& client, const Input& input) {
    if (!client.session->joined()) return;
    for (const EntityId id : client.session->own_entities()) client.session->send_input(id, input);
  }

  void add_extra() {
    if (room_.entities().size() >= kMostClients + kMostExtras) return;
    room_.apply({command::Spawn{.place = Root{any_place()}}, command::SetInput{.move = any_input().move}});
  }

  void command(EntityId id) {
    using namespace command;
    const std::uint64_t kind = random_.below(20);
    const bool is_extra = room_.entities().find(id)->driver() == Driver::kGame;
    Command chosen = Teleport{id, any_place()};
    if (kind < 3) chosen = AddImpulse{id, {random_.between(-4.0, 4.0), 3.0, 0.0}};
    if (kind == 3 || kind == 4) chosen = SetParameter{id, "Hurt"};
    if (kind == 5) chosen = SetSpeed{id, random_.between(0.8, 1.5)};
    if (kind == 6) chosen = Play{id, "Flinch"};
    if (kind == 7)
      chosen = SetTarget{
          id, random_.chance(0.5) || id == room_.entities().id_at(0) ? 0 : room_.entities().id_at(0)};
    if (kind > 7 && kind < 11 && is_extra)
      chosen = SetInput{id, any_input().move, any_input().look, 0.0f, {}, {"attack"}};
    if (kind == 11 || kind == 12) {
      chosen = kind == 11 || is_extra ? Command(Remove{id}) : Kick{.entity = id};
      const std::string& player = room_.entities().find(id)->player();
      for (Client& client : clients_) {
        client.may_end |= !client.session->joined() ||
                          std::ranges::count(client.session->own_entities(), id) > 0 ||
                          (!player.empty() && client.session->options().player == player);
      }
    }
    if (const Status status = room_.apply({chosen}).status; !status.ok()) throw Discrepancy(status.message);
  }

  Input any_input() {
    return {.move = random_.chance(0.7) ? glm::vec2(0.0f, 1.0f) : glm::vec2(0.0f),
            .look = static_cast<float>(random_.between(-180.0, 180.0)),
            .buttons = static_cast<std::uint32_t>(random_.next() & random_.next())};
  }

  glm::dvec3 any_place() {
    return {random_.between(-kExtent, kExtent), 4.0, random_.between(-kExtent, kExtent)};
  }

  Random random_;
  double now_ = 0.0;
  Room room_;
  Lobby lobby_{
      [this](const JoinRequest& request, const std::shared_ptr<Peer>& peer) { room_.join(request, peer); }};
  RoomAssets assets_;
  Chronicle chronicle_;
  std::list<Client> clients_;
};

void soak(std::uint64_t seed, double minutes) {
  Soak world(seed);
  for (int minute = 1; minute <= minutes; ++minute) {
    try {
      world.run_round();
    } catch (const std::exception& fault) {
      FAIL() << fault.what() << "\nin minute " << minute << "; run it again with FOOTFALL_SOAK_SEED=" << seed;
    }
  }
  const auto [snapshots, states, events, rests] = world.totals;
  std::cout << "seed " << seed << ", " << minutes << " minutes: " << world.joins << " joins, " << snapshots
            << " snapshots, " << states << " states, " << events << " events, " << rests << " at rest\n";
  EXPECT_GT(std::min({snapshots, states, events, rests}), 0U);
}

TEST(Soak, EveryClientConvergesAndGetsEachEventOnce) {
  const char* seed = std::getenv("FOOTFALL_SOAK_SEED");
  const char* hours = std::getenv("FOOTFALL_SOAK_HOURS");
  const double minutes = hours != nullptr ? 60.0 * std::stod(hours) : 2.0;
  if (seed != nullptr) return soak(std::stoull(seed), minutes);
  for (std::uint64_t each = 1; each <= 6; ++each) soak(each, minutes);
}

}  // namespace
}  // namespace footfall::soak
