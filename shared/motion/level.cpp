#include "shared/motion/level.h"

#include <utility>

namespace footfall {

Level::Level() : Level(flat()) {}

Level::Level(LevelPlan plan) : plan_(std::make_shared<const LevelPlan>(std::move(plan))) {}

const Level& Level::flat() {
  static const Level level{LevelPlan{}};
  return level;
}

}  // namespace footfall
