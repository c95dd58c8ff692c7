#include "server/world/admission.h"

#include <fmt/core.h>

#include "server/world/batch.h"
#include "server/world/entity_commands.h"

namespace footfall {
namespace {

/// A client may ship with characters that this room lacks.
Status check_bundles(const JoinRequest& request, const RoomSettings& settings) {
  for (const auto& character : settings.characters) {
    const auto theirs = request.bundles.find(character->schema.name);
    if (theirs == request.bundles.end() || theirs->second == character->bundle.hash) continue;
    return {StatusCode::kFailedPrecondition,
            fmt::format("the client's bundle of character '{}' is {:016x}, and this room's is {:016x}",
                        theirs->first, theirs->second, character->bundle.hash)};
  }
  return {};
}

}  // namespace

Status check_join(const JoinRequest& request, const Roster::Stay* resumed, const RoomSettings& settings,
                  std::size_t entities, std::size_t streams) {
  if (Status mismatch = check_bundles(request, settings); !mismatch.ok()) return mismatch;
  if (resumed != nullptr && request.role == JoinRole::kPlayer && resumed->entities.size() > 1) {
    return {StatusCode::kAlreadyExists,
            fmt::format("'{}' is here with {} entities, and a player drives only one", request.player,
                        resumed->entities.size())};
  }
  const std::size_t new_entities = resumed != nullptr ? 0 : request.characters.size();
  const std::size_t new_streams = resumed != nullptr && resumed->session ? 0 : 1;
  if (streams + new_streams <= settings.max_streams && entities + new_entities <= settings.max_entities)
    return {};
  return {StatusCode::kResourceExhausted,
          fmt::format("the room is full: it has {} of {} entities, and {} of {} streams", entities,
                      settings.max_entities, streams, settings.max_streams)};
}

Status check_spawns(std::span<const command::Spawn> spawns, const RoomSettings& settings) {
  try {
    for (const command::Spawn& spawn : spawns) static_cast<void>(character_named(settings, spawn.character));
  } catch (const Error& error) {
    return {StatusCode::kNotFound, error.what()};
  }
  return {};
}

}  // namespace footfall
