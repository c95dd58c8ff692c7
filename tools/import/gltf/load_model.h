#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <tiny_gltf.h>

namespace footfall::gltf {

enum class Content : std::uint8_t {
  kAnimation,  ///< Animations, and meshes less their geometry.
  kGeometry,   ///< Scenes, and the positions and indices of meshes.
};

/// Loads the nodes and buffers of a .gltf or .glb file, and its `content`.
/// Indices are not yet checked. `folder` holds external buffers. Throws Malformed.
[[nodiscard]] tinygltf::Model load_model(std::string_view bytes, const std::filesystem::path& folder,
                                         std::vector<std::string>& warnings,
                                         Content content = Content::kAnimation);

}  // namespace footfall::gltf
