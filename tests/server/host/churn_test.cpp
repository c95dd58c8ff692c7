// Everything that a server's threads do to its rooms, all at once. It is mostly for ThreadSanitizer.

#include <atomic>
#include <future>
#include <thread>

#include <gmock/gmock.h>

#include "footfall/v1/play.pb.h"
#include "server/host/front_door.h"
#include "tests/support/served.h"
#include "tests/support/temp_folder.h"

namespace footfall {
namespace {

using namespace std::chrono_literals;

/// Joins, takes a few messages, and leaves.
class Visitor final : public Peer {
 public:
  explicit Visitor(const std::string& room) {
    v1::ClientMessage message;
    message.mutable_join()->set_protocol_version(kProtocolVersion);
    message.mutable_join()->set_room(room);
    message.mutable_join()->add_spawns();
    join_ = message.SerializeAsString();
  }

  Inbox receive(std::string& message) override {
    message = std::exchange(join_, "");
    return !message.empty() ? Inbox::kMessage : messages > 3 ? Inbox::kEnded : Inbox::kEmpty;
  }
  void send(std::string_view /*message*/) override { ++messages; }
  [[nodiscard]] std::size_t unsent() const override { return 0; }
  void close(const Status& status) override { closed.set_value(status); }

  int messages = 0;
  std::promise<Status> closed;

 private:
  std::string join_;
};

/// Of the series whose names start so.
double sum_of(const std::string& metrics, const std::string& name) {
  double sum = 0.0;
  std::istringstream lines(metrics);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(name)) sum += std::stod(line.substr(line.rfind(' ')));
  }
  return sum;
}

TEST(Churn, EveryStreamIsCountedOnceWhileRoomsOpenRecordAndClose) {
  RoomSettings settings = room_of("mannequin");
  settings.tick_rate = 100;
  const TempFolder folder;
  const Access access({});
  WorkerPool workers(3);
  RoomRegistry rooms(workers, {.record_folder = folder.path(), .sheds_load = false});
  FrontDoor door(access, rooms, workers, "");
  const auto lasting = rooms.open(settings, 16);

  constexpr int kVisits = 30;
  std::atomic<int> welcomed = 0;
  std::atomic<int> visiting = 2;
  const auto visit = [&](const std::string& room) {
    for (int i = 0; i < kVisits; ++i) {
      const auto visitor = std::make_shared<Visitor>(room);
      std::future<Status> closed = visitor->closed.get_future();
      door.accept(visitor);
      closed.get();
      if (visitor->messages > 0) ++welcomed;
    }
    --visiting;
  };
  {
    const std::jthread first(visit, "main");
    const std::jthread second(visit, "brief");
    const std::jthread scraper([&] {
      for (; visiting > 0; std::this_thread::sleep_for(5ms))
        EXPECT_THAT(rooms.metrics().text(rooms.census()), testing::HasSubstr("footfall_rooms"));
    });
    for (settings.name = "brief"; visiting > 0;) {
      const auto brief = rooms.open(settings, 16);
      for (const auto& room : {brief, lasting}) {
        room->change([](Room& running) { running.apply({command::Spawn{}}); }, [](const Status&) {});
        room->read([](Room& running) { return running.hash() != 0; }, [](const Status&) {});
      }
      std::this_thread::sleep_for(100ms);
      rooms.close(*brief, {StatusCode::kAborted, "over"});
    }
  }
  rooms.drain();
  door.close();
  rooms.stop();

  const std::string metrics = rooms.metrics().text(rooms.census());
  EXPECT_GE(welcomed, kVisits);
  EXPECT_EQ(sum_of(metrics, "footfall_disconnects_total"), welcomed);
  EXPECT_EQ(sum_of(metrics, "footfall_refused_joins_total"), 2 * kVisits - welcomed);
}

}  // namespace
}  // namespace footfall
