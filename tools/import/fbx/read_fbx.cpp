#include "tools/import/fbx/read_fbx.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "tools/import/fbx/stack.h"
#include "tools/import/source/hierarchy.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace fbx {
namespace {

struct JointTracks {
  std::size_t joint = 0;
  Track translation;
  Track rotation;
  Track scale;
  bool rotation_leaps = false;
};

/// One component of a blend shape's or a custom property's track.
struct FloatTrack {
  Track track;
  int component = 0;
  double factor = 1.0;
};

struct Animation {
  double earliest = 0.0;  ///< Seconds.
  double latest = 0.0;
  std::vector<JointTracks> joints;  ///< Only those that the take mentions.
  std::vector<FloatTrack> floats;
};

bool has_part(const Object& object, std::string_view kind, bool (*test)(const Object&)) {
  return std::ranges::any_of(
      object.parts, [&](const Link& part) { return part.object->kind == kind && test(*part.object); });
}

bool is_skinned(const Object& model) {
  return has_part(model, "Geometry", [](const Object& geometry) {
    return has_part(geometry, "Deformer", [](const Object& deformer) { return deformer.subkind == "Skin"; });
  });
}

/// A camera, a light or a skinned mesh: where it stands says nothing about the character.
bool is_scenery(const Object& model) {
  return model.subkind == "Camera" || model.subkind == "CameraSwitcher" || model.subkind == "Light" ||
         is_skinned(model);
}

std::vector<SourceNode> list_nodes(const std::vector<const Object*>& models,
                                   const std::vector<Stack>& stacks) {
  std::set<const Object*> moved;
  for (const Stack& stack : stacks) {
    for (const auto& [target, track] : stack.tracks) {
      if (target.second.starts_with("Lcl ") && track.has_keys()) moved.insert(target.first);
    }
  }

  std::vector<SourceNode> nodes;
  for (const Object* model : models) {
    SourceNode node{.name = model->name, .expendable = !moved.contains(model) && is_scenery(*model)};
    for (const Link& owner : model->owners) {
      if (node.parent || owner.object->kind != "Model" || !owner.property.empty()) continue;
      node.parent = std::ranges::lower_bound(models, owner.object) - models.begin();
    }
    nodes.push_back(std::move(node));
  }
  return nodes;
}

bool is_named_float(const Target& target, bool custom_properties) {
  return target.first->kind != "Model" ||
         (custom_properties && target.first->properties.is_custom(target.second));
}

/// A blend shape goes by its name. So does a custom property, as "node.property" if several nodes have it.
std::map<Target, std::string> name_floats(const std::vector<Stack>& stacks, bool custom_properties) {
  std::map<Target, std::string> names;
  std::map<std::string_view, int> users;
  for (const Stack& stack : stacks) {
    for (const auto& [target, track] : stack.tracks) {
      if (is_named_float(target, custom_properties) && names.emplace(target, "").second)
        ++users[target.second];
    }
  }

  std::vector<std::string> wanted;
  for (const auto& [target, name] : names) {
    const auto& [object, property] = target;
    if (object->kind != "Model") {
      wanted.push_back(object->name);
    } else {
      wanted.push_back(users[property] > 1 ? fmt::format("{}.{}", object->name, property)
                                           : std::string(property));
    }
  }
  wanted = unique_names(std::move(wanted), "curve");
  auto next = wanted.begin();
  for (auto& [target, name] : names) name = std::move(*next++);
  return names;
}

void add_floats(const Target& target, const Track& track, const std::string& name, Take& take,
                Animation& animation) {
  const auto has_keys = [&](std::size_t component) {
    return std::ranges::any_of(
        track.layers, [&](const Track::Layer& layer) { return layer.channels.curves[component] != nullptr; });
  };
  const bool is_vector = has_keys(1) || has_keys(2);
  for (std::size_t component = 0; component < 3; ++component) {
    if (!has_keys(component)) continue;
    take.curves.push_back(is_vector ? fmt::format("{}.{}", name, "xyz"[component]) : name);
    animation.floats.push_back(
        {track, static_cast<int>(component), target.first->kind == "Model" ? 1.0 : 0.01});
  }
}

bool is_uniform(const glm::dvec3& scale) {
  return std::max(std::abs(scale.x - scale.y), std::abs(scale.x - scale.z)) <= 1e-5 * std::abs(scale.x);
}

class FbxFile final : public SourceFile {
 public:
  FbxFile(const Record& root, std::optional<double> unit, const FbxOptions& options) {
    const Scene scene(root);
    settings_ = read_settings(root, unit);
    const std::vector<Stack> stacks = read_stacks(root, scene, settings_, options.ranges, warnings);
    const std::map<const Object*, std::size_t> joints = read_skeleton(scene, stacks);

    std::vector<std::string> names;
    names.reserve(stacks.size());
    for (const Stack& stack : stacks) names.push_back(stack.name);
    names = unique_names(std::move(names), "take");
    const std::map<Target, std::string> float_names = name_floats(stacks, options.custom_properties);
    for (std::size_t i = 0; i < stacks.size(); ++i) add_take(names[i], stacks[i], joints, float_names);
  }

