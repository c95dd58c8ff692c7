#include "tools/bench/bot_room.h"

#include <algorithm>
#include <utility>

#include "shared/asset/error.h"
#include "tools/bench/gauges.h"

namespace footfall {
namespace {

constexpr int kWarmUpSeconds = 2;

RoomSettings with_room_for(std::size_t count, RoomSettings settings) {
  settings.max_entities = std::max(settings.max_entities, count);
  return settings;
}

}  // namespace

BotRoom::BotRoom(RoomSettings settings, std::size_t count, Play play, std::span<const Root> places)
    : room_(with_room_for(count, std::move(settings))), play_(play) {
  players_.reserve(count);
  const Schema& schema = room_.settings().characters.front()->schema;
  for (std::size_t i = 0; i < count; ++i) {
    command::Spawn spawn;
    if (!places.empty()) spawn.place = places[i % places.size()];
    const Applied applied = room_.apply({spawn});
    if (!applied.status.ok()) throw Error(applied.status.message);
    const glm::dvec3 home = room_.root_of(applied.spawned.front()).position;
    players_.push_back({Bot(i, schema, home), home});
  }
}

void BotRoom::think() {
  const double seconds = 1.0 / room_.settings().tick_rate;
  for (std::size_t i = 0; i < players_.size(); ++i) {
    Player& player = players_[i];
    Entity& entity = room_.entities()[i];
    const glm::dvec3 before = std::exchange(player.position, entity.state().root().position);
    moves_ += glm::distance(before, player.position) > kLeastMovingSpeed * seconds ? 1U : 0U;

    const Input input = player.bot.think(player.position, seconds);
    if (input == player.held || (play_ == Play::kMoving && input.move == glm::vec2(0.0f))) continue;
    player.held = input;
    entity.hold(clamped(input), 0);
  }
  steps_ += players_.size();
}

double BotRoom::tick() {
  think();
  return thread_seconds_of([this] { room_.tick(); });
}

void BotRoom::warm_up() {
  for (int i = 0; i < kWarmUpSeconds * room_.settings().tick_rate; ++i) tick();
  steps_ = moves_ = 0;
}

double BotRoom::share_moving() const {
  return steps_ == 0 ? 0.0 : static_cast<double>(moves_) / static_cast<double>(steps_);
}

}  // namespace footfall
