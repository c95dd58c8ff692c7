#include "tools/import/bake/binding.h"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/suggest.h"
#include "tools/import/bake/body.h"
#include "tools/import/source/decompose.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

constexpr double kSameRest = 1e-4;        // Metres, radians or scale.
constexpr double kSameBoneShare = 0.1;    // Of a bone's length: more is another rig, not another export.
constexpr double kSameBuildShare = 0.03;  // Likewise: more is another person, on the same kind of rig.

/// Names in lower case, less a namespace and less whatever comes before "Hips", as in Character1_Hips.
std::vector<std::string> bare_names(const Skeleton& skeleton) {
  std::vector<std::string> names = names_of(skeleton);
  for (std::string& name : names) name = lower_case(name.substr(name.find_last_of(":|") + 1));
  constexpr std::string_view kHips = "hips";
  const auto hips =
      std::ranges::find_if(names, [&](const std::string& name) { return name.ends_with(kHips); });
  if (hips == names.end()) return names;
  const std::string prefix = hips->substr(0, hips->size() - kHips.size());
  for (std::string& name : names) {
    if (name.starts_with(prefix)) name.erase(0, prefix.size());
  }
  return names;
}

/// For each target joint its source: by exact name first, and each source only once.
std::vector<Index> match(const Skeleton& source, const Skeleton& target) {
  std::vector<Index> matches(target.size(), kNone);
  std::vector<bool> taken(source.size());
  for (const auto naming : {names_of<Skeleton>, bare_names}) {
    const std::vector<std::string> source_names = naming(source);
    const std::vector<std::string> target_names = naming(target);
    std::map<std::string_view, Index> unmatched;
    for (Index joint = 0; joint < static_cast<Index>(source.size()); ++joint) {
      if (!taken[joint]) unmatched.emplace(source_names[joint], joint);
    }
    for (std::size_t joint = 0; joint < target.size(); ++joint) {
      const auto found = unmatched.find(target_names[joint]);
      if (matches[joint] != kNone || found == unmatched.end()) continue;
      matches[joint] = found->second;
      taken[found->second] = true;
      unmatched.erase(found);
    }
  }
  return matches;
}

bool same_rest(const Transform& a, const Transform& b) {
  return glm::distance(a.translation, b.translation) < kSameRest &&
         angle_between(a.rotation, b.rotation) < kSameRest && glm::distance(a.scale, b.scale) < kSameRest;
}

}  // namespace

Binding::Binding(Skeleton source, Skeleton target) : source_(std::move(source)), target_(std::move(target)) {
  for (const Index joint : match(source_, target_)) links_.push_back({.source = joint});
  if (std::ranges::all_of(links_, [](const Link& link) { return link.source == kNone; })) {
    throw Error(fmt::format("none of its joints ({}) is in the model ({}); export both from the same rig",
                            listed_briefly(names_of(source_)), listed_briefly(names_of(target_))));
  }
  unlink_differing_tops();
  const std::vector<glm::dmat4> source_rest = model_matrices(source_, rest_pose(source_));
  const std::vector<glm::dmat4> target_rest = model_matrices(target_, rest_pose(target_));
  for (std::size_t joint = 0; joint < target_.size(); ++joint) {
    Link& link = links_[joint];
    if (link.source == kNone) continue;
    const Index parent = target_[joint].parent;
    const Index source_parent = source_[link.source].parent;
    link.direct = parent == kNone ? source_parent == kNone
                                  : source_parent != kNone && links_[parent].source == source_parent;
    link.unit = mean_scale(source_rest[link.source]) / mean_scale(target_rest[joint]);
  }
}

// Exporters disagree on how the nodes above the hips are turned and scaled. Left linked, they would swing
// about in a blend between clips from two exporters.
void Binding::unlink_differing_tops() {
  const Index hips = find_body(target_).hips;
  if (hips == kNone || links_[hips].source == kNone) return;
  bool differ = false;
  for (Index top = target_[hips].parent; top != kNone; top = target_[top].parent) {
    const Index source = links_[top].source;
    differ = differ || source == kNone || !same_rest(source_[source].rest, target_[top].rest);
  }
  for (Index top = target_[hips].parent; differ && top != kNone; top = target_[top].parent) {
    links_[top].source = kNone;
  }
}

LocalPose Binding::apply(const LocalPose& source_pose) const {
  LocalPose pose = rest_pose(target_);
  for (std::size_t joint = 0; joint < target_.size(); ++joint) {
    const Link& link = links_[joint];
    if (link.source == kNone) continue;
    const Index parent = target_[joint].parent;
    Transform& local = pose[joint];
    if (link.direct) {
      const double parent_unit = parent == kNone ? 1.0 : links_[parent].unit;
      local = source_pose[link.source];
      local.translation *= static_cast<float>(parent_unit);
      local.scale *= static_cast<float>(parent_unit / link.unit);
    } else {
      local = decompose(glm::inverse(model_matrix(target_, pose, parent)) *
                        model_matrix(source_, source_pose, link.source));
      local.scale /= static_cast<float>(link.unit);
    }
  }
  return pose;
}

std::vector<AnimatedChannels> Binding::apply(const std::vector<AnimatedChannels>& animated) const {
  std::vector<AnimatedChannels> channels(target_.size());
  for (std::size_t joint = 0; joint < target_.size(); ++joint) {
    if (links_[joint].source != kNone) channels[joint] = animated[links_[joint].source];
  }
  return channels;
}

bool Binding::fits(Index joint) const {
  return links_[joint].source != kNone && !is_reshaped(joint, kSameBuildShare);
}

bool Binding::is_reshaped(std::size_t joint, double share) const {
  const Index parent = target_[joint].parent;
  if (!links_[joint].direct || parent == kNone) return false;
  const glm::dvec3 own = target_[joint].rest.translation;
  const glm::dvec3 other = glm::dvec3(source_[links_[joint].source].rest.translation) * links_[parent].unit;
  return glm::distance(own, other) > share * glm::length(own) + kSameRest;
}

std::vector<std::string> Binding::warnings(const Take& take) const {
  std::vector<bool> used(source_.size());  // Linked, or above a linked joint, which its movement reaches.
  std::vector<std::string> reshaped;
  std::size_t bones = 0;
  for (std::size_t joint = 0; joint < target_.size(); ++joint) {
    const Link& link = links_[joint];
    for (Index up = link.source; up != kNone && !used[up]; up = source_[up].parent) used[up] = true;
    const Index parent = target_[joint].parent;
    if (!link.direct || parent == kNone) continue;
    ++bones;
    if (is_reshaped(joint, kSameBoneShare)) reshaped.push_back(target_[joint].name);
  }
  std::vector<std::string> lost;
  for (std::size_t joint = 0; joint < source_.size(); ++joint) {
    const AnimatedChannels& keyed = take.animated[joint];
    if (!used[joint] && (keyed.translation || keyed.rotation || keyed.scale))
      lost.push_back(source_[joint].name);
  }

  std::vector<std::string> texts;
  if (!lost.empty())
    texts.push_back(fmt::format("the model lacks these animated joints: {}", listed_briefly(lost)));
  if (reshaped.size() * 4 > bones) {
    texts.push_back(fmt::format(
        "its bones differ from the model's in length or direction ({}), so the skeleton will change shape; "
        "export both from the same rig, in the same unit",
        listed_briefly(reshaped)));
  }
  return texts;
}

}  // namespace footfall
