#include "tools/import/fbx/track.h"

#include <algorithm>
#include <cmath>

namespace footfall::fbx {
namespace {

double weight_at(const Blend& blend, double seconds) {
  return std::clamp(blend.percent.evaluate(seconds).x / 100.0, 0.0, 1.0);
}

glm::dvec3 combine(const glm::dvec3& below, const glm::dvec3& value, const Blend& blend, double weight) {
  return blend.additive ? below + weight * value : glm::mix(below, value, weight);
}

}  // namespace

glm::dvec3 Channels::evaluate(double seconds) const {
  glm::dvec3 value = constants;
  for (int axis = 0; axis < 3; ++axis) {
    if (const auto& curve = curves[static_cast<std::size_t>(axis)]) value[axis] = curve->evaluate(seconds);
  }
  return value;
}

glm::dvec3 Track::evaluate(double seconds, glm::dvec3 rest) const {
  for (const auto& [channels, blend] : layers) {
    rest = combine(rest, channels.evaluate(seconds), blend, weight_at(blend, seconds));
  }
  return rest;
}

glm::dvec3 Track::evaluate_scale(double seconds, glm::dvec3 rest) const {
  for (const auto& [channels, blend] : layers) {
    const glm::dvec3 value = channels.evaluate(seconds);
    const double weight = weight_at(blend, seconds);
    if (blend.additive && blend.scale_multiplies) {
      rest *= glm::mix(glm::dvec3(1.0), value, weight);
    } else {
      rest = combine(rest, value, blend, weight);
    }
  }
  return rest;
}

glm::dquat Track::evaluate_rotation(double seconds, const Node& rest) const {
  const glm::dquat none(1.0, 0.0, 0.0, 0.0);
  glm::dvec3 euler = rest.euler;
  glm::dquat further = none;  // What the layers that blend rotations add to `euler`.
  for (const auto& [channels, blend] : layers) {
    const glm::dvec3 value = channels.evaluate(seconds);
    const double weight = weight_at(blend, seconds);
    if (blend.rotation_by_channel) {
      euler = combine(euler, value, blend, weight);
      if (!blend.additive) further = glm::slerp(further, none, weight);
    } else if (blend.additive) {
      further *= glm::slerp(none, rest.from_euler(value), weight);
    } else {
      further = glm::slerp(further, glm::conjugate(rest.from_euler(euler)) * rest.from_euler(value), weight);
    }
  }
  return glm::normalize(rest.from_euler(euler) * further);
}

bool Track::has_keys() const {
  return std::ranges::any_of(layers, [](const Layer& layer) { return layer.channels.has_keys(); });
}

bool Track::departs_from(const glm::dvec3& rest) const {
  if (layers.size() > 1) return true;
  for (const auto& [channels, blend] : layers) {
    if (blend.additive) return true;
    for (int axis = 0; axis < 3; ++axis) {
      // Keys are floats, and the rest value is a double.
      const auto departs = [&](double value) {
        return std::abs(value - rest[axis]) > 1e-5 * std::max(1.0, std::abs(value));
      };
      const auto& curve = channels.curves[static_cast<std::size_t>(axis)];
      if (curve ? std::ranges::any_of(curve->keys, departs, &Key::value)
                : departs(channels.constants[axis])) {
        return true;
      }
    }
  }
  return false;
}

bool Track::leaps(double frame_rate) const {
  const auto is_leap = [&](const Key& key, const Key& next) {
    const bool smooth =
        key.interpolation == Interpolation::kLinear || key.interpolation == Interpolation::kCubic;
    return smooth && std::abs(next.value - key.value) > 90.0f && (next.time - key.time) * frame_rate < 1.01;
  };
  for (const Layer& layer : layers) {
    for (const auto& curve : layer.channels.curves) {
      if (curve && std::ranges::adjacent_find(curve->keys, is_leap) != curve->keys.end()) return true;
    }
  }
  return false;
}

}  // namespace footfall::fbx
