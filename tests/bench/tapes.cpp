#include "tests/bench/tapes.h"

#include <optional>
#include <utility>

#include "client/bots/bot.h"
#include "server/world/room.h"
#include "shared/asset/error.h"
#include "shared/wire/input_message.h"

namespace footfall {
namespace {

/// A bot that sees its true position, and keeps what it is sent.
class TapedPlayer final : public Peer {
 public:
  TapedPlayer(const Room& room, std::vector<std::string>& tape) : room_(room), tape_(tape) {}

  void drive(EntityId entity) {
    entity_ = entity;
    bot_.emplace(entity, room_.settings().characters.front()->schema, room_.root_of(entity).position);
  }

  Inbox receive(std::string& message) override {
    if (sequence_ > room_.now()) return Inbox::kEmpty;
    v1::ClientMessage sent;
    sent.set_acknowledged_tick(room_.now());
    v1::PlayerInput& input = *sent.add_inputs();
    input.set_entity(entity_);
    input.set_sequence(++sequence_);
    write_input(bot_->think(room_.root_of(entity_).position, 1.0 / room_.settings().tick_rate), input);
    sent.SerializeToString(&message);
    return Inbox::kMessage;
  }

  void send(std::string_view message) override { tape_.emplace_back(message); }
  [[nodiscard]] std::size_t unsent() const override { return 0; }
  void close(const Status& status) override { ending = status; }

  std::optional<Status> ending;

 private:
  const Room& room_;
  std::vector<std::string>& tape_;
  EntityId entity_ = 0;
  std::optional<Bot> bot_;
  std::uint64_t sequence_ = 0;
};

void require_open(const TapedPlayer& player) {
  if (player.ending) throw Error("a recorded stream ended: " + player.ending->message);
}

}  // namespace

Tapes record_tapes(const RoomSettings& settings, std::size_t players, double seconds) {
  Tapes tapes{.tick_rate = settings.tick_rate, .streams = std::vector<std::vector<std::string>>(players)};
  Room room(settings);
  tapes.bundles[room.level_bundle()->hash] = room.level_bundle()->bytes;
  for (const auto& character : settings.characters)
    tapes.bundles[character->bundle.hash] = character->bundle.bytes;

  std::vector<std::shared_ptr<TapedPlayer>> peers;
  for (std::vector<std::string>& tape : tapes.streams) {
    const auto& peer = peers.emplace_back(std::make_shared<TapedPlayer>(room, tape));
    room.join({.characters = {""}, .encoding = Encoding::kPacked}, peer);
    require_open(*peer);
    peer->drive(room.entity_ids().back());
  }
  while (static_cast<double>(room.now()) < seconds * settings.tick_rate) room.tick();
  for (const auto& peer : peers) require_open(*peer);
  return tapes;
}

}  // namespace footfall
