#include "server/world/join_request.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "server/world/limits.h"
#include "shared/wire/message_parts.h"
#include "shared/wire/plain.h"

namespace footfall {
namespace {

Status invalid(std::string message) {
  return {StatusCode::kInvalidArgument, std::move(message)};
}

Status check(const v1::Join& join) {
  if (join.protocol_version() != kProtocolVersion) {
    return {StatusCode::kFailedPrecondition,
            fmt::format("the client speaks protocol version {}, and this server speaks version {}",
                        join.protocol_version(), kProtocolVersion)};
  }
  if (!v1::PoseMode_IsValid(join.pose())) return invalid("this server does not know that pose mode");
  if (!v1::Encoding_IsValid(join.encoding())) return invalid("this server does not know that encoding");
  if (!v1::View_IsValid(join.view())) return invalid("this server does not know that view");
  const v1::Vector3& focus = join.focus();
  if (!std::isfinite(focus.x()) || !std::isfinite(focus.y()) || !std::isfinite(focus.z())) {
    return invalid("the focus is not a finite position");
  }
  if (static_cast<std::size_t>(join.spawns_size()) > kMaxEntitiesPerStream) {
    return {StatusCode::kResourceExhausted,
            fmt::format("one stream may drive {} entities at most", kMaxEntitiesPerStream)};
  }
  std::size_t longest_name = std::max(join.room().size(), join.player().size());
  for (const auto& bundle : join.bundles()) longest_name = std::max(longest_name, bundle.first.size());
  for (const v1::Spawn& spawn : join.spawns())
    longest_name = std::max(longest_name, spawn.character().size());
  if (longest_name > kMaxNameBytes)
    return invalid(fmt::format("a name is over {} bytes long", kMaxNameBytes));
  return {};
}

}  // namespace

Status parse_join(const std::string& bytes, JoinRequest& request) {
  if (Status refusal = check_parts(bytes); !refusal.ok()) return refusal;
  v1::ClientMessage message;
  if (!message.ParseFromString(bytes)) return invalid("the message is not a footfall.v1.ClientMessage");
  if (!message.has_join() || !message.inputs().empty() || message.acknowledged_tick() != 0 ||
      message.has_inspect() || !message.parameters().empty()) {
    return invalid("the first message must hold a join, and nothing else");
  }
  const v1::Join& join = message.join();
  if (Status refusal = check(join); !refusal.ok()) return refusal;

  request = {.room = join.room(),
             .pose = static_cast<PoseMode>(join.pose()),
             .encoding = static_cast<Encoding>(join.encoding()),
             .view = static_cast<View>(join.view()),
             .focus = read_plain(join.focus()),
             .predict = join.predict(),
             .snapshot_interval = join.snapshot_interval(),
             .byte_budget = join.byte_budget(),
             .token = join.token(),
             .player = join.player(),
             .bundles = {join.bundles().begin(), join.bundles().end()}};
  for (const v1::Spawn& spawn : join.spawns()) request.characters.push_back(spawn.character());
  return {};
}

}  // namespace footfall
