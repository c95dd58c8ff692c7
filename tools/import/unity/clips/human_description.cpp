#include "tools/import/unity/clips/human_description.h"

#include <algorithm>

#include <fmt/core.h>

#include "tools/import/formats/unit_scale.h"
#include "tools/import/humanoid/turns.h"
#include "tools/import/source/names.h"
#include "tools/import/unity/clips/paths.h"

namespace footfall::unity {
namespace {

constexpr float kSameDirection = 0.9f;  // A cosine: 26 degrees.
constexpr float kSameUnit = 2.0f;       // A ratio of lengths. More is another unit, and not another build.

glm::dvec3 read_vector(const Node& vector, double fallback = 0.0) {
  return {vector["x"].finite(fallback), vector["y"].finite(fallback), vector["z"].finite(fallback)};
}

glm::dquat read_rotation(const Node& rotation) {
  return glm::normalize(glm::dquat(rotation["w"].finite(1.0), read_vector(rotation)));
}

/// Returns the joints of required bones that the skeleton lacks.
std::vector<std::string> read_bones(const Node& list, const Skeleton& skeleton,
                                    HumanDescription& description) {
  std::vector<std::string> lacking;
  for (const Node entry : list) {
    const std::optional<HumanBone> bone = human_bone_named(entry["humanName"].text());
    if (!bone) continue;
    const std::string name = entry["boneName"].name();
    const Index joint = joint_named(skeleton, name);
    if (joint == kNone) {
      if (is_required(*bone)) lacking.push_back(name);
      continue;
    }
    description.joints[*bone] = skeleton[joint].name;
    if (const Node limit = entry["limit"]; limit["modified"].flag()) {
      description.ranges[*bone] = {read_vector(limit["min"]), read_vector(limit["max"])};
    }
  }
  return lacking;
}

/// Brings the T-pose to the skeleton's unit. False if its bones lie along other axes than the skeleton's.
bool fit_t_pose(const Skeleton& skeleton, HumanDescription& description) {
  std::vector<float> ratios;
  std::size_t aligned = 0;
  for (const HumanBone bone : kHumanBones) {
    const auto posed = description.t_pose.find(description.joints[bone]);
    if (bone == HumanBone::kHips || posed == description.t_pose.end()) continue;
    const glm::vec3& stated = posed->second.translation;
    const glm::vec3& own = skeleton[index_by_name(skeleton, posed->first)].rest.translation;
    const float lengths = glm::length(stated) * glm::length(own);
    if (lengths == 0.0f) continue;
    ratios.push_back(glm::length(own) / glm::length(stated));
    if (glm::dot(stated, own) >= kSameDirection * lengths) ++aligned;
  }
  if (ratios.empty()) return true;
  std::ranges::sort(ratios);
  if (const float ratio = ratios[ratios.size() / 2]; std::max(ratio, 1.0f / ratio) > kSameUnit) {
    for (auto& [name, local] : description.t_pose) local.translation *= ratio;
  }
  return 3 * aligned >= 2 * ratios.size();
}

}  // namespace

std::map<std::string, Transform> read_t_pose(const Node& fields, const SourceFile& file) {
  std::map<std::string, Transform> t_pose;
  for (const Node entry : fields["skeleton"]) {
    const std::string name = entry["name"].name();
    const Index joint = joint_named(file.skeleton, name);
    if (joint == kNone) continue;
    Transform local{reflected(read_vector(entry["position"])),
                    glm::quat(reflected(read_rotation(entry["rotation"]))), read_vector(entry["scale"], 1.0)};
    if (!file.folded_scales.empty()) {
      fold_unit_scale(file.folded_scales[joint], file.skeleton[joint].parent == kNone, local);
    }
    // A mesh may share a joint's name but for its namespace.
    const std::string& own = file.skeleton[joint].name;
    if (own == name || !t_pose.contains(own)) t_pose[own] = local;
  }
  return t_pose;
}

HumanDescription read_human_description(const Node& fields, const Model& model, Report& report) {
  const Skeleton& skeleton = model.file->skeleton;
  HumanDescription description;
  const auto share = [&](std::string_view key) { return std::clamp(fields[key].finite(0.5), 0.0, 1.0); };
  description.twist = {share("armTwist"), share("foreArmTwist"), share("upperLegTwist"), share("legTwist")};

  const std::vector<std::string> lacking = read_bones(fields["human"], skeleton, description);
  if (!lacking.empty()) {
    report.warn({model.path}, "",
                fmt::format("its avatar names joints that it lacks ({}), so its bones are found by name; "
                            "configure the avatar again in the Rig tab",
                            listed_briefly(lacking)));
    return {.twist = description.twist};
  }
  description.t_pose = read_t_pose(fields, *model.file);
  if (!fit_t_pose(skeleton, description)) {
    description.t_pose.clear();
    if (!model.meta.bakes_axes()) {
      report.warn({model.path}, "",
                  "its avatar's T-pose has other axes than its joints, so its rest pose is straightened "
                  "instead; configure the avatar again in the Rig tab");
    }
  }
  return description;
}

}  // namespace footfall::unity
