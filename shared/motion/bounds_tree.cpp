#include "shared/motion/bounds_tree.h"

#include <BulletCollision/BroadphaseCollision/btQuantizedBvh.h>
#include <glm/common.hpp>

namespace footfall {
namespace {

btVector3 to_bullet(const glm::dvec3& vector) {
  return {vector.x, vector.y, vector.z};
}

}  // namespace

BoundsTree::BoundsTree(std::span<const Bounds> items)
    : whole_(items.front()), tree_(std::make_unique<btQuantizedBvh>()) {
  for (const auto& [low, high] : items) whole_ = {glm::min(whole_.low, low), glm::max(whole_.high, high)};
  // Building rounds each box outward again, which must not pass the ends of the 16-bit range.
  const glm::dvec3 margin = (whole_.high - whole_.low) * 0.01;
  tree_->setQuantizationValues(to_bullet(whole_.low - margin), to_bullet(whole_.high + margin));

  QuantizedNodeArray& leaves = tree_->getLeafNodeArray();
  leaves.reserve(static_cast<int>(items.size()));
  for (const auto& [low, high] : items) {
    btQuantizedBvhNode leaf{};
    tree_->quantize(leaf.m_quantizedAabbMin, to_bullet(low), 0);
    tree_->quantize(leaf.m_quantizedAabbMax, to_bullet(high), 1);
    leaf.m_escapeIndexOrTriangleIndex = leaves.size();
    leaves.push_back(leaf);
  }
  tree_->buildInternal();
}

BoundsTree::~BoundsTree() = default;

void BoundsTree::query(const Bounds& region, void* context, void (*visit)(void*, std::uint32_t)) const {
  struct Relay final : btNodeOverlapCallback {
    void processNode(int /*part*/, int index) override { visit(context, static_cast<std::uint32_t>(index)); }

    void* context = nullptr;
    void (*visit)(void*, std::uint32_t) = nullptr;
  } relay;
  relay.context = context;
  relay.visit = visit;
  tree_->reportAabbOverlappingNodex(&relay, to_bullet(region.low), to_bullet(region.high));
}

}  // namespace footfall