  void sample(std::size_t take, double seconds, std::span<Transform> locals) const override {
    const Animation& animation = animations_[take];
    seconds = std::clamp(seconds, animation.earliest, animation.latest);
    std::vector<Local> pose = rest_;
    for (const JointTracks& tracks : animation.joints) {
      const Node& node = nodes_[tracks.joint];
      pose[tracks.joint] =
          node.fold({tracks.translation.evaluate(seconds, node.translation), rotation_at(tracks, seconds),
                     tracks.scale.evaluate_scale(seconds, node.scale)});
    }
    convert(pose, locals);
  }

  void sample_curves(std::size_t take, double seconds, std::span<float> values) const override {
    const Animation& animation = animations_[take];
    seconds = std::clamp(seconds, animation.earliest, animation.latest);
    for (std::size_t i = 0; i < animation.floats.size(); ++i) {
      const auto& [track, component, factor] = animation.floats[i];
      values[i] = static_cast<float>(factor * track.evaluate(seconds, glm::dvec3(0.0))[component]);
    }
  }

 private:
  /// Between two frames, angles that leap would swing the joint the long way round.
  [[nodiscard]] glm::dquat rotation_at(const JointTracks& tracks, double seconds) const {
    const auto at = [&](double time) {
      return tracks.rotation.evaluate_rotation(time, nodes_[tracks.joint]);
    };
    if (!tracks.rotation_leaps) return at(seconds);
    const double rate = settings_.frame_rate;
    const double frame = std::floor(seconds * rate);
    return glm::slerp(at(frame / rate), at((frame + 1.0) / rate), seconds * rate - frame);
  }

  void convert(std::span<Local> pose, std::span<Transform> locals) const {
    apply_inherit_types(skeleton, nodes_, pose);
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
      locals[joint] = settings_.to_our_space(pose[joint], skeleton[joint].parent == kNone);
    }
  }

