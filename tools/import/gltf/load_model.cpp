#include "tools/import/gltf/load_model.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "tools/import/gltf/buffer_file.h"
#include "tools/import/gltf/document.h"
#include "tools/import/source/files.h"
#include "tools/import/source/find_file.h"
#include "tools/import/source/limits.h"
#include "tools/import/source/malformed.h"
#include "tools/import/source/names.h"

// tinygltf refuses a file for a fault in any image or mesh, recurses without a bound, and skips values of the
// wrong type in silence. So it is given a checked copy of the JSON, which holds only what is needed.

namespace footfall::gltf {
namespace {

constexpr std::string_view kBinaryChunkUri = "footfall-binary-chunk";

bool only_affects_looks(std::string_view extension) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"material", "texture", "light", "_mesh_"},
      [&](std::string_view word) { return extension.find(word) != std::string_view::npos; });
}

void check_extensions(const Json& document, std::vector<std::string>& warnings) {
  for (const std::string& name : document.value("extensionsRequired", std::vector<std::string>{})) {
    if (name.ends_with("_meshopt_compression")) {
      throw Malformed(fmt::format(
          "the file needs {}, which compresses animation and is not read; export it without that compression",
          excerpt(name)));
    }
    if (!only_affects_looks(name) && name != "KHR_animation_pointer") {
      warnings.push_back(fmt::format("the file requires the extension {}, which is ignored", excerpt(name)));
    }
  }
}

void check_node(const Json& node, std::size_t index) {
  const auto fail = [&](std::string_view field, std::string_view wanted) {
    throw Malformed(fmt::format("node {}: \"{}\" must be {}; export the file again", index, field, wanted));
  };
  const auto is_number = [](const Json& item) {
    return item.is_number() && is_plausible(item.get<double>());
  };
  for (const auto& [field, size] :
       {std::pair{"translation", 3u}, {"rotation", 4u}, {"scale", 3u}, {"matrix", 16u}}) {
    const auto found = node.find(field);
    if (found == node.end()) continue;
    if (found->size() != size || !found->is_array() ||
        !std::all_of(found->begin(), found->end(), is_number)) {
      fail(field, fmt::format("{} numbers", size));
    }
  }
  const auto is_index = [](const Json& item) {
    return item.is_number_unsigned() && item.get<double>() < 1e9;
  };
  const auto children = node.find("children");
  if (children != node.end() &&
      !(children->is_array() && std::all_of(children->begin(), children->end(), is_index))) {
    fail("children", "a list of node indices");
  }
}

void check_size(const Json& object, const char* field) {
  if (object.contains(field) && !object[field].is_number_unsigned()) {
    throw Malformed(fmt::format("a \"{}\" is not a whole number from 0 up; export the file again", field));
  }
}

/// Rewrites a KHR_animation_pointer to a node's own property as a plain target.
void resolve_pointer(Json& target) {
  const Json none = Json::object();
  const std::string pointer =
      target.value("extensions", none).value("KHR_animation_pointer", none).value("pointer", "");
  constexpr std::string_view kPrefix = "/nodes/";
  if (!pointer.starts_with(kPrefix)) return;
  int node = 0;
  const auto [end, error] =
      std::from_chars(pointer.data() + kPrefix.size(), pointer.data() + pointer.size(), node);
  if (error == std::errc() && *end == '/') target = {{"node", node}, {"path", end + 1}};
}

void prepare_channels(Json& animation) {
  for (Json& channel : list(animation, "channels")) {
    Json& target = channel.at("target");
    resolve_pointer(target);
    // One with no node is left for the reader to warn of.
    const std::string path = target.contains("node") ? target.at("path").get<std::string>() : "";
    channel = {{"sampler", channel.at("sampler").get<int>()},
               {"target", {{"node", target.value("node", 0)}, {"path", path}}}};
  }
}

void prepare_geometry(Json& document) {
  for (const std::string& name : document.value("extensionsRequired", std::vector<std::string>{})) {
    if (name != "KHR_draco_mesh_compression" && name != "EXT_mesh_gpu_instancing") continue;
    throw Malformed(fmt::format("its meshes need {}, which is not read; export it without that", name));
  }
  list(document, "animations").clear();
  for (Json& scene : list(document, "scenes")) scene = {{"nodes", scene.value("nodes", std::vector<int>{})}};
  for (Json& mesh : list(document, "meshes")) {
    for (Json& primitive : list(mesh, "primitives")) {
      const Json& attributes = primitive.at("attributes");
      Json kept = {{"attributes", Json::object()},
                   {"mode", primitive.value("mode", TINYGLTF_MODE_TRIANGLES)}};
      if (attributes.contains("POSITION")) kept["attributes"]["POSITION"] = attributes["POSITION"].get<int>();
      if (primitive.contains("indices")) kept["indices"] = primitive["indices"].get<int>();
      primitive = std::move(kept);
    }
  }
}

