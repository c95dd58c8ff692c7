#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <glm/vec3.hpp>

class btQuantizedBvh;  // NOLINT(readability-identifier-naming): Bullet's.

namespace footfall {

/// A box along the world's axes.
struct Bounds {
  glm::dvec3 low{0.0};
  glm::dvec3 high{0.0};
};

/// Finds which of many boxes may overlap another. All that Footfall uses of Bullet is behind this.
/// A query writes nothing and allocates nothing, so any number of threads may share one.
class BoundsTree {
 public:
  static constexpr std::size_t kMaxItems = std::size_t{1} << 21;  ///< What a node's index has bits for.

  /// From 1 to kMaxItems.
  explicit BoundsTree(std::span<const Bounds> items);
  ~BoundsTree();

  [[nodiscard]] const Bounds& whole() const { return whole_; }

  /// Calls `visit(index)` for each item that overlaps `region`, and for some near it. Which of those, and in
  /// what order, depends on how Bullet was built: no result may depend on either.
  template <typename Visit>
  void each_near(const Bounds& region, Visit visit) const {
    query(region, &visit, [](void* context, std::uint32_t index) { (*static_cast<Visit*>(context))(index); });
  }

 private:
  void query(const Bounds& region, void* context, void (*visit)(void*, std::uint32_t)) const;

  Bounds whole_;
  std::unique_ptr<btQuantizedBvh> tree_;
};

}  // namespace footfall
