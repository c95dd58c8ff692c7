#include <gmock/gmock.h>

#include "footfall/v1/play.pb.h"
#include "server/world/interest_grid.h"
#include "tests/support/allocations.h"
#include "tests/support/error_text.h"
#include "tests/support/rewound_pose.h"
#include "tests/support/simulated_room.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kStatue = "{ joints: { Hips: }, clips: { Idle: { length: 1, loop: true } } }";

TEST(InterestGrid, FindsExactlyThePointsInRange) {
  Random random(3);
  std::vector<glm::dvec2> points(500);
  for (glm::dvec2& point : points) point = {random.between(-60.0, 60.0), random.between(-60.0, 60.0)};
  InterestGrid grid({.inner = 10.0, .outer = 12.0});
  grid.rebuild(points);

  InterestGrid::Search search;
  for (std::size_t first = 0; first < 100; ++first) {
    // A few far apart, or a heap.
    std::vector<glm::dvec2> centres(first % 2 == 0 ? 1 + first % 3 : 200);
    const double spread = first % 2 == 0 ? 60.0 : 4.0;
    for (glm::dvec2& centre : centres)
      centre = points[first] + glm::dvec2(random.between(0.0, spread), random.between(0.0, spread));
    const std::span sightings = grid.find(centres, search);
    auto sighting = sightings.begin();
    for (std::uint32_t i = 0; i < points.size(); ++i) {
      double nearest = 1e9;
      for (const glm::dvec2& centre : centres) nearest = std::min(nearest, glm::distance(centre, points[i]));
      if (nearest > 12.0) continue;
      ASSERT_TRUE(sighting != sightings.end() && sighting->index == i);
      EXPECT_NEAR(sighting->distance, nearest, 1e-5);
      EXPECT_EQ(sighting++->close, nearest <= 10.0);
    }
    EXPECT_TRUE(sighting == sightings.end());
  }
}

TEST(Room, AnEntityEntersViewAtTheRadiusAndLeavesATenthBeyond) {
  SimulatedRoom sim(room_of_yaml(kStatue));
  const SimulatedClient& watcher = sim.join();
  const EntityId other = sim.join().player();
  const auto seen_at = [&](double metres) {
    sim.entity(other).state().teleport({{-metres, 0.0, 0.0}});
    sim.run_ticks(5);
    return watcher.world().is_in_view(other);
  };
  EXPECT_TRUE(seen_at(27.4));
  EXPECT_FALSE(seen_at(27.6));
  EXPECT_FALSE(seen_at(25.1));
  EXPECT_TRUE(seen_at(24.9));
  EXPECT_EQ(watcher.newest(other).posture.root.position.x, -24.9);
  EXPECT_EQ(watcher.newest(other).displacement, glm::dvec3(0.0));
}

