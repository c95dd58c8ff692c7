#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

#include "server/hits/hit.h"

namespace footfall {

/// An upright cylinder in the world, which holds an entity's hitboxes all through a tick.
struct Cylinder {
  glm::vec2 centre{0.0f};  ///< The world's X and Z.
  float radius = 0.0f;
  float low = 0.0f;
  float high = 0.0f;
  EntityId id = 0;
};

/// Finds the cylinders that a shape touches, nearest first, and reads little more than it is asked for: so a
/// search costs about the same in any size of room, or in a heap. It is built in linear time, by sorting
/// along a Z curve and boxing each eight neighbours, and then each eight boxes.
class CylinderTree {
 public:
  /// Working memory. Keep one for each thread.
  class Scratch {
    friend class CylinderTree;

    /// A cylinder or a box that is yet to be looked at.
    struct Lead {
      double distance = 0.0;
      EntityId least_id = 0;
      std::uint32_t index = 0;
      std::size_t level = 0;  ///< 0 for a cylinder.
    };

    std::vector<Lead> leads_;
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint64_t> sorted_keys_;
  };

  /// Is given each in turn, with ties by rising id, for as long as it answers true.
  using Visit = std::function<bool(EntityId, double distance)>;

  /// Their centres are finite.
  void build(std::span<const Cylinder> cylinders, Scratch& scratch);

  /// Those that a sphere may touch on its way along `ray`, by how far it goes before it can. The ray's
  /// direction is of unit length.
  void along(const Ray& ray, double radius, Scratch& scratch, const Visit& visit) const;

  /// Those that a sphere may touch, by how far their axes are from its centre.
  void around(const glm::dvec3& centre, double radius, Scratch& scratch, const Visit& visit) const;

 private:
  struct Box {
    glm::vec2 least{0.0f};  ///< Of the centres in it,
    glm::vec2 most{0.0f};
    float radius = 0.0f;  ///< and the largest of their radii.
    float low = 0.0f;
    float high = 0.0f;
    EntityId least_id = 0;

    [[nodiscard]] static Box of(const Cylinder& cylinder);
    [[nodiscard]] static Box of(const Box& box) { return box; }
    void include(const Box& other);
  };

  class RayProbe;
  class BallProbe;

  template <typename Item>
  void add_level(std::span<const Item> items);

  template <typename Probe>
  void search(const Probe& probe, Scratch& scratch, const Visit& visit) const;

  std::vector<Cylinder> cylinders_;
  std::vector<Box> boxes_;                 ///< Level by level, up to one that holds all.
  std::vector<std::size_t> level_starts_;  ///< In `boxes_`, for level 1 and up; and last, their end.
};

}  // namespace footfall
