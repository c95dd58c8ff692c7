#include "tools/import/fbx/stack.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "tools/import/source/limits.h"
#include "tools/import/source/malformed.h"
#include "tools/import/source/names.h"

namespace footfall::fbx {
namespace {

struct Span {
  double start = std::numeric_limits<double>::infinity();
  double end = -std::numeric_limits<double>::infinity();
};

/// Where a stack's keys lie.
struct KeyCensus {
  Span span;
  std::size_t total = 0;
  std::size_t declared = 0;  ///< Within the declared span.
  bool extrapolated = false;
};

KeyCensus count_keys(const Stack& stack, const Span& declared) {
  std::vector<const Curve*> curves;
  for (const auto& [target, track] : stack.tracks) {
    for (const Track::Layer& layer : track.layers) {
      for (const auto& curve : layer.channels.curves) {
        if (curve) curves.push_back(curve.get());
      }
    }
  }
  // A lone key sets a value for all time, and exporters put it anywhere.
  const auto is_lone = [](const Curve* curve) { return curve->keys.size() == 1; };
  if (!std::ranges::all_of(curves, is_lone)) std::erase_if(curves, is_lone);

  KeyCensus census;
  for (const Curve* curve : curves) {
    census.span.start = std::min(census.span.start, curve->keys.front().time);
    census.span.end = std::max(census.span.end, curve->keys.back().time);
    census.total += curve->keys.size();
    census.declared += static_cast<std::size_t>(std::ranges::count_if(
        curve->keys, [&](const Key& key) { return key.time >= declared.start && key.time <= declared.end; }));
    census.extrapolated |=
        curve->before.mode != Extrapolation::Mode::kHold || curve->after.mode != Extrapolation::Mode::kHold;
  }
  return census;
}

/// Which of the three components a curve node's property, such as "d|Y", stands for.
int component_of(std::string_view property) {
  return property == "d|Y" ? 1 : property == "d|Z" ? 2 : 0;
}

/// The layers that play, from the lowest up.
std::vector<const Object*> audible_layers(const Object& stack) {
  std::vector<const Object*> layers;
  for (const Link& part : stack.parts) {
    if (part.object->kind == "AnimationLayer") layers.push_back(part.object);
  }
  const auto is_solo = [](const Object* layer) { return layer->properties.integer("Solo", 0) != 0; };
  const bool any_solo = std::ranges::any_of(layers, is_solo);
  std::erase_if(layers, [&](const Object* layer) {
    return layer->properties.integer("Mute", 0) != 0 || (any_solo && !is_solo(layer));
  });
  return layers;
}

class StackReader {
 public:
  StackReader(const Record& root, const Settings& settings, std::vector<std::string>& warnings)
      : settings_(settings), warnings_(warnings) {
    for (const Record& take : root["Takes"].children) {
      if (take.name == "Take" && take["LocalTime"].exists()) local_times_[take.text(0)] = &take["LocalTime"];
    }
  }

  Stack read(const Object& object) {
    Stack stack{.name = object.name};
    follow(object.parts);
    const auto base =
        std::ranges::find(object.parts, "AnimationLayer", [](const Link& part) { return part.object->kind; });
    int keyed_layers = 0;
    for (const Object* layer : audible_layers(object))
      keyed_layers += add_layer(*layer, layer == base->object, stack);
    if (keyed_layers == 0) stack.tracks.clear();
    if (keyed_layers > 1) {
      warnings_.push_back(
          fmt::format("take {} has {} animation layers, which were blended; bake them on export if the "
                      "result looks wrong",
                      excerpt(stack.name), keyed_layers));
    }
    return stack;
  }

  /// Takes that share a time line each declare their own part of it. A lone take often declares only where
  /// the artist left the time slider.
  void choose_range(const Object& object, bool is_only_take, Stack& stack) {
    const Span declared = declared_span(object);
    const KeyCensus keys = count_keys(stack, declared);
    const Span overlap{std::max(declared.start, keys.span.start), std::min(declared.end, keys.span.end)};
    const bool misses_keys = overlap.start >= overlap.end || (is_only_take && 2 * keys.declared < keys.total);

    const Span range = misses_keys ? keys.span : keys.extrapolated ? declared : overlap;
    stack.start = range.start;
    stack.end = range.end;
    stack.earliest = std::min(range.start, keys.span.start);
    stack.latest = std::max(range.end, keys.span.end);
    if (misses_keys && declared.start < declared.end && range.start < range.end) {
      const double rate = settings_.frame_rate;
      warnings_.push_back(
          fmt::format("take {} declares frames {:g} to {:g}, but its keys run from {:g} to {:g}; a clip that "
                      "names no frames "
                      "covers the keys",
                      excerpt(stack.name), declared.start * rate, declared.end * rate, range.start * rate,
                      range.end * rate));
    }
  }

