#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shared/motion/body.h"

namespace footfall {

/// Works out how characters that overlap push each other apart. Reuse it: once grown, it allocates nothing.
class Crowd {
 public:
  /// Starts a tick.
  void clear() { members_.clear(); }

  void add(const Body& body, const Capsule& capsule);

  /// `Surroundings::push` for each, in the order that they were added. Valid until the next call.
  [[nodiscard]] std::span<const glm::dvec2> pushes(double seconds);

 private:
  struct Member {
    std::uint64_t cell = 0;
    std::uint32_t index = 0;  ///< In the order of adding.
    glm::dvec2 place{0.0};    ///< Metres along X and Z.
    double radius = 0.0;      ///< 0 for one who does not collide.
    double bottom = 0.0;
    double top = 0.0;
  };

  void sort_into_cells();
  void separate(const Member& first, const Member& second);

  std::vector<Member> members_;
  std::vector<glm::dvec2> pushes_;
};

}  // namespace footfall
