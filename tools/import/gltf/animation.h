#pragma once

#include <string>
#include <vector>

#include <tiny_gltf.h>

#include "tools/import/gltf/sampler.h"

namespace footfall::gltf {

enum class Path : std::uint8_t { kTranslation, kRotation, kScale, kWeights };

struct Channel {
  std::size_t node = 0;  ///< Into the model's nodes.
  Path path = Path::kTranslation;
  Sampler sampler;
};

struct Animation {
  std::string name;    ///< Unique.
  double start = 0.0;  ///< Seconds, of the first key.
  double end = 0.0;
  double frame_rate = 30.0;  ///< glTF has none, so it is inferred from the keys.
  std::vector<Channel> channels;
};

/// The animations that move a node or a morph target. Throws Malformed.
[[nodiscard]] std::vector<Animation> read_animations(const tinygltf::Model& model,
                                                     std::vector<std::string>& warnings);

}  // namespace footfall::gltf