 private:
  [[nodiscard]] Span declared_span(const Object& stack) const {
    const Span span{settings_.seconds(stack.properties.integer("LocalStart", 0)),
                    settings_.seconds(stack.properties.integer("LocalStop", 0))};
    const auto listed = local_times_.find(stack.name);
    if (span.start < span.end || listed == local_times_.end()) return span;
    return {settings_.seconds(listed->second->integer(0)), settings_.seconds(listed->second->integer(1))};
  }

  const std::vector<Link>& follow(const std::vector<Link>& links) {
    links_followed_ += links.size();
    if (links_followed_ > kMaxFbxLinks) {
      throw Malformed("the file has too many animated properties; split its takes over several files");
    }
    return links;  // NOLINT(bugprone-return-const-ref-from-parameter): the document owns them.
  }

  std::shared_ptr<const Curve> curve_of(const Object& object) {
    auto& curve = curves_[&object];
    if (!curve) curve = std::make_shared<Curve>(read_curve(*object.record, settings_));
    key_count_ += curve->keys.size();
    if (key_count_ > kMaxFbxKeys) {
      throw Malformed(
          fmt::format("the file has over {} keys; split its takes over several files", kMaxFbxKeys));
    }
    return curve->keys.empty() ? nullptr : curve;
  }

  Channels read_channels(const Object& curve_node, const Target& target) {
    const auto& [object, property] = target;
    Channels channels;
    if (property.starts_with("Lcl ")) {
      channels.constants = object->properties.vector(property, property == "Lcl Scaling" ? 1.0 : 0.0);
    }
    for (const std::string_view name : {"d|X", "d|Y", "d|Z"}) {
      double& constant = channels.constants[component_of(name)];
      constant = curve_node.properties.number(name, constant);
    }
    for (const Link& part : follow(curve_node.parts)) {
      if (part.object->kind != "AnimationCurve") continue;
      channels.curves[static_cast<std::size_t>(component_of(part.property))] = curve_of(*part.object);
    }
    return channels;
  }

  Blend read_blend(const Object& layer) {
    const Properties& properties = layer.properties;
    Blend blend{.percent = {.constants = glm::dvec3(properties.number("Weight", 100.0))},
                .additive = properties.choice("BlendMode", 3) == 0,
                .rotation_by_channel = properties.choice("RotationAccumulationMode", 2) == 1,
                .scale_multiplies = properties.choice("ScaleAccumulationMode", 2) == 0};
    for (const Link& part : layer.parts) {
      if (part.property == "Weight")
        blend.percent.curves = read_channels(*part.object, {&layer, "Weight"}).curves;
    }
    return blend;
  }

  /// Whether the layer has keys.
  bool add_layer(const Object& layer, bool is_base, Stack& stack) {
    const Blend blend = is_base ? Blend{} : read_blend(layer);
    bool keyed = false;
    for (const Link& part : follow(layer.parts)) {
      if (part.object->kind != "AnimationCurveNode") continue;
      for (const Link& owner : follow(part.object->owners)) {
        const bool wanted = owner.object->kind == "Model" || owner.property == "DeformPercent";
        if (!wanted || owner.property.empty()) continue;
        const Target target{owner.object, owner.property};
        Channels channels = read_channels(*part.object, target);
        keyed |= channels.has_keys();
        if (channels.has_keys() || (is_base && owner.property.starts_with("Lcl "))) {
          stack.tracks[target].layers.push_back({std::move(channels), blend});
        }
      }
    }
    return keyed;
  }

  const Settings& settings_;
  std::vector<std::string>& warnings_;
  std::map<std::string_view, const Record*>
      local_times_;  ///< By take, from the section that FBX 6 left behind.
  std::map<const Object*, std::shared_ptr<const Curve>> curves_;
  std::size_t key_count_ = 0;
  std::size_t links_followed_ = 0;
};

}  // namespace

std::vector<Stack> read_stacks(const Record& root, const Scene& scene, const Settings& settings,
                               TakeRanges ranges, std::vector<std::string>& warnings) {
  StackReader reader(root, settings, warnings);
  std::vector<Stack> stacks;
  std::vector<const Object*> objects;
  for (const Object* object : scene.all("AnimationStack")) {
    Stack stack = reader.read(*object);
    if (stack.tracks.empty()) continue;
    stacks.push_back(std::move(stack));
    objects.push_back(object);
  }
  if (stacks.size() > kMaxClips) {
    throw Malformed(
        fmt::format("the file has {} takes, and the limit is {}; split it", stacks.size(), kMaxClips));
  }
  const std::size_t other_warnings = warnings.size();
  for (std::size_t i = 0; i < stacks.size(); ++i)
    reader.choose_range(*objects[i], stacks.size() == 1 && ranges != TakeRanges::kDeclared, stacks[i]);
  if (ranges == TakeRanges::kUnused) warnings.resize(other_warnings);
  return stacks;
}

}  // namespace footfall::fbx
