// What a room does for a server that is overloaded or stopping, and what it counts.

#include <gmock/gmock.h>

#include "tests/support/simulated_room.h"

namespace footfall {
namespace {

using command::Spawn;

std::uint64_t ends(const RoomCounts& counts, Disconnect why) {
  return counts.disconnects[static_cast<std::size_t>(why)];
}

TEST(Shedding, SlowsOnlyTheFarLosesNoEventAndEnds) {
  RoomSettings settings = room_of("mannequin");
  settings.view_radius = 30.0;
  settings.byte_budget = 0;
  SimulatedRoom sim(settings);
  SimulatedClient& client = sim.join();
  const auto spawned =
      sim.room().apply({Spawn{.place = Root{{9, 0, 0}}}, Spawn{.place = Root{{11, 0, 0}}}}).spawned;
  const EntityId near = spawned[0];
  const EntityId far = spawned[1];

  sim.room().shed_far_updates(true);
  sim.room().apply({command::SetInput{far, {0.0f, 1.0f}}});
  sim.run(2.0);
  sim.room().apply({command::SetInput{far}});
  EXPECT_EQ(client.world().stride_of(client.player()), 1U);
  EXPECT_EQ(client.world().stride_of(near), 1U);
  EXPECT_EQ(client.world().stride_of(far), 4U);

  sim.room().shed_far_updates(false);
  sim.run(2.0);
  EXPECT_EQ(client.world().stride_of(far), 1U);
  EXPECT_EQ(client.newest(far), sim.log().at(far, client.world().newest_tick()).sent);
  std::vector<EntityEvent> heard(client.events.begin(), client.events.end());
  std::erase_if(heard, [&](const EntityEvent& event) { return event.entity != far; });
  EXPECT_GT(heard.size(), 3U);
  EXPECT_EQ(heard.size(), sim.log().events_of(far).size());
}

TEST(RefusingJoins, StillLetsADroppedPlayerBack) {
  SimulatedRoom sim(room_of("mannequin"));
  sim.join({.player = "ada"}).link->is_cut = true;
  sim.run(0.5);
  EXPECT_EQ(sim.room().player_count(), 1U);
  sim.room().refuse_joins({StatusCode::kResourceExhausted, "busy"});
  EXPECT_EQ(sim.join({.player = "bob"}).session->ended()->message, "busy");
  EXPECT_TRUE(sim.join({.player = "ada"}).session->resumed());
  sim.room().refuse_joins({});
  EXPECT_FALSE(sim.join({.player = "bob"}).session->ended());
}

TEST(Counts, GiveEachWayOfLeavingItsReason) {
  SimulatedRoom sim(room_of("mannequin"));
  sim.join().link->client_left = true;
  sim.join().link->is_cut = true;
  sim.join().link->stall(20.0);
  sim.join().link->client_send("\xff");
  sim.room().apply({command::Kick{.entity = sim.join().player()}});
  sim.room().apply({command::Remove{sim.join().player()}});
  sim.join({.player = "ada"});
  sim.join({.player = "ada"});
  sim.run(11.0);
  sim.room().close({});
  EXPECT_THAT(sim.room().take_counts().disconnects, testing::Each(1U));
  EXPECT_EQ(ends(sim.room().take_counts(), Disconnect::kQuit), 0U);
}

TEST(Counts, AgreeWithWhatAStalledLinkCarried) {
  SimulatedRoom sim(room_of("mannequin"));
  SimulatedClient& client = sim.join();
  client.hold({.move = {0.0f, 1.0f}});
  sim.run(5.0);
  static_cast<void>(sim.room().take_counts());
  sim.run(1.0);
  const RoomCounts steady = sim.room().take_counts();
  EXPECT_NEAR(static_cast<double>(steady.inputs), 30.0, 1.0);
  EXPECT_EQ(steady.late_inputs, 0U);
  EXPECT_EQ(steady.skipped_snapshots, 0U);

  client.link->sent.clear();
  client.link->stall(2.0);
  sim.run(3.0);
  const RoomCounts counts = sim.room().take_counts();
  std::size_t bytes = 0;
  for (const std::string& message : client.link->sent) bytes += message.size();
  EXPECT_EQ(counts.sent_bytes, bytes);
  EXPECT_EQ(counts.snapshots, client.link->sent.size());
  EXPECT_EQ(counts.snapshots + counts.skipped_snapshots, 90U);
  EXPECT_NEAR(static_cast<double>(counts.skipped_snapshots), 60.0 - 15.0,
              8.0);  // Less the window; plus a round trip.
  EXPECT_NEAR(static_cast<double>(counts.late_inputs), 60.0, 8.0);
}

}  // namespace
}  // namespace footfall
