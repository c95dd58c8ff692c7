#include "tools/import/gltf/animation.h"

#include <algorithm>
#include <set>

#include <glm/gtc/type_ptr.hpp>

#include "shared/asset/limits.h"
#include "tools/import/gltf/accessor.h"
#include "tools/import/source/limits.h"
#include "tools/import/source/names.h"

namespace footfall::gltf {
namespace {

std::optional<Path> parse_path(std::string_view path) {
  if (path == "translation") return Path::kTranslation;
  if (path == "rotation") return Path::kRotation;
  if (path == "scale") return Path::kScale;
  if (path == "weights") return Path::kWeights;
  return std::nullopt;
}

[[noreturn]] void fail(const tinygltf::AnimationSampler& sampler, std::string_view cause) {
  throw Malformed(fmt::format("the animation in accessors {} and {} {}; export the file again", sampler.input,
                              sampler.output, cause));
}

Interpolation parse_interpolation(const tinygltf::AnimationSampler& sampler) {
  if (sampler.interpolation == "LINEAR") return Interpolation::kLinear;
  if (sampler.interpolation == "STEP") return Interpolation::kStep;
  if (sampler.interpolation == "CUBICSPLINE") return Interpolation::kCubic;
  fail(sampler, "has the unknown interpolation " + excerpt(sampler.interpolation));
}

Sampler read_sampler(const tinygltf::Model& model, const tinygltf::AnimationSampler& source, Path path) {
  const std::vector<float> times = read_accessor(model, source.input, 1, kMaxKeys);
  if (!std::ranges::is_sorted(times)) fail(source, "has keys out of order");

  const std::size_t element = path == Path::kWeights ? 1 : path == Path::kRotation ? 4 : 3;
  Sampler sampler{.times = {times.begin(), times.end()},
                  .values = read_accessor(model, source.output, element, kMaxGltfNumbers),
                  .interpolation = parse_interpolation(source)};
  const std::size_t slots = times.size() * (sampler.interpolation == Interpolation::kCubic ? 3 : 1);
  sampler.width = path == Path::kWeights ? sampler.values.size() / slots : element;
  if (sampler.values.size() != slots * sampler.width) fail(source, "has unequal numbers of times and values");
  if (sampler.width > kMaxCurves) fail(source, fmt::format("has over {} morph targets", kMaxCurves));

  for (std::size_t key = 0; path == Path::kRotation && key < times.size(); ++key) {
    const glm::vec4 rotation = glm::make_vec4(sampler.key_value(key).data());
    if (glm::length(rotation) < 1e-3f) fail(source, "has a rotation of length zero");
  }
  return sampler;
}

/// `numbers` counts towards kMaxGltfNumbers.
std::vector<Channel> read_channels(const tinygltf::Model& model, const tinygltf::Animation& source,
                                   std::size_t& numbers) {
  std::vector<Channel> channels;
  std::set<std::pair<int, Path>> targets;
  for (const tinygltf::AnimationChannel& channel : source.channels) {
    const std::optional<Path> path = parse_path(channel.target_path);
    if (!path || !targets.emplace(channel.target_node, *path).second) continue;
    Sampler sampler = read_sampler(model, item_at(source.samplers, channel.sampler, "sampler"), *path);
    numbers += sampler.times.size() + sampler.values.size();
    if (numbers > kMaxGltfNumbers) throw Malformed("the file has too many keys; split its animations up");
    channels.push_back(
        {checked_index(channel.target_node, model.nodes.size(), "node"), *path, std::move(sampler)});
  }
  return channels;
}

/// Rising, and each once.
std::vector<double> key_times(std::span<const Animation> animations) {
  std::vector<double> times;
  for (const Animation& animation : animations) {
    const std::vector<double>* previous = nullptr;  // Most channels have the times of the one before.
    for (const Channel& channel : animation.channels) {
      const std::vector<double>& own = channel.sampler.times;
      if (previous == nullptr || *previous != own) times.insert(times.end(), own.begin(), own.end());
      previous = &own;
    }
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

/// Finds the frame rates and ranges, and moves keys that rounding took off a frame back onto it.
void set_timing(std::span<Animation> animations) {
  // A take with few keys fits many rates, so the whole file decides, unless it seems to mix rates.
  const std::optional<double> file_rate = exact_frame_rate(key_times(animations));
  for (Animation& animation : animations) {
    const std::vector<double> times = key_times({&animation, 1});
    const std::optional<double> rate = file_rate && *file_rate <= 60.0 ? file_rate : exact_frame_rate(times);
    const auto snapped = [&](double time) { return rate ? frame_time(time, *rate).value_or(time) : time; };
    for (Channel& channel : animation.channels) {
      std::ranges::transform(channel.sampler.times, channel.sampler.times.begin(), snapped);
    }
    animation.frame_rate = rate ? *rate : approximate_frame_rate(times);
    animation.start = snapped(times.front());
    animation.end = snapped(times.back());
  }
}

}  // namespace

std::vector<Animation> read_animations(const tinygltf::Model& model, std::vector<std::string>& warnings) {
  if (model.animations.size() > kMaxClips) {
    throw Malformed(fmt::format("the file has over {} animations; split it", kMaxClips));
  }
  std::vector<std::string> names;
  names.reserve(model.animations.size());
  for (const tinygltf::Animation& source : model.animations) names.push_back(source.name);
  names = unique_names(std::move(names), "animation");

  std::vector<Animation> animations;
  std::size_t numbers = 0;
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::vector<Channel> channels = read_channels(model, model.animations[i], numbers);
    if (const std::size_t ignored = model.animations[i].channels.size() - channels.size(); ignored > 0) {
      warnings.push_back(fmt::format(
          "take {}: ignored {} of its channels, which repeat another or animate no node or morph target",
          excerpt(names[i]), ignored));
    }
    if (!channels.empty()) animations.push_back({.name = names[i], .channels = std::move(channels)});
  }
  set_timing(animations);
  return animations;
}

}  // namespace footfall::gltf