TEST(Room, AStreamDrivesAnyNumberOfEntities) {
  RoomSettings settings = room_of("mannequin");
  settings.characters.push_back(room_of_yaml(kStatue).characters[0]);
  SimulatedRoom sim(settings);
  const SimulatedClient& player = sim.join();
  const SimulatedClient& backend = sim.join({.characters = {"hero", "", "mannequin"}, .view = View::kOwn});
  const SimulatedClient& near = sim.join({.characters = {}});
  const SimulatedClient& far = sim.join({.characters = {}, .focus = {500.0, 0.0, 0.0}});
  backend.session->send_input(4, {.move = {0.0f, 1.0f}});
  sim.run(1.0);

  const auto view_of = [](const SimulatedClient& client) {
    return client.world().entities_at(client.session->render_tick());
  };
  EXPECT_THAT(view_of(backend), ElementsAre(2, 3, 4));
  EXPECT_THAT(view_of(near), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(view_of(far), ElementsAre());
  EXPECT_EQ(player.world().schema_of(2)->name, "hero");
  EXPECT_EQ(player.newest(3).displacement.z, 0.0);
  EXPECT_NEAR(player.newest(4).displacement.z, 1.5 / 30.0, 0.002);
  EXPECT_THAT(std::vector(backend.session->applied_inputs().begin(), backend.session->applied_inputs().end()),
              ElementsAre(0, 0, testing::Gt(20U)));
}

TEST(Room, AFullRoomRefusesAndALeaverMakesRoom) {
  RoomSettings settings = room_of_yaml(kStatue);
  settings.max_entities = 2;
  SimulatedRoom sim(settings);
  SimulatedClient& first = sim.join();
  sim.join();
  EXPECT_EQ(sim.join().session->ended()->code, StatusCode::kResourceExhausted);

  first.link->client_left = true;
  const SimulatedClient& late = sim.join();
  EXPECT_TRUE(first.link->closed->ok());
  EXPECT_EQ(late.player(), 3U);
  EXPECT_EQ(late.newest(3).posture.root.position, glm::dvec3(0.0));  // The first's spawn point.
}

TEST(Room, SpawnsAtItsLevelsPointsAndSharesThemWhenAllAreTaken) {
  RoomSettings settings = room_of_yaml(kStatue);
  const std::vector<Root> spawns{{{3.0, 0.0, 1.0}, 1.0}, {{-4.0, 0.0, 2.0}}};
  settings.level = Level({.spawns = spawns});
  SimulatedRoom sim(settings);
  for (const std::size_t point : {0U, 1U, 0U})
    EXPECT_EQ(sim.entity(sim.join().player()).state().root(), spawns[point]);
}

TEST(Room, AHugeSnapshotGoesInFragments) {
  RoomSettings settings = room_of("mannequin");
  settings.tick_rate = 5;
  SimulatedRoom sim(settings);
  const SimulatedClient& backend = sim.join({.characters = std::vector<std::string>(9000),
                                             .encoding = Encoding::kPlain,
                                             .view = View::kOwn,
                                             .history_seconds = 0.0});
  EXPECT_GT(backend.snapshots[0].bytes, kMaxFragmentBytes);
  EXPECT_EQ(backend.world().view_size(), 9000U);
  for (const std::string& message : backend.link->sent) EXPECT_LE(message.size(), kMaxFragmentBytes + 16);
}

TEST(Room, RewindsToWhatAClientDrew) {
  SimulatedRoom sim(room_of("mannequin"));
  SimulatedClient& client = sim.join({}, {.jitter = 0.02, .frame_rate = 144.0});
  client.hold({.move = {0.6f, 0.8f}, .look = 100.0f});
  std::size_t compared = 0;
  client.on_frame = [&] {
    EntityView drawn;
    Posture rewound;
    ASSERT_TRUE(client.world().sample(client.player(), client.session->render_tick(), drawn));
    sim.entity(client.player()).rewind(client.session->render_tick(), rewound);
    EXPECT_EQ(rewound, drawn.posture);
    ++compared;
  };
  sim.run(2.0);
  EXPECT_EQ(compared, 288U);
}

TEST(Room, RewindsToJointsWithTheirFeetOnTheSlope) {
  RoomSettings settings = room_of("mannequin");
  const Skeleton& skeleton = settings.characters[0]->archetype.character().skeleton;
  settings.level =
      Level({.vertices = {{-20.0, -5.0, -20.0}, {0.0, 0.0, 20.0}, {20.0, 5.0, -20.0}},  // 1 in 4.
             .triangles = {{0, 1, 2}},
             .spawns = {Root{}}});
  SimulatedRoom sim(settings);
  const EntityId id = sim.join().player();
  sim.run(1.0);
  RewoundPose pose;
  pose.rewind(sim.entity(id), static_cast<double>(sim.room().now()) - 4.5, settings.level);
  const glm::vec3 apart = pose.joints()[index_by_name(skeleton, "LeftFoot")].position -
                          pose.joints()[index_by_name(skeleton, "RightFoot")].position;
  EXPECT_GT(apart.x, 0.15f);
  EXPECT_NEAR(apart.y, apart.x / 4.0f, 0.01f);
}

/// Acknowledges every snapshot, and allocates nothing once it has started.
class QuietPeer final : public Peer {
 public:
  explicit QuietPeer(const Room& room) : room_(room) {}

  Inbox receive(std::string& message) override {
    if (acknowledgement_.acknowledged_tick() == room_.now()) return Inbox::kEmpty;
    acknowledgement_.set_acknowledged_tick(room_.now());
    acknowledgement_.SerializeToString(&message);
    return Inbox::kMessage;
  }
  void send(std::string_view /*message*/) override { ++messages; }
  [[nodiscard]] std::size_t unsent() const override { return 0; }
  void close(const Status& /*status*/) override {}

  std::size_t messages = 0;

 private:
  const Room& room_;
  v1::ClientMessage acknowledgement_;
};

TEST(Room, ASteadyTickAllocatesNothing) {
  RoomSettings settings = room_of("mannequin");
  settings.view_radius = 1e4;
  Room room(settings);
  const auto peer = std::make_shared<QuietPeer>(room);
  room.join({.characters = std::vector<std::string>(20), .encoding = Encoding::kPacked}, peer);
  for (std::size_t i = 0; i < 20; ++i)
    room.entities()[i].inputs().push({.sequence = 1, .input = {.move = {0.3f, 0.7f}}, .hold = true});
  for (int tick = 0; tick < 200; ++tick) room.tick();

  const std::size_t before = allocation_count();
  for (int tick = 0; tick < 200; ++tick) room.tick();
  EXPECT_EQ(allocation_count() - before, 0U);
  EXPECT_EQ(peer->messages, 401U);
}

TEST(Room, SaysWhichSettingIsWrong) {
  const auto fault = [](const std::function<void(RoomSettings&)>& change) {
    RoomSettings settings = room_of_yaml(kStatue);
    change(settings);
    return error_text([&] { return Room(settings).now(); });
  };
  EXPECT_THAT(fault([](RoomSettings& room) { room.tick_rate = 4; }), HasSubstr("from 5 to 240 Hz"));
  EXPECT_THAT(fault([](RoomSettings& room) { room.view_radius = 0.0; }), HasSubstr("view radius"));
  EXPECT_THAT(fault([](RoomSettings& room) { room.characters.clear(); }), HasSubstr("characters"));
  EXPECT_THAT(fault([](RoomSettings& room) { room.characters.push_back(room.characters[0]); }),
              HasSubstr("two characters are named 'hero'"));
}

}  // namespace
}  // namespace footfall
