#include "tests/bench/pose_peer.h"

namespace footfall {

std::unique_ptr<PosePeer> make_pose_peer(const PoseWorkload& /*workload*/, PosePeer::Settings /*settings*/) {
  return nullptr;
}

}  // namespace footfall
