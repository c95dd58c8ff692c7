#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace footfall::gltf {

using FileReader = std::string (*)(const std::filesystem::path&);

/// The bytes of a buffer or an image: a data URI, or a file in `folder` or below it. Throws Error.
/// They are going to be served, so a model from a stranger must not be able to name any other file.
[[nodiscard]] std::string read_uri(std::string_view uri, const std::filesystem::path& folder,
                                   FileReader read);

}  // namespace footfall::gltf
