#include "server/backend/room_requests.h"

#include "server/backend/fields.h"

namespace footfall {
namespace {

std::size_t in_range(std::string_view option, std::size_t value, std::size_t least, std::size_t most) {
  if (least <= value && value <= most) return value;
  throw Error(fmt::format("options.{} is {}, and must be from {} to {}", option, value, least, most));
}

void read_options(const v1::RoomOptions& options, RoomOrder& order) {
  RoomSettings& room = order.settings;
  if (options.has_tick_rate()) {
    room.tick_rate = static_cast<int>(in_range("tick_rate", options.tick_rate(), kMinTickRate, kMaxTickRate));
  }
  if (options.has_capacity()) room.max_entities = in_range("capacity", options.capacity(), 1, kMaxCapacity);
  if (options.has_view_radius()) room.view_radius = options.view_radius();
  if (options.has_grace_seconds()) room.grace_seconds = options.grace_seconds();
  if (options.has_push_apart()) room.push_apart = options.push_apart();
  if (options.has_byte_budget()) room.byte_budget = options.byte_budget();
  if (options.has_kept_events()) {
    order.kept_events = in_range("kept_events", options.kept_events(), 1, kMaxKeptEvents);
  }
}

void write_options(const RoomFacts& facts, v1::RoomOptions& options) {
  const RoomSettings& room = facts.settings;
  options.set_tick_rate(static_cast<std::uint32_t>(room.tick_rate));
  options.set_capacity(static_cast<std::uint32_t>(room.max_entities));
  options.set_view_radius(room.view_radius);
  options.set_grace_seconds(room.grace_seconds);
  options.set_push_apart(room.push_apart);
  options.set_byte_budget(room.byte_budget);
  options.set_kept_events(static_cast<std::uint32_t>(facts.kept_events));
}

}  // namespace

RoomOrder read_room_order(const v1::CreateRoomRequest& request, const RoomSettings& defaults,
                          const BundleStore& bundles) {
  check_name(request.name());
  check_size("characters", static_cast<std::size_t>(request.characters_size()), kMaxRoomCharacters, "names");
  RoomOrder order{defaults, kDefaultKeptEvents};
  RoomSettings& room = order.settings;
  room.name = request.name();
  room.level = request.level().empty() ? Level::flat() : bundles.level(request.level());
  if (!request.characters().empty()) room.characters.clear();
  for (const std::string& name : request.characters()) room.characters.push_back(bundles.character(name));
  if (room.characters.empty()) throw Error("the server has no default character; upload one, and name it");
  read_options(request.options(), order);
  return order;
}

v1::RoomInfo room_info(HostedRoom& room) {
  const RoomFacts& facts = room.facts();
  v1::RoomInfo info;
  info.set_name(facts.settings.name);
  info.set_id(facts.id);
  for (const auto& served : facts.settings.characters) {
    v1::RoomInfo::Character& character = *info.add_characters();
    character.set_name(served->schema.name);
    character.set_hash(served->bundle.hash);
  }
  info.set_level_hash(facts.level_bundle->hash);
  write_options(facts, *info.mutable_options());

  const RoomCensus census = room.census();
  info.set_tick(census.tick);
  info.set_entities(static_cast<std::uint32_t>(census.entities));
  info.set_streams(static_cast<std::uint32_t>(census.streams));
  info.set_last_sequence(room.events().newest());
  return info;
}

}  // namespace footfall
