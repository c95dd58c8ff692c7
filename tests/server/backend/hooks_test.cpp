// The service with no transport: with an embedder's hooks, and at limits that are slow to reach otherwise.

#include <future>

#include <gtest/gtest.h>

#include "footfall/v1/backend.pb.h"
#include "server/backend/backend.h"
#include "server/backend/bundle_store.h"
#include "server/backend/refusal.h"
#include "server/backend/room_queries.h"
#include "server/host/room_registry.h"
#include "server/world/room.h"
#include "tests/support/served.h"

namespace footfall {
namespace {

/// Completes each operation at once.
struct DirectCall : BackendCall {
  void read(std::function<void(std::optional<std::string>)> received) override { received(request); }
  void defer(std::function<void()> task) override { task(); }
  void finish(const Status& status) override { end.set_value(status); }

  void write(const std::string& message, std::function<void()> written) override {
    response = message;
    written();
  }

  std::string request;
  std::string response;
  std::promise<Status> end;
  std::future<Status> ended = end.get_future();
};

class CreatedRoom : public testing::Test {
 protected:
  std::shared_ptr<DirectCall> start(const std::string& method, const google::protobuf::Message& request) {
    const std::vector<std::string> paths = Backend::method_paths();
    const auto path = std::ranges::find(paths, "/footfall.v1.Backend/" + method);
    auto direct = std::make_shared<DirectCall>();
    direct->request = request.SerializeAsString();
    backend.serve(static_cast<std::size_t>(path - paths.begin()), direct);
    return direct;
  }

  Status call(const std::string& method, const google::protobuf::Message& request,
              google::protobuf::Message& response) {
    const std::shared_ptr<DirectCall> direct = start(method, request);
    Status status = direct->ended.get();
    EXPECT_TRUE(response.ParseFromString(direct->response));
    return status;
  }

  Status create(const std::string& name) {
    v1::CreateRoomRequest request;
    request.set_name(name);
    return call("CreateRoom", request, created);
  }

  /// Has a tick run, and gives the entities after it.
  std::size_t entities_after_a_tick(const std::string& room) {
    v1::ApplyRequest request;
    request.set_room(room);
    v1::ApplyResponse response;
    EXPECT_TRUE(call("Apply", request, response).ok());
    return rooms.at(room)->census().entities;
  }

  void TearDown() override {
    backend.stop();
    rooms.stop();
  }

  std::function<void(RoomSettings&)> prepare = [](RoomSettings&) {};
  v1::RoomInfo created;
  WorkerPool workers{2};
  RoomRegistry rooms{workers, {}};
  BundleStore bundles;
  Backend backend{rooms, bundles, room_of("mannequin"),
                  [this](RoomSettings& settings) { prepare(settings); }};
};

TEST_F(CreatedRoom, GetsHooksOfItsOwnWhichEndWithIt) {
  std::vector<std::weak_ptr<bool>> states;
  prepare = [&](RoomSettings& settings) {
    settings.tick_rate = 100;
    const auto has_spawned = std::make_shared<bool>(false);
    states.push_back(has_spawned);
    settings.hooks.before_tick = [has_spawned](Room& room) {
      if (!std::exchange(*has_spawned, true)) room.apply({command::Spawn{}});
    };
  };
  for (const char* name : {"first", "second"}) {
    ASSERT_TRUE(create(name).ok());
    EXPECT_EQ(created.options().tick_rate(), 100U);
    EXPECT_EQ(entities_after_a_tick(name), 1U);
  }

  const std::shared_ptr<HostedRoom> watched = rooms.at("first");
  rooms.close(*watched, {StatusCode::kAborted, "over"});
  EXPECT_TRUE(states[0].expired());
  EXPECT_FALSE(states[1].expired());
}

TEST_F(CreatedRoom, CanBeRefusedByTheGame) {
  prepare = [](RoomSettings& settings) { throw Error("there is no mode called " + settings.name); };
  const Status status = create("golf");
  EXPECT_EQ(status.code, StatusCode::kInvalidArgument);
  EXPECT_EQ(status.message, "there is no mode called golf");
  prepare = [](RoomSettings&) { throw 7; };
  EXPECT_EQ(create("golf").code, StatusCode::kInternal);
  EXPECT_TRUE(rooms.list().empty());
}

TEST_F(CreatedRoom, OutlivesAHookThatThrows) {
  prepare = [](RoomSettings& settings) {
    settings.hooks.after_tick = [](Room& room) {
      room.apply({command::Spawn{}});
      if (room.now() % 2 == 0) throw 7;
      throw std::logic_error("a slip");
    };
  };
  ASSERT_TRUE(create("clumsy").ok());
  entities_after_a_tick("clumsy");
  entities_after_a_tick("clumsy");
  EXPECT_GE(entities_after_a_tick("clumsy"), 3U);
}

TEST_F(CreatedRoom, HasOnlySoManyWatchersAndGivesBackTheirPlaces) {
  v1::WatchEventsRequest request;
  request.set_room("stage");
  for (int round = 0; round < 2; ++round) {
    ASSERT_TRUE(create("stage").ok());
    std::vector<std::shared_ptr<DirectCall>> watchers;
    while (watchers.size() < kMaxWatchers) watchers.push_back(start("WatchEvents", request));
    EXPECT_EQ(start("WatchEvents", request)->ended.get().code, StatusCode::kResourceExhausted);
    rooms.close(*rooms.at("stage"), {StatusCode::kAborted, "over"});
    for (const auto& watcher : watchers) ASSERT_EQ(watcher->ended.get().code, StatusCode::kAborted);
  }
}

/// The most queries, each of which finds every entity near the origin.
HitQueries wide_overlaps() {
  v1::QueryHitsRequest request;
  for (std::size_t i = 0; i < kMaxHitQueries; ++i) {
    v1::HitQuery::Overlap& overlap = *request.add_queries()->mutable_overlap();
    overlap.mutable_start()->set_y(1.0);
    overlap.set_radius(500.0);
  }
  return HitQueries(request);
}

TEST(HitQueries, GiveOnlySoManyContacts) {
  Room room(room_of("mannequin"));
  room.apply(std::vector<Command>(kMaxContacts / 128, command::Spawn{}));
  room.tick();
  HitQueries queries = wide_overlaps();
  for (int i = 0; i < 128; ++i) ASSERT_FALSE(queries.answer_next(room));
  const Status status = status_of([&] { queries.answer_next(room); });
  EXPECT_EQ(status.code, StatusCode::kResourceExhausted);
  EXPECT_TRUE(status.message.starts_with("queries[128]: ")) << status.message;
}

TEST(HitQueries, AllSeeOneMomentForAsLongAsItIsKept) {
  Room room(room_of("mannequin"));
  room.apply({command::Spawn{}});
  room.tick();
  HitQueries queries = wide_overlaps();
  queries.answer_next(room);
  room.apply({command::Spawn{}});
  room.tick();
  queries.answer_next(room);
  EXPECT_EQ(queries.response().tick(), 1.0);
  EXPECT_EQ(queries.response().results(1).contacts_size(), 1);

  while (room.oldest() <= 1) room.tick();
  EXPECT_EQ(status_of([&] { queries.answer_next(room); }).code, StatusCode::kOutOfRange);
}

}  // namespace
}  // namespace footfall
