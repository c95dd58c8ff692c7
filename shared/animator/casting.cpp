#include "shared/animator/casting.h"

#include "shared/animator/motion_tree.h"

namespace footfall::anim {
namespace {

void add_every_leaf(const Tables& tables, Cast cast, const Branch& branch, std::vector<Leaf>& leaves) {
  if (branch.tree == kNone) return leaves.push_back(leaf_of(clip_of(cast, branch), branch, 1.0));
  for (const Branch& child : tables.children[branch.tree])
    add_every_leaf(tables, cast, joined(branch, child), leaves);
}

bool are_in_step(const Leaf& a, const Leaf& b) {
  return a.offset == b.offset && a.reversed == b.reversed && a.played->loop == b.played->loop;
}

/// Under one override, and on one side of the mirror.
void survey(const Tables& tables, Cast cast, const Branch& trunk, StateTable& state) {
  std::vector<Leaf> leaves;
  add_every_leaf(tables, cast, trunk, leaves);
  for (const Leaf& leaf : leaves) {
    state.in_step = state.in_step && are_in_step(leaf, leaves.front());
    if (leaf.played->clip == nullptr) continue;
    for (const ClipEvent& event : leaf.played->clip->events)
      state.event_times.add((leaf.reversed ? 1.0 - event.phase : event.phase) - leaf.offset);
  }
}

}  // namespace

void cast_clips(Tables& tables) {
  const auto clips = static_cast<Index>(tables.character.clips.size());
  tables.played_clips.resize(slot_of(clips, false));
  for (Index clip = 0; clip < clips; ++clip) {
    for (const bool mirrored : {false, true})
      tables.played_clips[slot_of(clip, mirrored)] = played_clip(tables.character, clip, mirrored);
  }

  std::vector<const PlayedClip*> own(tables.played_clips.size());
  for (std::size_t slot = 0; slot < own.size(); ++slot) own[slot] = &tables.played_clips[slot];
  tables.casts.push_back(own);
  for (const ClipOverride& swap : tables.controller.overrides) {
    std::vector<const PlayedClip*>& cast = tables.casts.emplace_back(own);
    for (Index clip = 0; clip < clips; ++clip) {
      if (swap.clips[clip] == kNone) continue;
      for (const bool mirrored : {false, true})
        cast[slot_of(clip, mirrored)] = own[slot_of(swap.clips[clip], mirrored)];
    }
  }
}

void survey_clips(const Tables& tables, StateTable& state) {
  Branch mirrored = state.trunk;
  mirrored.mirrored = true;
  state.in_step = true;
  for (const std::vector<const PlayedClip*>& cast : tables.casts) {
    survey(tables, cast.data(), state.trunk, state);
    if (state.mirror_parameter != kNone) survey(tables, cast.data(), mirrored, state);
  }
  if (state.offset_parameter != kNone && !state.event_times.empty()) state.event_times.add_all();
}

}  // namespace footfall::anim
