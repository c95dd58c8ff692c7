#include "tools/import/unity/clips/paths.h"

#include <algorithm>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/limits.h"

namespace footfall::unity {
namespace {

std::vector<std::string_view> names_in(std::string_view path) {
  std::vector<std::string_view> names;
  while (!path.empty()) {
    const std::size_t slash = std::min(path.find('/'), path.size());
    if (slash > 0) names.push_back(path.substr(0, slash));
    path.remove_prefix(std::min(slash + 1, path.size()));
  }
  return names;
}

/// Whether `joint` is `name` with the count that a repeated name is given.
bool is_repeat_of(std::string_view joint, std::string_view name) {
  return joint.size() > name.size() + 1 && joint.starts_with(name) && joint[name.size()] == '_' &&
         joint.find_first_not_of("0123456789", name.size() + 1) == std::string_view::npos;
}

Index child_named(const Skeleton& skeleton, Index parent, std::string_view name) {
  const Index named = index_by_name(skeleton, name);
  if (named == kNone || skeleton[named].parent == parent) return named;
  const auto repeat = std::ranges::find_if(
      skeleton, [&](const Joint& joint) { return joint.parent == parent && is_repeat_of(joint.name, name); });
  return repeat == skeleton.end() ? kNone : static_cast<Index>(repeat - skeleton.begin());
}

std::string_view without_namespace(std::string_view name) {
  return name.substr(name.find_last_of(":|") + 1);
}

}  // namespace

std::string_view leaf_of(std::string_view path) {
  return path.substr(path.find_last_of('/') + 1);
}

std::string path_of(const Skeleton& skeleton, Index joint) {
  std::string path = skeleton[joint].name;
  for (Index up = skeleton[joint].parent; up != kNone; up = skeleton[up].parent) {
    path = fmt::format("{}/{}", skeleton[up].name, path);
  }
  return path;
}

Index joint_below(const Skeleton& skeleton, Index base, std::string_view path) {
  for (const std::string_view name : names_in(path)) {
    base = child_named(skeleton, base, name);
    if (base == kNone) break;
  }
  return base;
}

Index joint_at(const Skeleton& skeleton, std::string_view path) {
  if (path.empty()) return kNone;
  Index found = joint_below(skeleton, kNone, path);
  for (Index top = 0; found == kNone && top < static_cast<Index>(skeleton.size()); ++top) {
    if (skeleton[top].parent == kNone) found = joint_below(skeleton, top, path);
  }
  return found;
}

Index joint_named(const Skeleton& skeleton, std::string_view path) {
  const std::string_view name = leaf_of(path);
  if (const Index exact = index_by_name(skeleton, name); exact != kNone || name.empty()) return exact;
  const auto alike = std::ranges::find_if(
      skeleton, [&](const Joint& joint) { return without_namespace(joint.name) == without_namespace(name); });
  return alike == skeleton.end() ? kNone : static_cast<Index>(alike - skeleton.begin());
}

BoundPaths bind_paths(const Skeleton& skeleton, const std::vector<std::string>& paths) {
  BoundPaths exact;
  BoundPaths loose{.by_name = true};
  for (const std::string& path : paths) {
    exact.joints.push_back(joint_at(skeleton, path));
    loose.joints.push_back(exact.joints.back() != kNone ? exact.joints.back() : joint_named(skeleton, path));
  }
  const auto count = [](const BoundPaths& bound) {
    return std::ssize(bound.joints) - std::ranges::count(bound.joints, kNone);
  };
  return 2 * count(exact) < count(loose) ? loose : exact;
}

void add_path(Skeleton& skeleton, std::string_view path) {
  Index parent = kNone;
  for (const std::string_view name : names_in(path)) {
    Index child = child_named(skeleton, parent, name);
    if (child == kNone) {
      if (skeleton.size() == kMaxJoints) {
        throw Error(
            fmt::format("the clips name over {} nodes, which is the limit; give a --model", kMaxJoints));
      }
      child = static_cast<Index>(skeleton.size());
      skeleton.push_back({.name = unused_name(skeleton, name), .parent = parent});
    }
    parent = child;
  }
}

std::string unused_name(const Skeleton& skeleton, std::string_view name) {
  std::string unused(name);
  for (int count = 2; index_by_name(skeleton, unused) != kNone; ++count)
    unused = fmt::format("{}_{}", name, count);
  return unused;
}

}  // namespace footfall::unity
