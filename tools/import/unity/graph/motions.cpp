#include "tools/import/unity/graph/motions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/limits.h"
#include "tools/import/source/names.h"

namespace footfall::unity {
namespace {

constexpr float kSlowestTimeScale = 0.01f;  ///< In place of 0, which would make the tree last for ever.

/// By `m_BlendType`.
constexpr std::array kTreeKinds{MotionKind::kLinear, MotionKind::kSimpleDirectional,
                                MotionKind::kFreeformDirectional, MotionKind::kFreeformCartesian,
                                MotionKind::kDirect};

/// Equal thresholds make a step, so each moves to just past the one before. False if none was equal.
bool separate_thresholds(std::vector<BlendChild>& children) {
  std::ranges::stable_sort(children, {}, [](const BlendChild& child) { return child.position.x; });
  bool moved = false;
  for (std::size_t i = 1; i < children.size(); ++i) {
    const float before = children[i - 1].position.x;
    if (children[i].position.x > before) continue;
    children[i].position.x = std::nextafter(before, std::numeric_limits<float>::max());
    moved = true;
  }
  return moved;
}

}  // namespace

Index MotionReader::read(const File& from, const Node& reference, const std::string& state) {
  state_ = state;
  return read_motion(from, reference, state);
}

Index MotionReader::read_motion(const File& from, const Node& reference, const std::string& label) {
  if (reference.reference().is_null()) return kNone;
  const Address address = address_of(project_, from, reference);
  if (const auto known = known_.find(address); known != known_.end()) return known->second;

  const Asset tree = tree_at(from, reference);
  if (!tree) {
    slots.push_back({address, reference.place(), state_, label});
    return known_[address] = add({.clip = static_cast<Index>(slots.size() - 1)});
  }
  if (std::ranges::count(open_trees_, address) != 0) {
    project_.report().warn(reference.place(), subject_of("blend tree", tree["m_Name"].name()),
                           "it is a child of itself, and that child is empty");
    return kNone;
  }
  if (open_trees_.size() == kMaxTreeDepth) {
    fail_at(reference.place(),
            fmt::format("state '{}': blend trees are nested more than {} deep; flatten them", state_,
                        kMaxTreeDepth));
  }
  open_trees_.push_back(address);
  const Index motion = read_tree(tree, label);
  open_trees_.pop_back();
  return known_[address] = motion;
}

/// Models and `.anim` files hold no trees, and are not opened here.
Asset MotionReader::tree_at(const File& from, const Node& reference) const {
  constexpr std::int64_t kImportedAsset = 3;
  if (reference["type"].integer() == kImportedAsset) return {};
  const std::optional<std::string> path = path_of(project_, address_of(project_, from, reference));
  if (!path || lower_case(*path).ends_with(".anim")) return {};
  const Asset asset = look_up(project_, from, reference).asset;
  return asset && asset.object->class_id == ClassId::kBlendTree ? asset : Asset{};
}

Index MotionReader::read_tree(const Asset& asset, const std::string& label) {
  const std::string subject = fmt::format("state '{}', blend tree '{}'", state_, asset["m_Name"].name());
  const auto warn = [&](std::string text) {
    project_.report().warn(asset.place(), subject, std::move(text));
  };
  const std::int64_t type = asset["m_BlendType"].integer();
  if (type < 0 || type >= std::ssize(kTreeKinds)) {
    warn(fmt::format("its blend type, {}, is unknown, so it is empty", type));
    return kNone;
  }
  Motion tree{.kind = kTreeKinds[static_cast<std::size_t>(type)]};
  for (const Node item : asset["m_Childs"]) {
    BlendChild child = read_child(item, tree.kind, subject);
    child.motion =
        read_motion(*asset.file, item["m_Motion"], fmt::format("{}.{}", label, tree.children.size() + 1));
    tree.children.push_back(child);
  }
  if (tree.children.empty()) return kNone;
  if (tree.kind == MotionKind::kDirect) {
    tree.normalise = asset["m_NormalizedBlendValues"].flag();
    return add(std::move(tree));
  }

  const auto axis = [&](std::string_view key) {
    return parameters_.find(asset[key], ParameterType::kFloat, subject, "it blends as if at 0");
  };
  tree.x_parameter = axis("m_BlendParameter");
  if (tree.kind == MotionKind::kLinear) {
    if (separate_thresholds(tree.children))
      warn("some children have the same threshold, so it steps between them");
  } else {
    tree.y_parameter = axis("m_BlendParameterY");
    if (merge_coincident(tree.children))
      warn("some children have the same position, and share its weight evenly");
  }
  return add(std::move(tree));
}

/// Fields that the tree's type does not use hold stale values, and are not read.
BlendChild MotionReader::read_child(const Node& item, MotionKind kind, const std::string& subject) const {
  const auto setting = [&](const Node& field, float usual = 0.0f) {
    return read_setting(project_.report(), field, subject, usual);
  };
  BlendChild child{.time_scale = setting(item["m_TimeScale"], 1.0f),
                   .cycle_offset = setting(item["m_CycleOffset"]),
                   .mirror = item["m_Mirror"].flag()};
  if (std::abs(child.time_scale) < 1.0 / kMaxMagnitude) {
    project_.report().warn(item.place(), subject,
                           fmt::format("a child's time scale is 0, and is taken as {}", kSlowestTimeScale));
    child.time_scale = kSlowestTimeScale;
  }
  if (kind == MotionKind::kDirect) {
    child.weight_parameter =
        parameters_.find(item["m_DirectBlendParameter"], ParameterType::kFloat, subject, "a child weighs 0");
  } else if (kind == MotionKind::kLinear) {
    child.position.x = setting(item["m_Threshold"]);
  } else {
    child.position = {setting(item["m_Position"]["x"]), setting(item["m_Position"]["y"])};
  }
  return child;
}

/// Children at one position become one child, which plays them all evenly. False if there are none.
bool MotionReader::merge_coincident(std::vector<BlendChild>& children) {
  std::map<std::pair<float, float>, std::vector<BlendChild>> by_position;
  for (const BlendChild& child : children) by_position[{child.position.x, child.position.y}].push_back(child);
  if (by_position.size() == children.size()) return false;

  for (const BlendChild& child : std::exchange(children, {})) {
    std::vector<BlendChild> twins = std::exchange(by_position[{child.position.x, child.position.y}], {});
    if (twins.size() == 1) children.push_back(child);
    if (twins.size() <= 1) continue;
    // With no parameters and no centre child, a simple directional tree spreads its weight evenly.
    for (std::size_t i = 0; i < twins.size(); ++i) twins[i].position = {static_cast<float>(i + 1), 0.0f};
    children.push_back({.motion = add({.kind = MotionKind::kSimpleDirectional, .children = std::move(twins)}),
                        .position = child.position});
  }
  return true;
}

Index MotionReader::add(Motion motion) {
  if (motions.size() == kMaxListSize) {
    throw Error(fmt::format("the controller has more than {} clips and blend trees; split it", kMaxListSize));
  }
  motions.push_back(std::move(motion));
  return static_cast<Index>(motions.size() - 1);
}

}  // namespace footfall::unity
