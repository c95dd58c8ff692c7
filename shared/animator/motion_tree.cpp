#include "shared/animator/motion_tree.h"

namespace footfall::anim {
namespace {

/// Nested time scales multiply, and must leave a length that can be divided by.
constexpr double kMinSeconds = 1e-9;

constexpr WeightMemo kNoMemo;

using Weights = std::span<ChildWeight>;

double value_of(const View& view, Index parameter) {
  return parameter == kNone ? 0.0 : view.parameters[parameter];
}

Weights recall(const WeightMemo& memo, Weights room) {
  for (std::size_t i = 0; i < memo.count; ++i) room[i] = {memo.children[i], memo.weights[i]};
  return room.first(memo.count);
}

void note(Index tree, glm::dvec2 point, Weights weights, WeightMemo& memo) {
  memo = kNoMemo;
  if (weights.size() > WeightMemo::kRoom) return;
  memo.point = point;
  memo.tree = tree;
  memo.count = static_cast<std::uint16_t>(weights.size());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    memo.children[i] = static_cast<Index>(weights[i].child);
    memo.weights[i] = weights[i].weight;
  }
}

Weights weigh_by_parameters(const View& view, const Motion& tree, Weights room) {
  const Weights weights = room.first(tree.children.size());
  for (std::size_t i = 0; i < weights.size(); ++i)
    weights[i] = {i, value_of(view, tree.children[i].weight_parameter)};
  weigh_direct(tree.normalise, weights);
  return weights;
}

inline Weights weigh_children(const View& view, Index index, Weights room, WeightMemo* memo) {
  const Motion& tree = view.tables.controller.motions[index];
  if (tree.kind == MotionKind::kDirect) return weigh_by_parameters(view, tree, room);
  const glm::dvec2 point{value_of(view, tree.x_parameter), value_of(view, tree.y_parameter)};
  if (memo != nullptr && memo->tree == index && memo->point == point) return recall(*memo, room);
  const Weights weights = view.tables.spaces[index].weigh(point, room);
  if (memo != nullptr && is_two_dimensional(tree)) note(index, point, weights, *memo);
  return weights;
}

/// Sums over some leaves.
struct Totals {
  double weight = 0.0;
  double weighted_seconds = 0.0;
};

/// `stack` is the free part of the scratch list of child weights.
Totals add_leaves(const View& view, const Branch& tree, double weight, Weights stack, WeightMemo* memo) {
  const Weights shares = weigh_children(view, tree.tree, stack, memo);
  const std::span<const Branch> children = view.tables.children[tree.tree];
  Totals totals;
  for (const ChildWeight& share : shares) {
    const double child_weight = std::min(weight * share.weight, kMaxWeight);
    if (child_weight < kMinWeight) continue;
    if (children[share.child].tree != kNone) {
      const Totals nested = add_leaves(view, joined(tree, children[share.child]), child_weight,
                                       stack.subspan(shares.size()), nullptr);
      totals = {totals.weight + nested.weight, totals.weighted_seconds + nested.weighted_seconds};
      continue;
    }
    const Branch branch = joined(tree, children[share.child]);
    const PlayedClip& played = clip_of(view.cast, branch);
    view.scratch.leaves.emplace_back() = leaf_of(played, branch, child_weight);
    totals.weight += child_weight;
    totals.weighted_seconds += child_weight * (played.seconds * branch.stretch);
  }
  return totals;
}

}  // namespace

double flatten_tree(const View& view, const Branch& trunk, WeightMemo* memo) {
  const auto [weight, weighted_seconds] = add_leaves(view, trunk, 1.0, view.scratch.child_weights, memo);
  return weight == 0.0 ? kStillSeconds : std::max(weighted_seconds / std::min(weight, 1.0), kMinSeconds);
}

}  // namespace footfall::anim
