#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <tiny_gltf.h>

namespace footfall::gltf {

/// Loads the nodes, animations and buffers of a .gltf or .glb file, and its meshes less their geometry.
/// Indices are not yet checked. `folder` holds external buffers. Throws Malformed.
[[nodiscard]] tinygltf::Model load_model(std::string_view bytes, const std::filesystem::path& folder,
                                         std::vector<std::string>& warnings);

}  // namespace footfall::gltf
