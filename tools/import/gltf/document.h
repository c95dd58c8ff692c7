#pragma once

#include <string_view>

#include <nlohmann/json.hpp>

namespace footfall::gltf {

using Json = nlohmann::json;

/// A .gltf or .glb file, checked only for its version and its depth.
struct Document {
  Json json;
  std::string_view binary_chunk;  ///< Into the file's bytes. Empty for a .gltf file.
};

/// Throws Malformed, or Json::exception.
[[nodiscard]] Document read_document(std::string_view bytes);

/// One of an object's lists, which may be absent.
Json::array_t& list(Json& object, const char* name);

/// Throws Malformed, with a library's own words for the fault.
[[noreturn]] void fail_invalid(std::string_view detail);

}  // namespace footfall::gltf
