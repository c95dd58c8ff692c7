#include "tools/import/source/hierarchy.h"

#include <algorithm>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "tools/import/source/malformed.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

std::vector<std::size_t> depth_first_order(std::span<const SourceNode> nodes) {
  std::vector<std::vector<std::size_t>> children(nodes.size());
  std::vector<std::size_t> pending;
  for (std::size_t node = nodes.size(); node-- > 0;) {
    const auto& parent = nodes[node].parent;
    (parent ? children[*parent] : pending).push_back(node);
  }

  std::vector<std::size_t> order;
  std::vector<bool> reached(nodes.size());
  while (!pending.empty()) {
    const std::size_t node = pending.back();
    pending.pop_back();
    order.push_back(node);
    reached[node] = true;
    pending.insert(pending.end(), children[node].begin(), children[node].end());
  }

  if (order.size() < nodes.size()) {
    const auto lost =
        static_cast<std::size_t>(std::find(reached.begin(), reached.end(), false) - reached.begin());
    throw Malformed(fmt::format("the parents of node {} {} form a cycle; export the file again", lost,
                                excerpt(nodes[lost].name)));
  }
  return order;
}

}  // namespace

Hierarchy build_hierarchy(std::span<const SourceNode> nodes) {
  std::vector<std::size_t> order = depth_first_order(nodes);
  std::vector<bool> kept(nodes.size());
  for (std::size_t place = order.size(); place-- > 0;) {
    const std::size_t node = order[place];
    if (!nodes[node].expendable) kept[node] = true;
    if (const auto& parent = nodes[node].parent; parent && kept[node]) kept[*parent] = true;
  }
  std::erase_if(order, [&](std::size_t node) { return !kept[node]; });

  if (order.empty()) throw Malformed("the file has no joints; export it with its skeleton");
  if (order.size() > kMaxJoints) {
    throw Malformed(fmt::format("the file has {} joints, and the limit is {}; export the character alone",
                                order.size(), kMaxJoints));
  }

  std::vector<std::string> names;
  names.reserve(nodes.size());
  for (std::size_t node = 0; node < nodes.size(); ++node) names.push_back(kept[node] ? nodes[node].name : "");
  names = unique_names(std::move(names), "node");

  Hierarchy hierarchy{.nodes = order, .joints = std::vector<Index>(nodes.size(), kNone)};
  for (const std::size_t node : order) {
    const auto& parent = nodes[node].parent;
    hierarchy.joints[node] = static_cast<Index>(hierarchy.skeleton.size());
    hierarchy.skeleton.push_back({.name = names[node], .parent = parent ? hierarchy.joints[*parent] : kNone});
  }
  return hierarchy;
}

}  // namespace footfall
