#include <atomic>
#include <latch>

#include <gtest/gtest.h>

#include "server/host/borrowed_workers.h"
#include "server/host/ticker.h"
#include "shared/asset/error.h"
#include "tests/support/simulated_room.h"

namespace footfall {
namespace {

TEST(Workers, DoEachPartOnceAndTwoAtATime) {
  WorkerPool pool(2);
  std::vector<std::atomic<int>> done(1000);
  std::latch both(2);
  pool.helpers()->run(done.size(), [&](std::size_t part, std::size_t worker) {
    if (part < 2) both.arrive_and_wait();
    EXPECT_LT(worker, 2U);
    ++done[part];
  });
  EXPECT_EQ(std::count(done.begin(), done.end(), 1), 1000);
}

TEST(Workers, WaitForNoHelperThatHasNotCome) {
  std::vector<std::function<void()>> queued;
  int parts = 0;
  borrow_workers(4, [&](std::function<void()> task) {
    queued.push_back(std::move(task));
  })->run(10, [&](std::size_t, std::size_t) { ++parts; });
  ASSERT_EQ(queued.size(), 3U);
  for (const auto& late : queued) late();
  EXPECT_EQ(parts, 10);
}

TEST(Workers, PassOnWhatAPartThrows) {
  WorkerPool pool(2);
  const auto job = [](std::size_t part, std::size_t) {
    if (part == 7) throw Error("part 7");
  };
  EXPECT_THROW(pool.helpers()->run(20, job), Error);
}

struct Outcome {
  std::vector<std::uint64_t> hashes;
  std::vector<std::tuple<Tick, EntityId, std::size_t>> events;
  std::vector<std::vector<std::string>> messages;
  std::size_t hits = 0;
};

/// 600 who push and punch in a tight crowd, watched in each way that a stream can.
Outcome brawl(std::shared_ptr<Workers> workers) {
  RoomSettings settings = room_of("mannequin");
  settings.push_apart = settings.keep_events = true;
  settings.spawn_spacing = 0.9;
  settings.view_radius = 3.0;
  settings.workers = std::move(workers);
  const std::uint32_t attack = settings.characters[0]->schema.button("attack");
  SimulatedRoom sim(std::move(settings));
  EXPECT_TRUE(sim.room().apply(std::vector<Command>(600, command::Spawn{})).status.ok());
  std::vector<const SimulatedClient*> clients;
  for (std::uint32_t i = 0; i < 40; ++i) {
    clients.push_back(&sim.join({.pose = i % 5 == 0 ? PoseMode::kJoints : PoseMode::kRecipe,
                                 .encoding = i % 7 == 0 ? Encoding::kPlain : Encoding::kPacked,
                                 .snapshot_interval = 1 + i % 3},
                                {.round_trip = 0.0}));
  }

  Outcome outcome;
  Random random(1);
  for (int tick = 0; tick < 60; ++tick) {
    for (int i = 0; i < 30; ++i) {
      const Input input{.move = {0.0f, random.chance(0.5) ? 1.0f : 0.0f},
                        .look = static_cast<float>(random.between(-180.0, 180.0))};
      sim.entity(static_cast<EntityId>(1 + random.below(600))).hold(input, random.chance(0.5) ? attack : 0);
    }
    sim.run_ticks(1);
    outcome.hashes.push_back(sim.room().hash());
    outcome.hits += sim.room().melee_hits().size();
    for (const RoomEvent& event : sim.room().events())
      outcome.events.emplace_back(event.tick, event.entity, event.what.index());
  }
  // A welcome has a random secret in it.
  for (const SimulatedClient* client : clients)
    outcome.messages.emplace_back(client->link->sent.begin() + 1, client->link->sent.end());
  return outcome;
}

TEST(Workers, ChangeNoBitOfARoomOrOfWhatItSends) {
  const Outcome alone = brawl(nullptr);
  EXPECT_GT(alone.hits, 50U);
  WorkerPool pool(3);
  const Outcome shared = brawl(pool.helpers());
  EXPECT_EQ(shared.hashes, alone.hashes);
  EXPECT_TRUE(shared.events == alone.events);
  EXPECT_TRUE(shared.messages == alone.messages);
}

}  // namespace
}  // namespace footfall