void prepare_animation(Json& document) {
  for (Json& animation : list(document, "animations")) prepare_channels(animation);
  for (Json& mesh : list(document, "meshes")) mesh.erase("primitives");
  document.erase("scenes");
  document.erase("scene");
  // A model's skeleton is in the JSON, so it loads without its buffers.
  if (list(document, "animations").empty()) list(document, "buffers").clear();
}

/// Also lists the sizes of the buffers that are not embedded.
std::string checked_json(Json document, Content content, std::vector<std::size_t>& buffer_sizes) {
  std::size_t index = 0;
  for (const Json& node : list(document, "nodes")) check_node(node, index++);
  if (content == Content::kGeometry) {
    prepare_geometry(document);
  } else {
    prepare_animation(document);
  }
  for (const char* name : {"accessors", "bufferViews", "buffers"}) {
    for (const Json& item : list(document, name)) {
      for (const char* field : {"bufferView", "byteLength", "byteOffset", "byteStride"})
        check_size(item, field);
    }
  }
  for (Json& buffer : list(document, "buffers")) {
    if (!buffer.contains("uri")) buffer["uri"] = kBinaryChunkUri;
    const bool embedded = tinygltf::IsDataURI(buffer["uri"].get_ref<const std::string&>());
    if (!embedded) buffer_sizes.push_back(buffer.at("byteLength").get<std::size_t>());
  }

  Json kept = {{"asset", {{"version", "2.0"}}}, {"scene", document.value("scene", 0)}};
  for (const char* name :
       {"scenes", "nodes", "animations", "meshes", "accessors", "bufferViews", "buffers"}) {
    kept[name] = std::move(list(document, name));
  }
  return kept.dump();
}

/// Serves tinygltf the buffers that are not embedded. It asks for them in order.
struct Buffers {
  std::filesystem::path folder;
  std::string_view binary_chunk;
  std::vector<std::size_t> sizes;
  std::size_t next = 0;
  std::size_t total_bytes = 0;

  [[nodiscard]] std::string read_external(const std::string& uri) const {
    if (uri.find("://") != std::string::npos || uri.starts_with("data:") || uri != printable(uri)) {
      throw Malformed(
          fmt::format("the buffer {} is not a file beside this one; export it as .glb", excerpt(uri)));
    }
    try {
      return read_buffer_file(find_file(folder, uri));
    } catch (const Error& error) {
      throw Malformed(fmt::format("cannot read its buffer {}", error.what()));
    }
  }

  std::vector<unsigned char> read(const std::string& uri) {
    const bool is_chunk = uri == kBinaryChunkUri;
    const std::string external = is_chunk ? "" : read_external(uri);
    const std::string_view bytes = is_chunk ? binary_chunk : external;
    const std::size_t size = sizes.at(next++);
    if (bytes.size() < size) {
      throw Malformed(fmt::format("its {} is truncated: it has {} bytes of {}; copy it again",
                                  is_chunk ? "binary chunk" : "buffer " + excerpt(uri), bytes.size(), size));
    }
    total_bytes += bytes.size();
    if (total_bytes > kMaxFileBytes) throw Malformed("its buffers are too large; export the character alone");
    const std::string_view used = bytes.substr(0, size);
    return {used.begin(), used.end()};
  }

  tinygltf::FsCallbacks callbacks() {
    return {.FileExists = [](const std::string&, void*) { return true; },
            .ExpandFilePath = [](const std::string& path, void*) { return path; },
            .ReadWholeFile =
                [](std::vector<unsigned char>* bytes, std::string*, const std::string& uri, void* self) {
                  *bytes = static_cast<Buffers*>(self)->read(uri);
                  return true;
                },
            .user_data = this};
  }
};

}  // namespace

tinygltf::Model load_model(std::string_view bytes, const std::filesystem::path& folder,
                           std::vector<std::string>& warnings, Content content) {
  try {
    auto [document, binary_chunk] = read_document(bytes);
    Buffers buffers{.folder = folder, .binary_chunk = binary_chunk};
    check_extensions(document, warnings);
    const std::string json = checked_json(std::move(document), content, buffers.sizes);

    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(buffers.callbacks());
    tinygltf::Model model;
    std::string error;
    std::string ignored;
    if (!loader.LoadASCIIFromString(&model, &error, &ignored, json.data(), static_cast<unsigned>(json.size()),
                                    "")) {
      fail_invalid(error);
    }
    return model;
  } catch (const Json::exception& error) {
    fail_invalid(error.what());
  }
}

}  // namespace footfall::gltf
