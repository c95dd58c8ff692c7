// How a tick's cost grows with a room: spread out, and with everyone in one spot. Default bots, which attack.
//
// And what shedding far updates saves.
//
//   growth_bench [MOST_ENTITIES | shedding]

#include <cstdlib>

#include <fmt/core.h>

#include "footfall/v1/play.pb.h"
#include "shared/asset/error.h"
#include "tests/bench/crowds.h"
#include "tools/bench/bot_room.h"
#include "tools/bench/gauges.h"

namespace footfall {
namespace {

constexpr std::size_t kTicks = 15;

/// A stream that drives one more character, acknowledges all, and reads nothing.
class Viewer final : public Peer {
 public:
  Viewer(const Room& room, std::size_t& bytes) : room_(room), bytes_(bytes) {}

  Inbox receive(std::string& message) override {
    if (acknowledged_ == room_.now()) return Inbox::kEmpty;
    v1::ClientMessage sent;
    sent.set_acknowledged_tick(acknowledged_ = room_.now());
    sent.SerializeToString(&message);
    return Inbox::kMessage;
  }

  void send(std::string_view message) override { bytes_ += message.size(); }
  [[nodiscard]] std::size_t unsent() const override { return 0; }
  void close(const Status& /*status*/) override {}

 private:
  const Room& room_;
  std::size_t& bytes_;
  Tick acknowledged_ = room_.now();
};

struct Case {
  const char* title = "";
  bool is_heaped = false;
  bool push_apart = false;
  std::size_t entities_per_viewer = 0;  ///< 0 for no viewer.
  std::size_t viewers = 0;              ///< Or so many, whatever the size.
  PoseMode pose = PoseMode::kRecipe;
  Encoding encoding = Encoding::kPacked;
  bool sheds = false;
};

void measure(const Case& which, std::size_t count) {
  const std::size_t viewers =
      which.entities_per_viewer > 0 ? count / which.entities_per_viewer : which.viewers;
  RoomSettings settings = mannequin_room();
  settings.push_apart = which.push_apart;
  settings.max_entities = count + viewers;
  std::size_t bytes = 0;
  BotRoom bots(settings, count, BotRoom::Play::kDefault, strewn(which.is_heaped ? count : 0, 0.5));
  for (int i = 0; i < settings.tick_rate; ++i) bots.tick();
  for (std::size_t i = 0; i < viewers; ++i) {
    bots.room().join({.characters = {""}, .pose = which.pose, .encoding = which.encoding},
                     std::make_shared<Viewer>(bots.room(), bytes));
  }
  bots.room().shed_far_updates(which.sheds);
  for (int i = 0; i < 6; ++i)
    bots.tick();  // Past their first snapshots and changes of pace, which are whole.
  if (bots.room().stream_count() != viewers) throw Error("a viewer was turned away");

  bytes = 0;
  std::vector<double> seconds(kTicks);
  for (double& each : seconds) each = bots.tick();
  const auto entities = static_cast<double>(count + viewers);
  fmt::print("{:<34}{:>9}{:>9.2f}{:>12.1f}\n", which.title, count, median(seconds) * 1e6 / entities,
             static_cast<double>(bytes) / kTicks / entities);
  std::fflush(stdout);
}

void measure_shedding() {
  for (Case which :
       {Case{.title = "packed recipes"}, Case{.title = "packed joints", .pose = PoseMode::kJoints},
        Case{.title = "plain recipes", .encoding = Encoding::kPlain}}) {
    which.viewers = 300;
    measure(which, 300);
    which.title = "  shedding";
    which.sheds = true;
    measure(which, 300);
  }
}

}  // namespace
}  // namespace footfall

int main(int argc, char** argv) try {
  using namespace footfall;
  const std::size_t most = argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 100000;
  fmt::print("{:<34}{:>9}{:>9}{:>12}\n", "For each entity, in a tick", "entities", "us", "bytes sent");
  if (argc == 1 || std::string_view(argv[1]) == "shedding") measure_shedding();
  for (const Case& which :
       {Case{.title = "spread out"}, Case{.title = "spread out, 1 viewer in 50", .entities_per_viewer = 50},
        Case{.title = "in one spot", .is_heaped = true},
        Case{.title = "in one spot, pushing, 10 viewers",
        .is_heaped = true,
        .push_apart = true,
        .viewers = 10}}) {
    for (std::size_t count = 1000; count <= std::min<std::size_t>(most, 100000); count *= 10)
      measure(which, count);
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
