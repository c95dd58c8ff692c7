// What a state plays: a clip, or a blend tree whose positions are given, spaced evenly or computed.

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "shared/math/elementary.h"
#include "tools/import/bake/measure.h"
#include "tools/import/character/draft.h"

namespace footfall::yaml {
namespace {

constexpr double kStillSpeed =
    0.05;  // Metres a second: an idle's creep, which no time scale should make a walk.
constexpr double kComputedStep = 1e-4;  // Computed positions are rounded, so that an idle lies exactly at 0.

using Measure = double (*)(const Travel&);

struct Child {
  BlendChild blend;
  Value node;
  const Value* position = nullptr;
};

Index read_nested(const Value& node, Keys other_keys, Character& character, std::size_t depth);

Index add_motion(Controller& controller, Motion motion) {
  if (controller.motions.size() + 1 >= kNone) {
    throw Error(fmt::format("a controller has at most {} clips and trees in use", kNone - 1));
  }
  controller.motions.push_back(std::move(motion));
  return static_cast<Index>(controller.motions.size() - 1);
}

Motion read_axes(const Value& tree, const Controller& controller) {
  const Value* blend = tree.find("blend");
  const std::span<const Value> axes = blend != nullptr ? blend->one_or_more() : std::span<const Value>();
  Motion motion{.kind = axes.size() == 2 ? MotionKind::kFreeformDirectional : MotionKind::kLinear};
  if (const Value* type = tree.find("type")) {
    motion.kind =
        type->choice<MotionKind>("tree type", {{"linear", MotionKind::kLinear},
                                               {"simple_directional", MotionKind::kSimpleDirectional},
                                               {"freeform_directional", MotionKind::kFreeformDirectional},
                                               {"freeform_cartesian", MotionKind::kFreeformCartesian},
                                               {"direct", MotionKind::kDirect}});
  }
  if (motion.kind != MotionKind::kLinear) tree.forbid({"range"}, "is only for a linear tree");
  if (motion.kind == MotionKind::kDirect) {
    tree.forbid({"blend", "compute"}, "is not for a direct tree, where each child has a 'weight' parameter");
    tree.get("normalise", motion.normalise);
    return motion;
  }
  tree.forbid({"normalise"}, "is only for a direct tree");
  const bool linear = motion.kind == MotionKind::kLinear;
  if (axes.size() != (linear ? 1 : 2))
    tree.need("blend").fail_expecting(linear ? "one parameter" : "[x, y] parameters");
  motion.x_parameter = read_parameter(axes[0], controller, ParameterType::kFloat);
  if (!linear) motion.y_parameter = read_parameter(axes[1], controller, ParameterType::kFloat);
  return motion;
}

/// `node` is an item of a list, or an entry that maps a clip to its position or weight.
Child read_child(const Value& node, bool is_entry, MotionKind kind, Character& character, std::size_t depth) {
  const bool direct = kind == MotionKind::kDirect;
  const std::string_view place_key = direct ? "weight" : "at";
  Child child{.node = node, .position = is_entry ? (node.is_null() ? nullptr : &node) : node.find(place_key)};
  child.blend.motion = read_nested(is_entry ? node.key_node() : node,
                                   {place_key, "time_scale", "cycle_offset", "mirror"}, character, depth + 1);
  if (!is_entry) {
    node.get("time_scale", child.blend.time_scale);
    if (child.blend.time_scale == 0.0f) node.need("time_scale").fail_expecting("a number other than 0");
    node.get("cycle_offset", child.blend.cycle_offset);
    node.get("mirror", child.blend.mirror);
  }
  if (direct) {
    if (child.position == nullptr) node.fail("a child of a direct tree needs a 'weight' parameter");
    child.blend.weight_parameter =
        read_parameter(*child.position, character.controller, ParameterType::kFloat);
  } else if (child.position != nullptr && kind == MotionKind::kLinear) {
    child.blend.position.x = child.position->real();
  } else if (child.position != nullptr) {
    const std::span<const Value> pair = child.position->tuple(2, "[x, y]");
    child.blend.position = {pair[0].real(), pair[1].real()};
  }
  return child;
}

/// As the child plays it, mirrored and scaled in time. Unset for a nested tree.
std::optional<Travel> travel_of(const BlendChild& child, const Character& character) {
  if (child.motion == kNone) return Travel{};
  const Motion& motion = character.controller.motions[child.motion];
  if (motion.kind != MotionKind::kClip) return std::nullopt;
  const Clip& clip = character.clips[motion.clip];
  const bool has_twin = clip.mirrored != kNone;
  Travel travel = measure_travel(child.mirror && has_twin ? character.clips[clip.mirrored] : clip);
  if (child.mirror && !has_twin) {  // It is made once all the states are read.
    travel.velocity.x = -travel.velocity.x;
    travel.turn_rate = -travel.turn_rate;
  }
  const double scale = child.time_scale;
  return Travel{travel.velocity * scale, travel.speed * std::abs(scale), travel.turn_rate * scale};
}

// Blend positions count the character's right as positive, which is -X and a negative yaw.
double rightward(const Travel& travel) {
  return -travel.velocity.x;
}

double forward(const Travel& travel) {
  return travel.velocity.z;
}

Measure read_measure(const Value& word) {
  return word.choice<Measure>(
      "measure", {{"speed", [](const Travel& travel) { return travel.speed; }},
                  {"velocity_x", rightward},
                  {"velocity_y", [](const Travel& travel) { return travel.velocity.y; }},
                  {"velocity_z", forward},
                  {"angular_speed", [](const Travel& travel) { return -to_degrees(travel.turn_rate); }},
                  {"angular_speed_radians", [](const Travel& travel) { return -travel.turn_rate; }}});
}

void compute_positions(const Value& compute, MotionKind kind, const Character& character,
                       std::vector<Child>& children) {
  std::vector<Measure> measures{rightward, forward};
  if (kind == MotionKind::kLinear) {
    measures = {read_measure(compute)};
  } else if (compute.scalar != "velocity") {
    const std::span<const Value> pair =
        compute.tuple(2, "'velocity', or a pair such as [angular_speed, speed]");
    measures = {read_measure(pair[0]), read_measure(pair[1])};
  }
  for (Child& child : children) {
    if (child.position != nullptr) continue;
    const std::optional<Travel> travel = travel_of(child.blend, character);
    if (!travel) child.node.fail("a nested tree has no one speed to compute from; give it an 'at'");
    for (std::size_t axis = 0; axis < measures.size(); ++axis) {
      const double value = std::round(measures[axis](*travel) / kComputedStep) * kComputedStep;
      child.blend.position[static_cast<int>(axis)] = static_cast<float>(value) + 0.0f;  // No -0.
    }
  }
}

void place_children(const Value& tree, MotionKind kind, const Character& character,
                    std::vector<Child>& children) {
  const Value* compute = tree.find("compute");
  const bool even = kind == MotionKind::kLinear && compute == nullptr &&
                    std::ranges::count(children, nullptr, &Child::position) == std::ssize(children);
  if (!even) tree.forbid({"range"}, "spaces the children evenly, so it cannot go with 'compute' or 'at'");
  if (compute != nullptr) {
    compute_positions(*compute, kind, character, children);
  } else if (even) {
    const Value* range = tree.find("range");
    const double first = range != nullptr ? range->tuple(2, "[first, last]")[0].number() : 0.0;
    const double last = range != nullptr ? range->items()[1].number() : 1.0;
    const auto steps = static_cast<double>(std::max<std::size_t>(1, children.size() - 1));
    for (std::size_t i = 0; i < children.size(); ++i) {
      children[i].blend.position.x =
          static_cast<float>(std::lerp(first, last, static_cast<double>(i) / steps));
    }
  } else if (const auto loose = std::ranges::find(children, nullptr, &Child::position);
             loose != children.end()) {
    loose->node.fail("this child has no position; give it an 'at', or give the tree a 'compute'");
  }
}

void check_apart(const Value& tree, const std::vector<Child>& children) {
  for (auto child = children.begin(); child != children.end(); ++child) {
    const glm::vec2 position = child->blend.position;
    const auto twin = std::find_if(children.begin(), child,
                                   [&](const Child& other) { return other.blend.position == position; });
    if (twin == child) continue;
    child->node.fail(fmt::format(
        "children {} and {} are coincident, both at ({:g}, {:g}); {}", twin - children.begin() + 1,
        child - children.begin() + 1, position.x, position.y,
        tree.find("compute") != nullptr ? "clips that play in place need an 'at'" : "move one of them"));
  }
}

void make_homogeneous(const Character& character, std::vector<Child>& children) {
  std::vector<std::pair<BlendChild*, double>> moving;
  double total = 0.0;
  for (Child& child : children) {
    const double speed = travel_of(child.blend, character).value_or(Travel{}).speed;
    if (speed < kStillSpeed) continue;
    moving.emplace_back(&child.blend, speed);
    total += speed;
  }
  for (const auto& [child, speed] : moving) {
    child->time_scale *= static_cast<float>(total / static_cast<double>(moving.size()) / speed);
  }
}

Motion read_tree(const Value& tree, Character& character, std::size_t depth) {
  if (depth >= kMaxTreeDepth) tree.fail(fmt::format("blend trees nest at most {} deep", kMaxTreeDepth));
  Motion motion = read_axes(tree, character.controller);
  const Value& list = tree.need("children");
  const std::span<const Value> nodes = list.is_map() ? list.entries() : list.items();
  if (nodes.empty()) list.fail("a blend tree needs at least one child");
  check_count(nodes, kMaxTreeLeaves, "children");
  std::vector<Child> children;
  for (const Value& node : nodes)
    children.push_back(read_child(node, list.is_map(), motion.kind, character, depth));

  if (motion.kind != MotionKind::kDirect) {
    place_children(tree, motion.kind, character, children);
    check_apart(tree, children);
  }
  if (const Value* even = tree.find("homogeneous_speed"); even != nullptr && even->flag()) {
    make_homogeneous(character, children);
  }
  for (const Child& child : children) motion.children.push_back(child.blend);
  if (motion.kind == MotionKind::kLinear) {
    std::ranges::sort(motion.children, {}, [](const BlendChild& child) { return child.position.x; });
  }
  return motion;
}

Index read_nested(const Value& node, Keys other_keys, Character& character, std::size_t depth) {
  const Value* clip = node.is_scalar() ? &node : node.find("clip");
  if (!node.is_scalar()) {
    node.allow({"clip", "blend", "type", "children", "compute", "range", "homogeneous_speed", "normalise"},
               other_keys);
  }
  const Keys tree_keys = {"blend", "type", "children", "compute", "range", "homogeneous_speed", "normalise"};
  if (clip != nullptr) {
    node.forbid(tree_keys, "is for a blend tree, but this already has a 'clip'");
    const Index index = clip->index_in(character.clips, "clip");
    return at(node, [&] { return add_clip_motion(character.controller, index); });
  }
  if (std::ranges::none_of(tree_keys, [&](std::string_view key) { return node.find(key) != nullptr; }))
    return kNone;
  Motion tree = read_tree(node, character, depth);
  return at(node, [&] { return add_motion(character.controller, std::move(tree)); });
}

}  // namespace

Index add_clip_motion(Controller& controller, Index clip) {
  const auto known = std::ranges::find(controller.motions, clip, &Motion::clip);
  if (known != controller.motions.end()) return static_cast<Index>(known - controller.motions.begin());
  return add_motion(controller, {.clip = clip});
}

Index read_motion(const Value& motion, Keys other_keys, Character& character) {
  return read_nested(motion, other_keys, character, 0);
}

}  // namespace footfall::yaml
