// Whether a clip loops, where its ends leave that in doubt and its use in the controller does not.

#include <algorithm>

#include <fmt/core.h>

#include "tools/import/bake/measure.h"
#include "tools/import/character/draft.h"

namespace footfall::yaml {
namespace {

constexpr double kLeastGaitSpeed = 0.2;  // Metres a second.
constexpr double kLongestFall = 1.0;     // Metres that a death may carry the hips.

/// For each motion, whether a state plays it, or a tree above it, and `chosen` accepts that state.
template <typename Predicate>
std::vector<bool> motions_of_states(const Controller& controller, const Predicate& chosen) {
  std::vector<bool> played(controller.motions.size());
  for (const Layer& layer : controller.layers) {
    for (const State& state : layer.states) {
      if (state.motion != kNone && state.time_parameter == kNone && chosen(state))
        played[state.motion] = true;
    }
  }
  for (std::size_t motion = played.size(); motion-- > 0;) {
    for (const BlendChild& child : controller.motions[motion].children) {
      if (played[motion] && child.motion != kNone) played[child.motion] = true;
    }
  }
  return played;
}

/// The clips of those motions that travel.
std::vector<Index> gaits_among(const std::vector<bool>& motions, const Character& character) {
  std::vector<Index> clips;
  for (std::size_t motion = 0; motion < motions.size(); ++motion) {
    const Index clip = character.controller.motions[motion].clip;
    if (motions[motion] && clip != kNone && measure_travel(character.clips[clip]).speed >= kLeastGaitSpeed) {
      clips.push_back(clip);
    }
  }
  return clips;
}

bool has_no_exit_time(const State& state) {
  return std::ranges::none_of(state.transitions,
                              [](const Transition& way) { return way.exit_time.has_value(); });
}

/// Sets of clips that share a clock: a tree's own children, and a clip with what may play in its place.
std::vector<std::vector<Index>> clips_in_step(const Character& character) {
  const Controller& controller = character.controller;
  std::vector<std::vector<Index>> sets;
  for (const Motion& tree : controller.motions) {
    if (tree.kind == MotionKind::kClip || tree.kind == MotionKind::kDirect) continue;
    std::vector<Index>& set = sets.emplace_back();
    for (const BlendChild& child : tree.children) {
      const Index clip = child.motion != kNone ? controller.motions[child.motion].clip : kNone;
      if (clip != kNone) set.push_back(clip);
    }
  }
  for (Index clip = 0; clip < static_cast<Index>(character.clips.size()); ++clip) {
    if (const Index twin = character.clips[clip].mirrored; twin != kNone) sets.push_back({clip, twin});
    for (const ClipOverride& swap : controller.overrides) {
      if (swap.clips[clip] != clip) sets.push_back({clip, swap.clips[clip]});
    }
  }
  return sets;
}

}  // namespace

void settle_loops(const Value& file, Draft& draft) {
  Character& character = draft.character;
  std::vector<Clip>& clips = character.clips;
  const std::span<const Value> entries = file.entries("clips");
  const auto in_doubt = [&](Index clip) {
    const Value* entry = entries.empty() ? nullptr : file.need("clips").find(clips[clip].name);
    // Unity's clips say for themselves whether they loop.
    if (file.find("controller") != nullptr && (entry == nullptr || !draft.footage[clip].file)) return false;
    return !clips[clip].loop && (entry == nullptr || entry->find("loop") == nullptr);
  };
  const auto loop_if_cycle = [&](Index clip) {
    if (in_doubt(clip)) clips[clip].loop = measure_seam(character.skeleton, clips[clip]).returns;
  };
  for (const Index clip : gaits_among(motions_of_states(character.controller, has_no_exit_time), character)) {
    loop_if_cycle(clip);
  }
  for (const std::vector<Index>& set : clips_in_step(character)) {
    if (std::ranges::none_of(set, [&](Index clip) { return clips[clip].loop; })) continue;
    for (const Index clip : set) loop_if_cycle(clip);
  }

  // States that nobody wrote say nothing of what a clip is for.
  if (file.find("states") == nullptr && file.find("layers") == nullptr) return;
  const auto is_last = [](const State& state) { return state.transitions.empty(); };
  for (const Index clip : gaits_among(motions_of_states(character.controller, is_last), character)) {
    const double metres = measure_travel(clips[clip]).speed * clips[clip].seconds;
    if (!in_doubt(clip) || metres <= kLongestFall) continue;
    draft.warn(
        fmt::format("{}: clip '{}' travels {:.1f} m and then freezes, in a state with no transitions; give "
                    "it 'loop: true', "
                    "or 'loop: false' if that is meant",
                    file.place.file, clips[clip].name, metres));
  }
}

}  // namespace footfall::yaml