  /// Returns the joint of each model that has one.
  std::map<const Object*, std::size_t> read_skeleton(const Scene& scene, const std::vector<Stack>& stacks) {
    const std::vector<const Object*> models = scene.all("Model");
    Hierarchy hierarchy = build_hierarchy(list_nodes(models, stacks));
    skeleton = std::move(hierarchy.skeleton);
    skinned = std::ranges::any_of(models, [](const Object* model) { return is_skinned(*model); });

    std::map<const Object*, std::size_t> joints;
    for (const std::size_t index : hierarchy.nodes) {
      joints[models[index]] = nodes_.size();
      const Node& node = nodes_.emplace_back(models[index]->properties);
      rest_.push_back(node.fold({node.translation, node.from_euler(node.euler), node.scale}));
    }

    std::vector<Local> pose = rest_;
    std::vector<Transform> locals(skeleton.size());
    convert(pose, locals);
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) skeleton[joint].rest = locals[joint];
    return joints;
  }

  void add_take(const std::string& name, const Stack& stack,
                const std::map<const Object*, std::size_t>& joints,
                const std::map<Target, std::string>& float_names) {
    Take take{.name = name, .start = stack.start, .end = stack.end, .frame_rate = settings_.frame_rate};
    Animation animation{.earliest = stack.earliest, .latest = stack.latest};
    std::map<std::size_t, JointTracks> by_joint;
    for (const auto& [target, track] : stack.tracks) {
      if (const auto named = float_names.find(target); named != float_names.end()) {
        add_floats(target, track, named->second, take, animation);
      } else if (const auto joint = joints.find(target.first); joint != joints.end()) {
        add_track(target, track, by_joint[joint->second]);
      }
    }
    for (auto& [joint, tracks] : by_joint) {
      tracks.joint = joint;
      animation.joints.push_back(std::move(tracks));
    }
    take.animated = animated_channels(animation);
    takes.push_back(std::move(take));
    animations_.push_back(std::move(animation));
  }

  void add_track(const Target& target, const Track& track, JointTracks& tracks) {
    const auto& [model, property] = target;
    if (property == "Lcl Translation") {
      tracks.translation = track;
    } else if (property == "Lcl Rotation") {
      tracks.rotation = track;
      tracks.rotation_leaps = track.leaps(settings_.frame_rate);
    } else if (property == "Lcl Scaling") {
      tracks.scale = track;
    } else if (!model->properties.is_custom(property) &&
               (property.ends_with("Pivot") || property.ends_with("Offset") ||
                property.ends_with("Rotation"))) {
      warnings.push_back(fmt::format("the keys of {} on {} are ignored; bake the animation on export",
                                     excerpt(property), excerpt(model->name)));
    }
  }

  /// The channels with keys, and those that pivots and inherit types make follow them.
  [[nodiscard]] std::vector<AnimatedChannels> animated_channels(const Animation& animation) const {
    std::vector<AnimatedChannels> animated(skeleton.size());
    std::vector<bool> rescaled(skeleton.size());
    for (const JointTracks& tracks : animation.joints) {
      const Node& node = nodes_[tracks.joint];
      AnimatedChannels& channels = animated[tracks.joint];
      rescaled[tracks.joint] = tracks.scale.departs_from(node.scale);
      channels.scale = tracks.scale.has_keys() || rescaled[tracks.joint];
      channels.rotation = tracks.rotation.has_keys() || tracks.rotation.departs_from(node.euler);
      channels.translation = tracks.translation.has_keys() ||
                             tracks.translation.departs_from(node.translation) ||
                             (channels.rotation && node.rotation_moves_origin()) ||
                             (channels.scale && node.scale_moves_origin());
    }

    struct Lineage {
      bool moves = false;      ///< Each holds for the joint or for any of its ancestors.
      bool stretched = false;  ///< Has a scale that is animated or not uniform.
      bool rewritten = false;  ///< By `apply_inherit_types`.
    };
    std::vector<Lineage> lineages(skeleton.size());
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
      const Lineage parent = skeleton[joint].parent == kNone ? Lineage{} : lineages[skeleton[joint].parent];
      Lineage& own = lineages[joint];
      own.moves = parent.moves || animated[joint].rotation || rescaled[joint];
      own.stretched = parent.stretched || rescaled[joint] || !is_uniform(nodes_[joint].scale);
      own.rewritten =
          parent.rewritten || (parent.stretched && nodes_[joint].inherit != Inherit::kMatrixProduct);
      animated[joint].scale |= own.rewritten && own.moves;
      animated[joint].translation |= parent.rewritten && parent.moves;
    }
    return animated;
  }

  Settings settings_;
  std::vector<Node> nodes_;  ///< One for each joint.
  std::vector<Local> rest_;  ///< One for each joint, before inherit types apply.
  std::vector<Animation> animations_;
};

}  // namespace
}  // namespace fbx

std::unique_ptr<SourceFile> read_fbx(std::string_view bytes, std::optional<double> unit,
                                     const FbxOptions& options) {
  const fbx::Record root = fbx::is_binary(bytes) ? fbx::parse_binary(bytes) : fbx::parse_text(bytes);
  return std::make_unique<fbx::FbxFile>(root, unit, options);
}

}  // namespace footfall
