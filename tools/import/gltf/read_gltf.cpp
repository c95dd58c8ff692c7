#include "tools/import/gltf/read_gltf.h"

#include <map>

#include <glm/gtc/type_ptr.hpp>

#include "shared/asset/limits.h"
#include "tools/import/gltf/accessor.h"
#include "tools/import/gltf/animation.h"
#include "tools/import/gltf/load_model.h"
#include "tools/import/source/decompose.h"
#include "tools/import/source/hierarchy.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace gltf {
namespace {

std::vector<SourceNode> list_nodes(const tinygltf::Model& model, const std::vector<Animation>& animations) {
  std::vector<SourceNode> nodes;
  nodes.reserve(model.nodes.size());
  for (const tinygltf::Node& node : model.nodes) {
    const bool scenery =
        node.camera >= 0 || node.skin >= 0 || node.extensions.contains("KHR_lights_punctual");
    nodes.push_back({.name = node.name, .expendable = scenery});
  }
  for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
    for (const int index : model.nodes[parent].children) {
      SourceNode& child = nodes[checked_index(index, nodes.size(), "node")];
      if (child.parent) throw Malformed(fmt::format("node {} has two parents; export the file again", index));
      child.parent = parent;
    }
  }
  for (const Animation& animation : animations) {
    for (const Channel& channel : animation.channels)
      nodes[channel.node].expendable &= channel.path == Path::kWeights;
  }
  return nodes;
}

Transform rest_of(const tinygltf::Node& node) {
  if (!node.matrix.empty()) return decompose(glm::make_mat4(node.matrix.data()));
  Transform rest;
  if (!node.translation.empty()) rest.translation = glm::make_vec3(node.translation.data());
  if (!node.scale.empty()) rest.scale = glm::make_vec3(node.scale.data());
  if (const std::vector<double>& xyzw = node.rotation; !xyzw.empty()) {
    rest.rotation = glm::quat(glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2])));
  }
  return rest;
}

/// Exporters list these in the mesh's extras. Without one, a target is named for its node and its place.
std::string morph_name(const tinygltf::Model& model, const tinygltf::Node& node, std::size_t target) {
  if (node.mesh >= 0) {
    const tinygltf::Value& extras = item_at(model.meshes, node.mesh, "mesh").extras;
    if (extras.Has("targetNames") && target < extras.Get("targetNames").ArrayLen()) {
      const tinygltf::Value& name = extras.Get("targetNames").Get(static_cast<int>(target));
      if (name.IsString()) return name.Get<std::string>();
    }
  }
  return fmt::format("{}.{}", node.name.empty() ? "morph" : node.name, target);
}

/// By node and target. A name is the same in every take.
using MorphNames = std::map<std::pair<std::size_t, std::size_t>, std::string>;

MorphNames name_morphs(const tinygltf::Model& model, const std::vector<Animation>& animations) {
  MorphNames names;
  for (const Animation& animation : animations) {
    for (const auto& [node, path, sampler] : animation.channels) {
      for (std::size_t i = 0; path == Path::kWeights && i < sampler.width; ++i) names.try_emplace({node, i});
      if (names.size() > kMaxCurves) {
        throw Malformed(
            fmt::format("the file animates over {} morph targets; export the character alone", kMaxCurves));
      }
    }
  }
  std::vector<std::string> wanted;
  wanted.reserve(names.size());
  for (const auto& [key, name] : names)
    wanted.push_back(morph_name(model, model.nodes[key.first], key.second));
  wanted = unique_names(std::move(wanted), "morph");
  auto next = wanted.begin();
  for (auto& [key, name] : names) name = std::move(*next++);
  return names;
}

class GltfFile final : public SourceFile {
 public:
  GltfFile(std::string_view bytes, const std::filesystem::path& folder, double unit,
           std::vector<std::size_t>* nodes)
      : unit_(static_cast<float>(unit)) {
    const tinygltf::Model model = load_model(bytes, folder, warnings);
    animations_ = read_animations(model, warnings);
    Hierarchy hierarchy = build_hierarchy(list_nodes(model, animations_));
    skeleton = std::move(hierarchy.skeleton);
    skinned = !model.skins.empty();
    joints_ = std::move(hierarchy.joints);
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
      skeleton[joint].rest = rest_of(model.nodes[hierarchy.nodes[joint]]);
      skeleton[joint].rest.translation *= unit_;
    }

    if (nodes != nullptr) *nodes = hierarchy.nodes;

    const MorphNames morph_names = name_morphs(model, animations_);
    for (const Animation& animation : animations_) takes.push_back(describe(animation, morph_names));
  }

  void sample(std::size_t take, double seconds, std::span<Transform> locals) const override {
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) locals[joint] = skeleton[joint].rest;
    for (const auto& [node, path, sampler] : animations_[take].channels) {
      if (path == Path::kTranslation) locals[joints_[node]].translation = sampler.vector_at(seconds) * unit_;
      if (path == Path::kRotation) locals[joints_[node]].rotation = sampler.rotation_at(seconds);
      if (path == Path::kScale) locals[joints_[node]].scale = sampler.vector_at(seconds);
    }
  }

  void sample_curves(std::size_t take, double seconds, std::span<float> values) const override {
    for (const auto& [node, path, sampler] : animations_[take].channels) {
      if (path != Path::kWeights) continue;
      sampler.evaluate(seconds, values);
      values = values.subspan(sampler.width);
    }
  }

 private:
  [[nodiscard]] Take describe(const Animation& animation, const MorphNames& morph_names) const {
    Take take{.name = animation.name,
              .start = animation.start,
              .end = animation.end,
              .frame_rate = animation.frame_rate,
              .animated = std::vector<AnimatedChannels>(skeleton.size())};
    for (const auto& [node, path, sampler] : animation.channels) {
      if (path == Path::kTranslation) take.animated[joints_[node]].translation = true;
      if (path == Path::kRotation) take.animated[joints_[node]].rotation = true;
      if (path == Path::kScale) take.animated[joints_[node]].scale = true;
      for (std::size_t i = 0; path == Path::kWeights && i < sampler.width; ++i) {
        take.curves.push_back(morph_names.at({node, i}));
      }
    }
    return take;
  }

  float unit_;                 ///< Metres.
  std::vector<Index> joints_;  ///< For each node.
  std::vector<Animation> animations_;
};

}  // namespace
}  // namespace gltf

std::unique_ptr<SourceFile> read_gltf(std::string_view bytes, const std::filesystem::path& folder,
                                      std::optional<double> unit, std::vector<std::size_t>* nodes) {
  return std::make_unique<gltf::GltfFile>(bytes, folder, unit.value_or(1.0), nodes);
}

}  // namespace footfall
