#pragma once

#include <memory>

#include "server/backend/reply.h"
#include "server/backend/room_host.h"

namespace footfall {

namespace v1 {
class WatchEventsRequest;
}

/// Answers a WatchEvents call, until either end goes. It holds `place` so long.
/// Throws Error at once if the request is at fault.
void watch_events(const v1::WatchEventsRequest& request, std::shared_ptr<HostedRoom> room, const Reply& reply,
                  Quota::Share place);

}  // namespace footfall
