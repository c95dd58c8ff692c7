// What a file places on a clip's time line: events, float curves and keyed joints.

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "tools/import/character/draft.h"

namespace footfall::yaml {
namespace {

constexpr double kRoundedEnd = 0.005;  // Seconds: `inspect` shows a length to two places, and people copy it.

/// Reads a number, or one axis of [x, y, z].
using Axis = std::optional<std::size_t>;

float read_value(const Value& value, Axis axis) {
  return axis ? value.tuple(3, "[x, y, z]")[*axis].real() : value.real();
}

double phase_at(double seconds, const Footage& footage) {
  return footage.seconds() > 0.0 ? seconds / footage.seconds() : seconds;
}

/// A key with the slopes that it gives; the others are NaN.
CurveKey read_key(const Value& node, const Footage& footage, Axis axis) {
  constexpr float kUnset = std::numeric_limits<float>::quiet_NaN();
  CurveKey key{.in_slope = kUnset, .out_slope = kUnset};
  if (!node.is_map()) {
    const std::span<const Value> pair = node.tuple(2, "a key: [time, value] or {time, value}");
    key.phase = static_cast<float>(phase_at(pair[0].number(), footage));
    key.value = read_value(pair[1], axis);
    return key;
  }
  node.allow({"time", "phase", "frame", "value", "slope", "in_slope", "out_slope", "in_weight", "out_weight",
              "step"});
  key.phase = static_cast<float>(read_phase(node, footage));
  key.value = read_value(node.need("value"), axis);
  const auto slope = [&](const Value& given) {
    return static_cast<float>(read_value(given, axis) / phase_at(1.0, footage));
  };
  if (const Value* both = node.find("slope")) key.in_slope = key.out_slope = slope(*both);
  if (const Value* in = node.find("in_slope")) key.in_slope = slope(*in);
  if (const Value* out = node.find("out_slope")) key.out_slope = slope(*out);
  if (const Value* in = node.find("in_weight")) key.in_weight = in->real(0.0, 1.0);
  if (const Value* out = node.find("out_weight")) key.out_weight = out->real(0.0, 1.0);
  if (const Value* step = node.find("step"); step != nullptr && step->flag()) {
    key.out_slope = std::numeric_limits<float>::infinity();
  }
  return key;
}

void fill_slopes(std::vector<CurveKey>& keys) {
  const auto fill = [](float& slope, float value) { slope = std::isnan(slope) ? value : slope; };
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const float line = (keys[i].value - keys[i - 1].value) / (keys[i].phase - keys[i - 1].phase);
    fill(keys[i - 1].out_slope, line);
    fill(keys[i].in_slope, line);
  }
  fill(keys.front().in_slope, 0.0f);
  fill(keys.back().out_slope, 0.0f);
}

std::vector<CurveKey> read_keys(const Value& curve, const Footage& footage, Axis axis) {
  const bool constant =
      !curve.is_list() || (axis && !curve.items().empty() && curve.items().front().is_scalar());
  if (constant) return {{.value = read_value(curve, axis)}};
  if (curve.items().empty()) curve.fail("a curve needs at least one key");
  std::vector<CurveKey> keys;
  for (const Value& node : curve.items()) {
    const CurveKey key = read_key(node, footage, axis);
    if (!keys.empty() && key.phase <= keys.back().phase) {
      node.fail("this key is not later than the one before; for a jump in value, give that one 'step: true'");
    }
    keys.push_back(key);
  }
  fill_slopes(keys);
  return keys;
}

VectorCurve read_vector_curve(const Value* curve, const Footage& footage) {
  if (curve == nullptr) return {};
  return {read_keys(*curve, footage, 0), read_keys(*curve, footage, 1), read_keys(*curve, footage, 2)};
}

}  // namespace

double read_phase(const Value& moment, const Footage& footage) {
  if (const Value* time = moment.find("time")) {
    moment.forbid({"phase", "frame"}, "and 'time' both give the moment; keep one");
    return phase_at(time->number(), footage);
  }
  if (const Value* phase = moment.find("phase")) {
    moment.forbid({"frame"}, "and 'phase' both give the moment; keep one");
    return phase->number();
  }
  const Value* frame = moment.find("frame");
  if (frame == nullptr) moment.fail("this needs a 'time' in seconds, a 'phase' from 0 to 1, or a 'frame'");
  return phase_at(frame->number() / footage.frame_rate - footage.start, footage);
}

double read_inner_phase(const Value& moment, const Footage& footage) {
  const double phase = read_phase(moment, footage);
  const double inner = std::clamp(phase, 0.0, 1.0);
  if (std::abs(phase - inner) > phase_at(kRoundedEnd, footage)) {
    moment.fail(fmt::format("this moment is outside the clip, which lasts {:g} s: frames {:g} to {:g}",
                            footage.seconds(), footage.start * footage.frame_rate,
                            footage.end * footage.frame_rate));
  }
  return inner;
}

std::vector<CurveKey> read_curve(const Value& curve, const Footage& footage) {
  return read_keys(curve, footage, std::nullopt);
}

KeyedJoint read_keyed_joint(const Value& entry, const Footage& footage, const Skeleton& skeleton) {
  entry.allow({"position", "rotation", "scale"});
  return {read_joint(entry.key_node(), skeleton), read_vector_curve(entry.find("position"), footage),
          read_vector_curve(entry.find("rotation"), footage),
          read_vector_curve(entry.find("scale"), footage)};
}

std::vector<ClipEvent> read_events(std::span<const Value> events, const Footage& footage) {
  std::vector<ClipEvent> list;
  for (const Value& node : events) {
    node.allow({"name", "time", "phase", "frame", "float", "int", "string", "object"});
    ClipEvent event{node.need("name").text(), read_inner_phase(node, footage)};
    node.get("float", event.float_value);
    if (const Value* integer = node.find("int")) event.int_value = integer->integer();
    node.get("string", event.string_value);
    node.get("object", event.object_name);
    list.push_back(std::move(event));
  }
  std::ranges::stable_sort(list, {}, &ClipEvent::phase);
  return list;
}

}  // namespace footfall::yaml
