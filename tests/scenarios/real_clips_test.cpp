// The main job: downloaded clips in, and movement and poses out, over real gRPC connections.

#include <cmath>
#include <deque>
#include <iostream>

#include <gtest/gtest.h>

#include "client/grpc/connection.h"
#include "server/ops/server.h"
#include "shared/math/elementary.h"
#include "tests/support/corpus.h"
#include "tests/support/served.h"

namespace footfall {
namespace {

struct Gait {
  Input input;
  double speed = 0.0;  ///< Metres a second.
};

/// A served character, and clients that compare each snapshot with the server as they play.
class Playtest {
 public:
  explicit Playtest(RoomSettings room) : poser_(room.characters[0]->archetype.character()) {
    log_.watch(room);
    server_.emplace(ServerSettings{.rooms = {room}});
  }

  Connection& join(Encoding encoding) {
    Connection& client = clients_.emplace_back(network_, to_string(server_->grpc_address()),
                                               JoinOptions{.encoding = encoding, .history_seconds = 30.0});
    while (!client.ready() && frame()) {
    }
    return client;
  }

  /// Returns the last tick that every client has.
  Tick play(Tick ticks) {
    const Tick end = newest_tick() + ticks;
    while (newest_tick() < end && frame()) {
    }
    return newest_tick();
  }

  /// Over every tick that `viewer` was sent of `entity`. Returns how many that was.
  std::size_t compare(Connection& viewer, EntityId entity, Tick first, Tick last) {
    std::vector<JointPose> exact(poser_.joint_count());
    PoseScratch scratch;
    std::size_t compared = 0;
    for (Tick tick = first; tick < last; ++tick) {
      EntityView view;
      const Truth truth = log_.at(entity, tick);
      // On a busy machine a tick may be skipped, and is then interpolated.
      if (!viewer.session().world().sample(entity, static_cast<double>(tick), view) || view != truth.sent)
        continue;
      ++compared;
      worst_position =
          std::max(worst_position, glm::distance(view.posture.root.position, truth.root.position));
      poser_.pose(truth.recipe, scratch, exact);
      const std::span joints = viewer.pose(entity, view);
      for (std::size_t i = 0; i < joints.size(); ++i) {
        worst_joint = std::max(worst_joint, glm::distance(joints[i].position, exact[i].position));
      }
    }
    return compared;
  }

  double worst_position = 0.0;
  float worst_joint = 0.0f;

 private:
  bool frame() {
    network_.poll(0.005);
    return std::ranges::all_of(clients_, &Connection::update);
  }

  [[nodiscard]] Tick newest_tick() const {
    Tick tick = UINT64_MAX;
    for (const Connection& client : clients_) tick = std::min(tick, client.session().world().newest_tick());
    return tick;
  }

  RoomLog log_;
  Poser poser_;
  std::optional<Server> server_;
  Network network_;
  std::deque<Connection> clients_;
};

/// Mean velocity over the whole cycles between two ticks, since a gait's speed varies within one.
glm::dvec3 velocity_of(const Connection& client, Tick first, Tick last) {
  EntityView start;
  EntityView end;
  const Replica& world = client.session().world();
  world.sample(client.player(), static_cast<double>(first), start);
  world.sample(client.player(), static_cast<double>(last), end);
  const double cycles = end.layers[0].time - start.layers[0].time;
  const double ticks = static_cast<double>(last - first) * std::floor(cycles) / cycles;
  world.sample(client.player(), static_cast<double>(first) + ticks, end);
  return (end.posture.root.position - start.posture.root.position) * (client.session().tick_rate() / ticks);
}

/// One client for each gait, all at once. Then they swap, so that blends are compared too.
void check_gaits(const RoomSettings& room, const std::vector<Gait>& gaits) {
  Playtest playtest(room);
  std::vector<Connection*> clients;
  for (std::size_t i = 0; i < gaits.size(); ++i) {
    clients.push_back(&playtest.join(i % 2 == 0 ? Encoding::kPacked : Encoding::kPlain));
    ASSERT_TRUE(clients.back()->ready()) << clients.back()->ended()->message;
  }
  const Tick start = playtest.play(1);
  for (std::size_t i = 0; i < gaits.size(); ++i) clients[i]->send_input(gaits[i].input);
  const Tick settled = playtest.play(45);
  const Tick measured = playtest.play(70);
  for (std::size_t i = 0; i < gaits.size(); ++i) clients[i]->send_input(gaits[(i + 3) % gaits.size()].input);
  const Tick end = playtest.play(30);

  for (std::size_t i = 0; i < gaits.size(); ++i) {
    SCOPED_TRACE(testing::Message() << "gait " << i);
    const glm::dvec3 velocity = velocity_of(*clients[i], settled, measured);
    const glm::vec2 stick = gaits[i].input.move;
    const double degrees_off =
        to_degrees(wrap_angle(std::atan2(-velocity.x, velocity.z) - std::atan2(stick.x, stick.y)));
    std::cout << "gait " << i << ": " << glm::length(velocity) << " m/s, " << degrees_off << " degrees off\n";
    EXPECT_NEAR(glm::length(velocity), gaits[i].speed, 0.02 * gaits[i].speed);
    EXPECT_NEAR(degrees_off, 0.0, 5.0);
    EXPECT_GT(playtest.compare(*clients[i], clients[i]->player(), start, end), 100U);
    EXPECT_GT(playtest.compare(*clients[i], clients[i ^ 1]->player(), start, end), 100U);
  }
  std::cout << "worst position " << playtest.worst_position * 1000.0 << " mm, joint "
            << playtest.worst_joint * 1000.0 << " mm\n";
  EXPECT_LT(playtest.worst_position, 0.001);
  EXPECT_LT(playtest.worst_joint, 0.002f);
}

std::vector<Gait> gaits_at(double walk, double run, double walk_sideways, double run_sideways) {
  constexpr std::uint32_t kRun = 1;
  return {{{.move = {0, 1}}, walk},           {{.move = {0, 1}, .buttons = kRun}, run},
          {{.move = {-1, 0}}, walk_sideways}, {{.move = {-1, 0}, .buttons = kRun}, run_sideways},
          {{.move = {1, 0}}, walk_sideways},  {{.move = {1, 0}, .buttons = kRun}, run_sideways}};
}

TEST(OverGrpc, MixamoClipsMoveAtTheirOwnSpeedsAndClientsAgree) {
  SKIP_WITHOUT_CORPUS();
  check_gaits(mixamo_room(), gaits_at(1.61, 4.22, 1.67, 4.36));
}

TEST(OverGrpc, TheMannequinMovesAsItsControlsSayAndClientsAgree) {
  check_gaits(room_of("mannequin"), gaits_at(1.5, 4.2, 1.5, 4.2));
}

}  // namespace
}  // namespace footfall
