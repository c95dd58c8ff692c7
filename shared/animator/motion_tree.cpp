#include "shared/animator/motion_tree.h"

namespace footfall::anim {
namespace {

/// Nested time scales multiply, and must leave a length that can be divided by.
constexpr double kMinSeconds = 1e-9;

constexpr PlayedClip kNoClip;

/// `child`, with all that the state and the trees above hand down to it.
Branch joined(const Branch& above, const Branch& child) {
  return {.tree = child.tree,
          .clip = child.clip,
          .reversed = above.reversed != child.reversed,
          .mirrored = above.mirrored != child.mirrored,
          .stretch = std::min(above.stretch * child.stretch, kMaxTime),
          .offset = above.offset + child.offset};
}

inline const PlayedClip& clip_of(const View& view, const Branch& branch) {
  std::size_t clip = branch.clip;
  if (clip == kNone) return kNoClip;
  if (const Index swap = view.settings.clip_override; swap != kNone) {
    const Index replacement = view.tables.controller.overrides[swap].clips[clip];
    if (replacement != kNone) clip = replacement;
  }
  return view.tables.played_clips[2 * clip + (branch.mirrored ? 1 : 0)];
}

/// Appends a leaf, and returns its length in seconds.
inline double add_leaf(const View& view, const Branch& branch, double weight) {
  const PlayedClip& played = clip_of(view, branch);
  const double offset = played.loop ? limited(branch.offset + played.offset, kMaxTime) : 0.0;
  view.scratch.leaves.emplace_back() = {played.clip, played.index, branch.reversed, weight, offset};
  return played.seconds * branch.stretch;
}

std::span<ChildWeight> recall(const WeightMemo& memo, std::span<ChildWeight> room) {
  for (std::size_t i = 0; i < memo.count; ++i) room[i] = {memo.children[i], memo.weights[i]};
  return room.first(memo.count);
}

void note(Index tree, glm::dvec2 point, std::span<const ChildWeight> weights, WeightMemo& memo) {
  memo = {.point = point, .tree = tree};
  for (const auto& [child, weight] : weights) {
    if (weight == 0.0) continue;
    if (memo.count == WeightMemo::kRoom) {
      memo = {};
      return;
    }
    memo.children[memo.count] = static_cast<Index>(child);
    memo.weights[memo.count++] = weight;
  }
}

class TreeWalk {
 public:
  explicit TreeWalk(const View& view) : view_(view) {}

  /// `stack` is the free part of the scratch list of child weights.
  void visit(const Branch& branch, double weight, std::span<ChildWeight> stack, WeightMemo* memo) {
    const std::span<const ChildWeight> shares = weigh_children(branch.tree, stack, memo);
    const std::span<const Branch> children = view_.tables.children[branch.tree];
    for (const ChildWeight& share : shares) {
      const double child_weight = std::min(weight * share.weight, kMaxWeight);
      if (child_weight < kMinWeight) continue;
      if (children[share.child].tree != kNone) {
        visit(joined(branch, children[share.child]), child_weight, stack.subspan(shares.size()), nullptr);
        continue;
      }
      weighted_seconds_ +=
          child_weight * add_leaf(view_, joined(branch, children[share.child]), child_weight);
      weight_ += child_weight;
    }
  }

  [[nodiscard]] double seconds() const {
    return weight_ == 0.0 ? kStillSeconds : weighted_seconds_ / std::min(weight_, 1.0);
  }

 private:
  [[nodiscard]] double value_of(Index parameter) const {
    return parameter == kNone ? 0.0 : view_.parameters[parameter];
  }

  std::span<ChildWeight> weigh_children(Index index, std::span<ChildWeight> room, WeightMemo* memo) const {
    const Motion& tree = view_.tables.controller.motions[index];
    if (tree.kind == MotionKind::kDirect) return weigh_by_parameters(tree, room);
    const glm::dvec2 point{value_of(tree.x_parameter), value_of(tree.y_parameter)};
    if (memo != nullptr && memo->tree == index && memo->point == point) return recall(*memo, room);
    const std::span<ChildWeight> weights = view_.tables.spaces[index].weigh(point, room);
    if (memo != nullptr && is_two_dimensional(tree)) note(index, point, weights, *memo);
    return weights;
  }

  [[nodiscard]] std::span<ChildWeight> weigh_by_parameters(const Motion& tree,
                                                           std::span<ChildWeight> room) const {
    const std::span<ChildWeight> weights = room.first(tree.children.size());
    for (std::size_t i = 0; i < weights.size(); ++i)
      weights[i] = {i, value_of(tree.children[i].weight_parameter)};
    weigh_direct(tree.normalise, weights);
    return weights;
  }

  const View& view_;
  double weight_ = 0.0;
  double weighted_seconds_ = 0.0;
};

}  // namespace

Blend flatten_motion(const View& view, const StateTable& state, WeightMemo* memo) {
  Branch trunk = state.trunk;
  if (state.offset_parameter != kNone) trunk.offset = view.parameters[state.offset_parameter];
  if (state.mirror_parameter != kNone) trunk.mirrored = view.parameters[state.mirror_parameter] != 0.0;

  const auto first = static_cast<std::uint32_t>(view.scratch.leaves.size());
  if (trunk.tree == kNone) return {first, 1, std::max(add_leaf(view, trunk, 1.0), kMinSeconds)};
  TreeWalk walk(view);
  walk.visit(trunk, 1.0, view.scratch.child_weights, memo);
  return {first, static_cast<std::uint32_t>(view.scratch.leaves.size()) - first,
          std::max(walk.seconds(), kMinSeconds)};
}

}  // namespace footfall::anim
