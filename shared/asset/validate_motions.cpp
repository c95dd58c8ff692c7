#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "shared/asset/checker.h"
#include "shared/asset/layer_room.h"
#include "shared/asset/limits.h"

namespace footfall::validation {
namespace {

struct Player {
  const Layer* layer = nullptr;
  const State* state = nullptr;
};

/// Of a motion with every shared subtree written out.
struct TreeSize {
  std::size_t depth = 0;
  std::size_t leaves = 1;  ///< An empty child or tree counts too, since a step visits it.
};

Index motion_of(const Layer& layer, std::size_t state) {
  return layer.sync ? layer.sync->motions[state] : layer.states[state].motion;
}

/// For each motion, some state that plays it.
std::vector<Player> find_players(const Controller& controller) {
  std::vector<Player> players(controller.motions.size());
  for (std::size_t i = 0; i < controller.layers.size(); ++i) {
    const std::vector<State>& states = controller.graph_of(i).states;
    for (std::size_t state = 0; state < states.size(); ++state) {
      const Index motion = motion_of(controller.layers[i], state);
      if (motion != kNone && !players[motion].layer)
        players[motion] = {&controller.layers[i], &states[state]};
    }
  }
  for (std::size_t i = players.size(); i-- > 0;) {
    for (const BlendChild& child : controller.motions[i].children) {
      if (child.motion < i && !players[child.motion].layer) players[child.motion] = players[i];
    }
  }
  return players;
}

Checker checker_for(const Player& player, std::size_t motion) {
  if (!player.layer) return Checker("").within("unused motion", motion);
  return Checker("").within("layer", player.layer->name).within("state", player.state->name);
}

void check_positions(const Motion& tree, const Checker& check) {
  const bool is_linear = tree.kind == MotionKind::kLinear;
  std::vector<std::pair<float, float>> points;
  for (const BlendChild& child : tree.children) {
    points.emplace_back(child.position.x, is_linear ? 0.0f : child.position.y);
  }
  check.require(!is_linear || std::ranges::is_sorted(points), "a blend tree's thresholds are out of order");
  std::ranges::sort(points);
  const auto twin = std::ranges::adjacent_find(points);
  if (twin == points.end()) return;
  const std::string place =
      is_linear ? fmt::format("{}", twin->first) : fmt::format("({}, {})", twin->first, twin->second);
  check.fail(fmt::format("two children of a blend tree are coincident, at {}; move or remove one", place));
}

void check_tree(const Controller& controller, const Motion& tree, const Checker& check) {
  check.require(tree.clip == kNone, "a blend tree cannot have a clip of its own");
  check.numeric_parameter(controller, tree.x_parameter, "blend parameter");
  check.numeric_parameter(controller, tree.y_parameter, "second blend parameter");
  for (const BlendChild& child : tree.children) {
    check.vector({child.position, 0.0}, "a child's position");
    check.number(child.cycle_offset, "a child's cycle offset");
    check.between(std::abs(child.time_scale), 1 / kMaxMagnitude, kMaxMagnitude,
                  "the size of a child's time scale");
    check.numeric_parameter(controller, child.weight_parameter, "weight parameter");
  }
  if (tree.kind != MotionKind::kDirect) check_positions(tree, check);
}

/// Trees may share subtrees, so sizes are summed from `earlier` motions and never walked.
TreeSize measure_tree(const Motion& tree, const std::vector<TreeSize>& earlier, const Checker& check) {
  TreeSize size{.depth = 1, .leaves = tree.children.empty() ? 1u : 0u};
  for (const BlendChild& child : tree.children) {
    check.require(child.motion == kNone || child.motion < earlier.size(),
                  "a blend tree's children must come before it");
    const TreeSize below = child.motion == kNone ? TreeSize{} : earlier[child.motion];
    size.depth = std::max(size.depth, below.depth + 1);
    size.leaves += below.leaves;
  }
  check.at_most(size.depth, kMaxTreeDepth, "levels of blend trees");
  check.at_most(size.leaves, kMaxTreeLeaves, "clips under one blend tree");
  return size;
}

void check_recipe_size(const Controller& controller) {
  const std::vector<LayerRoom> rooms = layer_rooms(controller);
  std::size_t entries = 0;
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    entries += rooms[i].total();
    if (entries <= kMaxRecipeEntries) continue;
    Checker("")
        .within("layer", controller.layers[i].name)
        .within("state", controller.graph_of(i).states[rooms[i].widest_state].name)
        .at_most(entries, kMaxRecipeEntries, "clips that can play at once in the layers up to this one");
  }
}

}  // namespace

void check_motions(const Character& character) {
  const Controller& controller = character.controller;
  const std::vector<Player> players = find_players(controller);
  std::vector<TreeSize> sizes;
  for (std::size_t i = 0; i < controller.motions.size(); ++i) {
    const Motion& motion = controller.motions[i];
    const Checker check = checker_for(players[i], i);
    check.enumerator(motion.kind, MotionKind::kDirect, "motion kind");
    if (motion.kind == MotionKind::kClip) {
      check.index(motion.clip, character.clips.size(), "clip");
      check.require(motion.children.empty(), "a clip cannot have children");
      check.require(motion.x_parameter == kNone && motion.y_parameter == kNone,
                    "a clip cannot have a blend parameter");
      sizes.emplace_back();
    } else {
      sizes.push_back(measure_tree(motion, sizes, check));
      check_tree(controller, motion, check);
    }
  }
  check_recipe_size(controller);
}

}  // namespace footfall::validation
