#include "shared/asset/layer_room.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "shared/asset/limits.h"

namespace footfall {
namespace {

/// Two interruptions in a row freeze three states.
constexpr std::size_t kFrozenStates = 3;

struct Spread {
  std::size_t leaves = 1;
  bool direct = false;  ///< There is a direct tree in it, at any depth.
};

std::vector<Spread> spreads_of(const Controller& controller) {
  std::vector<Spread> spreads;
  for (const Motion& motion : controller.motions) {
    Spread spread{motion.children.empty() ? 1U : 0U, motion.kind == MotionKind::kDirect};
    for (const BlendChild& child : motion.children) {
      const Spread below = child.motion == kNone ? Spread{} : spreads[child.motion];
      spread.leaves += below.leaves;
      spread.direct = spread.direct || below.direct;
    }
    spreads.push_back(spread);
  }
  return spreads;
}

std::size_t sum_of_widest(std::vector<std::size_t> widths, std::size_t count) {
  std::ranges::sort(widths, std::greater());
  widths.resize(std::min(widths.size(), count));
  return std::accumulate(widths.begin(), widths.end(), std::size_t{0});
}

LayerRoom room_of(const Layer& layer, const std::vector<State>& states, const std::vector<Spread>& spreads) {
  if (states.empty()) return {};
  std::vector<std::size_t> all;
  std::vector<std::size_t> direct;
  for (std::size_t state = 0; state < states.size(); ++state) {
    const Index motion = layer.sync ? layer.sync->motions[state] : states[state].motion;
    const Spread spread = motion == kNone ? Spread{} : spreads[motion];
    all.push_back(spread.leaves);
    if (spread.direct) direct.push_back(spread.leaves);
  }
  const auto widest = std::ranges::max_element(all);
  // The widest counts twice, since a state can fade into itself.
  const std::size_t frozen =
      kMaxFrozenEntries + sum_of_widest(direct, kFrozenStates) + sum_of_widest(direct, 1);
  const std::size_t side = std::max(*widest, frozen);
  const bool holds = !std::ranges::all_of(states, &State::write_defaults);
  return {.side = side,
          .frozen = frozen,
          .held = holds ? sum_of_widest(all, kMaxGenerations) + side : 0,
          .widest_state = static_cast<Index>(widest - all.begin()),
          .has_direct_tree = !direct.empty()};
}

}  // namespace

std::vector<LayerRoom> layer_rooms(const Controller& controller) {
  const std::vector<Spread> spreads = spreads_of(controller);
  std::vector<LayerRoom> rooms(controller.layers.size());
  for (std::size_t i = 0; i < rooms.size(); ++i)
    rooms[i] = room_of(controller.layers[i], controller.graph_of(i).states, spreads);
  return rooms;
}

}  // namespace footfall
