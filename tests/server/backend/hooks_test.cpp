// The service with an embedder's hooks, and with no transport.

#include <future>

#include <gtest/gtest.h>

#include "footfall/v1/backend.pb.h"
#include "server/backend/backend.h"
#include "server/backend/bundle_store.h"
#include "server/ops/room_registry.h"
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
};

class CreatedRoom : public testing::Test {
 protected:
  Status call(const std::string& method, const google::protobuf::Message& request,
              google::protobuf::Message& response) {
    const std::vector<std::string> paths = Backend::method_paths();
    const auto path = std::ranges::find(paths, "/footfall.v1.Backend/" + method);
    const auto direct = std::make_shared<DirectCall>();
    direct->request = request.SerializeAsString();
    std::future<Status> end = direct->end.get_future();
    backend.serve(static_cast<std::size_t>(path - paths.begin()), direct);
    Status status = end.get();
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

  std::function<void(RoomSettings&)> prepare;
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

}  // namespace
}  // namespace footfall
