#include "tests/support/rewound_pose.h"

namespace footfall {

void RewoundPose::rewind(const Entity& entity, double tick, const Level& level) {
  const ServedCharacter& character = entity.character();
  entity.rewind(tick, posture_);
  joints_.resize(character.poser.joint_count());
  character.poser.pose(posture_.recipe, scratch_, joints_);
  character.planter.plant(level, posture_.root, posture_.scale, joints_);
}

}  // namespace footfall
