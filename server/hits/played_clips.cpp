#include "server/hits/played_clips.h"

#include <set>

namespace footfall {

std::vector<Index> motions_of_layer(const Controller& controller, std::size_t layer) {
  const Layer& own = controller.layers[layer];
  if (own.sync) return own.sync->motions;
  std::vector<Index> motions;
  motions.reserve(own.states.size());
  for (const State& state : own.states) motions.push_back(state.motion);
  return motions;
}

std::vector<Index> clips_played_by(const Character& character, std::span<const Index> motions) {
  std::set<Index> clips;
  const auto add = [&](Index clip) {
    if (clip != kNone) clips.insert({clip, character.clips[clip].mirrored});
  };
  std::set<Index> seen{kNone};
  std::vector<Index> waiting(motions.begin(), motions.end());
  while (!waiting.empty()) {
    const Index next = waiting.back();
    waiting.pop_back();
    if (!seen.insert(next).second) continue;
    const Motion& motion = character.controller.motions[next];
    for (const BlendChild& child : motion.children) waiting.push_back(child.motion);
    if (motion.clip == kNone) continue;
    add(motion.clip);
    for (const ClipOverride& swap : character.controller.overrides) add(swap.clips[motion.clip]);
  }
  clips.erase(kNone);
  return {clips.begin(), clips.end()};
}

}  // namespace footfall
