#pragma once

#include "server/backend/bundle_store.h"
#include "server/backend/room_host.h"

namespace footfall {

namespace v1 {
class CreateRoomRequest;
class RoomInfo;
}  // namespace v1

struct RoomOrder {
  RoomSettings settings;
  std::size_t kept_events = 0;
};

/// `defaults`, with all that the request sets. Throws Error, but leaves to a Room the checks that it makes.
[[nodiscard]] RoomOrder read_room_order(const v1::CreateRoomRequest& request, const RoomSettings& defaults,
                                        const BundleStore& bundles);

[[nodiscard]] v1::RoomInfo room_info(HostedRoom& room);

}  // namespace footfall
