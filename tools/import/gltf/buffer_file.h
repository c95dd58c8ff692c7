#pragma once

#include <filesystem>
#include <string>

namespace footfall::gltf {

/// The bytes of a buffer's file. They go into bundles and meshes that players fetch, so it must have one of
/// the extensions that glTF gives buffers: a stranger's model cannot then name a key file. Throws Error.
[[nodiscard]] std::string read_buffer_file(const std::filesystem::path& path);

}  // namespace footfall::gltf
