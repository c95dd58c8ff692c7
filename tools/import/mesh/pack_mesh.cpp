#include "tools/import/mesh/pack_mesh.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "tools/import/formats/unit_scale.h"
#include "tools/import/gltf/buffer_file.h"
#include "tools/import/gltf/document.h"
#include "tools/import/gltf/read_gltf.h"
#include "tools/import/mesh/read_uri.h"
#include "tools/import/source/files.h"
#include "tools/import/source/limits.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace gltf {
namespace {

namespace fs = std::filesystem;

/// Those that a page reads with no decoder of its own, and that name no accessor or buffer.
bool is_kept_extension(std::string_view name) {
  return name.starts_with("KHR_materials_") || name == "KHR_mesh_quantization" ||
         name == "KHR_texture_transform" || name == "EXT_texture_webp";
}

/// Those that are for what is left out anyway.
bool is_needless_extension(std::string_view name) {
  return name == "KHR_lights_punctual" || name == "KHR_animation_pointer";
}

std::string_view image_type(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return "image/png";
  if (bytes.starts_with("\xff\xd8\xff")) return "image/jpeg";
  if (bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP") return "image/webp";
  throw Error("it is not PNG, JPEG or WebP");
}

Json& at(Json& object, const char* list_name, const Json& index) {
  if (!index.is_number_unsigned() || index.get<std::size_t>() >= list(object, list_name).size()) {
    throw Error(fmt::format("an index into its {} is out of range", list_name));
  }
  return list(object, list_name)[index.get<std::size_t>()];
}

/// Removes each reference to one of `textures`, at any depth of a material.
void drop_textures(Json& material, const std::set<std::size_t>& textures) {
  if (!material.is_object()) return;
  for (auto entry = material.begin(); entry != material.end();) {
    const bool is_lost =
        entry.key().ends_with("Texture") && textures.contains(entry->value("index", ~std::size_t{0}));
    if (is_lost) {
      entry = material.erase(entry);
    } else {
      drop_textures(*entry++, textures);
    }
  }
}

void append_word(std::size_t word, std::string& bytes) {
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>((word >> shift) & 0xffU);
}

void pad(std::string& bytes, char filler) {
  bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

std::string read_image_file(const std::filesystem::path& path) {
  return read_file(path, kMaxMeshBytes);
}

/// Copies what the meshes refer to, and so leaves the animations behind: they are most of a file.
class Packer {
 public:
  Packer(Document document, fs::path folder, std::vector<std::string>& faults)
      : from_(std::move(document.json)),
        binary_chunk_(document.binary_chunk),
        folder_(std::move(folder)),
        faults_(faults) {}

  [[nodiscard]] bool has_mesh() {
    return std::ranges::any_of(list(from_, "nodes"), [](const Json& node) { return node.contains("mesh"); });
  }

  void mark_joint(std::size_t node, const std::string& name, double scale) {
    joints_[node] = {{"footfallJoint", name}, {"footfallScale", scale}};
  }

  [[nodiscard]] std::string pack() {
    copy_extension_names();
    copy_nodes();
    copy_meshes();
    copy_materials();
    return glb();
  }

 private:
  void copy_extension_names() {
    for (const std::string& name : from_.value("extensionsRequired", std::vector<std::string>{})) {
      if (is_needless_extension(name)) continue;
      if (!is_kept_extension(name))
        throw Error(fmt::format("it needs {}; export it without that", excerpt(name)));
      to_["extensionsRequired"].push_back(name);
    }
    for (const std::string& name : from_.value("extensionsUsed", std::vector<std::string>{})) {
      if (is_kept_extension(name)) to_["extensionsUsed"].push_back(name);
    }
  }

  /// All in one scene, as they are all in the skeleton. Lights and cameras stay behind.
  void copy_nodes() {
    std::vector<bool> is_child(list(from_, "nodes").size());
    for (std::size_t i = 0; i < is_child.size(); ++i) {
      Json node = list(from_, "nodes")[i];
      for (const char* name : {"camera", "extensions", "extras"}) node.erase(name);
      if (joints_.contains(i)) node["extras"] = joints_[i];
      for (const std::size_t child : node.value("children", std::vector<std::size_t>{}))
        is_child.at(child) = true;
      to_["nodes"].push_back(std::move(node));
    }
    Json& roots = to_["scenes"][0]["nodes"];
    for (std::size_t i = 0; i < is_child.size(); ++i) {
      if (!is_child[i]) roots.push_back(i);
    }
  }

  void copy_meshes() {
    for (Json& mesh : list(from_, "meshes")) {
      for (Json& primitive : list(mesh, "primitives")) {
        primitive.erase("extensions");
        for (Json& index : primitive.at("attributes")) copy_accessor(index);
        if (primitive.contains("indices")) copy_accessor(primitive["indices"]);
        if (!primitive.contains("targets")) continue;
        for (Json& target : primitive["targets"]) {
          for (Json& index : target) copy_accessor(index);
        }
      }
      to_["meshes"].push_back(mesh);
    }
    for (Json& skin : list(from_, "skins")) {
      if (skin.contains("inverseBindMatrices")) copy_accessor(skin["inverseBindMatrices"]);
      to_["skins"].push_back(skin);
    }
  }

  void copy_materials() {
    for (const Json& sampler : list(from_, "samplers")) to_["samplers"].push_back(sampler);
    std::set<std::size_t> lost;
    for (std::size_t i = 0; i < list(from_, "textures").size(); ++i) {
      Json& texture = list(from_, "textures")[i];
      const Json webp = texture.value("extensions", Json::object()).value("EXT_texture_webp", Json::object());
      const bool is_webp = !texture.contains("source") && webp.contains("source");
      const std::optional<std::size_t> image = copy_image(is_webp ? webp["source"] : texture["source"]);
      texture.erase("extensions");
      texture.erase("source");
      if (!image) {
        lost.insert(i);
      } else {
        (is_webp ? texture["extensions"]["EXT_texture_webp"] : texture)["source"] = *image;
      }
      to_["textures"].push_back(texture);
    }
    for (Json& material : list(from_, "materials")) {
      drop_textures(material, lost);
      to_["materials"].push_back(material);
    }
  }

  // Each of the next three copies an item once, however often it is named. Two rewrite the index.

  void copy_accessor(Json& index) {
    Json accessor = at(from_, "accessors", index);
    const auto [copy, is_new] = accessors_.try_emplace(index.get<std::size_t>(), accessors_.size());
    index = copy->second;
    if (!is_new) return;
    if (accessor.contains("bufferView")) copy_view(accessor["bufferView"]);
    if (accessor.contains("sparse")) {
      for (const char* part : {"indices", "values"}) copy_view(accessor["sparse"].at(part).at("bufferView"));
    }
    to_["accessors"].push_back(std::move(accessor));
  }

  void copy_view(Json& index) {
    const Json& view = at(from_, "bufferViews", index);
    const auto [copy, is_new] = views_.try_emplace(index.get<std::size_t>());
    if (is_new) {
      copy->second = add_view(bytes_of(view));
      if (view.contains("byteStride")) to_["bufferViews"].back()["byteStride"] = view["byteStride"];
    }
    index = copy->second;
  }

  std::optional<std::size_t> copy_image(const Json& index) {
    if (index.is_null()) return std::nullopt;
    const Json& image = at(from_, "images", index);
    const auto [copy, is_new] = images_.try_emplace(index.get<std::size_t>());
    if (!is_new) return copy->second;
    try {
      const std::string bytes = image.contains("uri")
                                    ? read_uri(image["uri"].get<std::string>(), folder_, read_image_file)
                                    : std::string(bytes_of(at(from_, "bufferViews", image.at("bufferView"))));
      const std::string type(image_type(bytes));
      const std::size_t view = add_view(bytes);
      to_["images"].push_back({{"mimeType", type}, {"bufferView", view}});
      copy->second = to_["images"].size() - 1;
    } catch (const Error& error) {
      faults_.push_back(fmt::format("the page will not show image {}: {}", copy->first, error.what()));
    }
    return copy->second;
  }

  std::string_view bytes_of(const Json& view) {
    const Json& buffer = at(from_, "buffers", view.at("buffer"));
    std::string_view bytes = binary_chunk_;
    if (buffer.contains("uri")) {
      const auto index = view["buffer"].get<std::size_t>();
      if (!buffers_.contains(index)) {
        std::string read = read_uri(buffer["uri"].get<std::string>(), folder_, read_buffer_file);
        bytes_read_ += read.size();
        if (bytes_read_ > kMaxFileBytes) throw Error("its buffers are too large");
        buffers_.emplace(index, std::move(read));
      }
      bytes = buffers_[index];
    }
    const std::size_t offset = view.value("byteOffset", std::size_t{0});
    const auto length = view.at("byteLength").get<std::size_t>();
    if (offset > bytes.size() || length > bytes.size() - offset) throw Error("a buffer is truncated");
    return bytes.substr(offset, length);
  }

  std::size_t add_view(std::string_view bytes) {
    if (binary_.size() + bytes.size() > kMaxMeshBytes) {
      throw Error(fmt::format("the mesh and its images are over {} MiB", kMaxMeshBytes >> 20));
    }
    to_["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}});
    binary_ += bytes;
    pad(binary_, '\0');
    return to_["bufferViews"].size() - 1;
  }

  /// A header, and two chunks that each start with a length and a type.
  std::string glb() {
    if (binary_.empty()) throw Error("its meshes hold no data");
    to_["asset"] = from_["asset"];  // With any copyright.
    to_["scene"] = 0;
    to_["buffers"][0]["byteLength"] = binary_.size();
    std::string json = to_.dump();
    pad(json, ' ');

    std::string file = "glTF";
    append_word(2, file);
    append_word(12 + 8 + json.size() + 8 + binary_.size(), file);
    append_word(json.size(), file);
    file.append("JSON").append(json);
    append_word(binary_.size(), file);
    file.append("BIN\0", 4).append(binary_);
    return file;
  }

  Json from_;
  std::string_view binary_chunk_;
  fs::path folder_;
  std::vector<std::string>& faults_;
  std::map<std::size_t, std::string> buffers_;  ///< Those that have been read from a URI.
  std::size_t bytes_read_ = 0;
  std::map<std::size_t, Json> joints_;  ///< The extras of each node that is one.

  Json to_;
  std::string binary_;
  std::map<std::size_t, std::size_t> accessors_;  ///< From each old index to the new.
  std::map<std::size_t, std::size_t> views_;
  std::map<std::size_t, std::optional<std::size_t>> images_;
};

std::string pack(const ModelFile& model, std::vector<std::string>& faults) try {
  const fs::path folder = fs::path(model.path).parent_path();
  const std::string bytes = read_text_file(model.path);
  Packer packer(read_document(bytes), folder, faults);
  if (!packer.has_mesh()) return "";

  // Import moves the unit, and a top node's power of ten, into translations. A node needs both back.
  std::vector<std::size_t> nodes;
  const auto source = fold_unit_scales(read_gltf(bytes, folder, model.unit, &nodes), 1.0f);
  for (std::size_t joint = 0; joint < nodes.size(); ++joint) {
    const double folded = source->folded_scales.empty() ? 1.0 : source->folded_scales[joint];
    packer.mark_joint(nodes[joint], source->skeleton[joint].name, model.unit.value_or(1.0) * folded);
  }
  return packer.pack();
} catch (const Json::exception& error) {
  fail_invalid(error.what());
}

}  // namespace
}  // namespace gltf

std::string pack_mesh(const ModelFile& model, std::vector<std::string>& warnings) {
  const std::string extension = lower_case(std::filesystem::path(model.path).extension().string());
  if (extension != ".gltf" && extension != ".glb") return "";
  std::vector<std::string> faults;
  std::string glb;
  try {
    glb = gltf::pack(model, faults);
  } catch (const Error& error) {
    faults = {fmt::format("the page will show capsules in place of its mesh: {}", error.what())};
  }
  for (const std::string& fault : faults) warnings.push_back(fmt::format("{}: {}", model.path, fault));
  return glb;
}

}  // namespace footfall
