#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

#include "tools/import/source/hierarchy.h"

namespace footfall::bvh {

struct Channel {
  enum class Kind : std::uint8_t { kPosition, kRotation, kScale };

  Kind kind = Kind::kPosition;
  int axis = 0;
};

struct Bone {
  glm::dvec3 offset{0.0};  ///< From its parent, in the file's units.
  double tip = 0.0;        ///< The distance to its End Site.
  std::vector<Channel> channels;
  std::size_t first_column = 0;  ///< Where its channels start in a frame.
};

/// A BVH file as it is written.
struct Document {
  std::vector<SourceNode> nodes;  ///< Depth first.
  std::vector<Bone> bones;        ///< One for each node.
  double frame_rate = 30.0;
  std::size_t declared_frames = 0;
  std::size_t frames = 0;
  std::size_t columns = 0;
  std::vector<float> values;  ///< Frame by frame. Angles are degrees.
};

/// Throws Malformed, with the line.
[[nodiscard]] Document parse(std::string_view text);

}  // namespace footfall::bvh
