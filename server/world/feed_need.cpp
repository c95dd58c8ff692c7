#include "server/world/feed_need.h"

namespace footfall {

void supply(const FeedNeed& need, PoseContext& posing) {
  Feeds& feeds = need.entity->feeds();
  EntityEncoder& encoder = feeds.encoder(need.period);
  if (need.resync) static_cast<void>(encoder.resync(need.pose));
  if (need.pose != PoseMode::kJoints) return;
  JointEncoder& joints = feeds.joints(need.period, posing);
  if (need.resync) static_cast<void>(joints.resync());
}

}  // namespace footfall
