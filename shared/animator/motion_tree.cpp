#include "shared/animator/motion_tree.h"

namespace footfall::anim {
namespace {

/// How long an empty motion lasts, and a clip that is a single pose.
constexpr double kStillSeconds = 1.0;

/// Nested time scales multiply, and must leave a length that can be divided by.
constexpr double kMinSeconds = 1e-9;

/// What the state and the trees above hand down to a motion.
struct Branch {
  double weight = 1.0;
  double stretch = 1.0;  ///< Multiplies lengths.
  double offset = 0.0;
  bool reversed = false;
  bool mirrored = false;
};

class TreeWalk {
 public:
  explicit TreeWalk(const View& view) : view_(view) {
    const Index swap = view.settings.clip_override;
    if (swap != kNone) replacements_ = view.tables.controller.overrides[swap].clips;
  }

  /// `stack` is the free part of the scratch list of child weights.
  void visit(Index index, const Branch& branch, std::span<ChildWeight> stack) {
    if (index == kNone) return add_leaf(kNone, branch);
    const Motion& motion = view_.tables.controller.motions[index];
    if (motion.children.empty())
      return add_leaf(motion.kind == MotionKind::kClip ? motion.clip : kNone, branch);
    visit_children(index, motion, branch, stack);
  }

  [[nodiscard]] double seconds() const {
    if (weight_ == 0.0) return kStillSeconds;
    return std::max(weighted_seconds_ / std::min(weight_, 1.0), kMinSeconds);
  }

 private:
  [[nodiscard]] double value_of(Index parameter) const {
    return parameter == kNone ? 0.0 : view_.parameters[parameter];
  }

  std::span<ChildWeight> weigh_children(Index index, const Motion& tree, std::span<ChildWeight> room) const {
    if (tree.kind != MotionKind::kDirect) {
      return view_.tables.spaces[index].weigh({value_of(tree.x_parameter), value_of(tree.y_parameter)}, room);
    }
    const std::span<ChildWeight> weights = room.first(tree.children.size());
    for (std::size_t i = 0; i < weights.size(); ++i)
      weights[i] = {i, value_of(tree.children[i].weight_parameter)};
    weigh_direct(tree.normalise, weights);
    return weights;
  }

  void visit_children(Index index, const Motion& tree, const Branch& branch, std::span<ChildWeight> stack) {
    const std::span<ChildWeight> weights = weigh_children(index, tree, stack);
    for (const ChildWeight& share : weights) {
      const double weight = branch.weight * share.weight;
      if (weight < kMinWeight) continue;
      const BlendChild& child = tree.children[share.child];
      visit(child.motion,
            {.weight = std::min(weight, kMaxWeight),
             .stretch = std::min(branch.stretch / std::abs(child.time_scale), kMaxTime),
             .offset = branch.offset + child.cycle_offset,
             .reversed = branch.reversed != (child.time_scale < 0.0f),
             .mirrored = branch.mirrored != child.mirror},
            stack.subspan(weights.size()));
    }
  }

  [[nodiscard]] Index played_clip(Index clip, bool mirrored) const {
    if (!replacements_.empty() && replacements_[clip] != kNone) clip = replacements_[clip];
    const Index mirror_image = mirrored ? view_.tables.character.clips[clip].mirrored : kNone;
    return mirror_image == kNone ? clip : mirror_image;
  }

  void add_leaf(Index clip, const Branch& branch) {
    Leaf& leaf = view_.scratch.leaves.emplace_back();
    leaf.reversed = branch.reversed;
    leaf.weight = branch.weight;
    double length = kStillSeconds;
    if (clip != kNone) {
      leaf.index = played_clip(clip, branch.mirrored);
      leaf.clip = &view_.tables.character.clips[leaf.index];
      if (leaf.clip->seconds > 0.0) length = leaf.clip->seconds;
      // Half a cycle on, a mirrored gait has the same foot forward as the original.
      const double offset = branch.offset + leaf.clip->cycle_offset + (branch.mirrored ? 0.5 : 0.0);
      if (leaf.clip->loop) leaf.offset = limited(offset, kMaxTime);
    }
    weight_ += branch.weight;
    weighted_seconds_ += branch.weight * length * branch.stretch;
  }

  const View& view_;
  std::span<const Index> replacements_;
  double weight_ = 0.0;
  double weighted_seconds_ = 0.0;
};

Branch trunk_of(const View& view, const State& state) {
  Branch trunk{.offset = state.cycle_offset, .reversed = state.speed < 0.0f, .mirrored = state.mirror};
  if (state.cycle_offset_parameter != kNone) trunk.offset = view.parameters[state.cycle_offset_parameter];
  if (state.time_parameter != kNone) trunk.offset = 0.0;
  if (state.mirror_parameter != kNone) trunk.mirrored = view.parameters[state.mirror_parameter] != 0.0;
  return trunk;
}

}  // namespace

Blend evaluate_motion(const View& view, Index layer, Index state) {
  const LayerTable& table = view.tables.layers[layer];
  const std::size_t first = view.scratch.leaves.size();
  TreeWalk walk(view);
  walk.visit(table.motions[state], trunk_of(view, table.graph->states[state]), view.scratch.child_weights);
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(view.scratch.leaves.size() - first),
          walk.seconds()};
}

}  // namespace footfall::anim
