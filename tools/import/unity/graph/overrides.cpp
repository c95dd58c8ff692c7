#include "tools/import/unity/graph/overrides.h"

#include <filesystem>
#include <set>

#include <fmt/core.h>

#include "tools/import/source/names.h"

namespace footfall::unity {
namespace {

Asset open_controller(Project& project, const std::string& path) {
  const File& file = project.open(path);
  for (const ClassId class_id : {ClassId::kAnimatorOverrideController, ClassId::kAnimatorController}) {
    if (const Object* object = file.main_object(class_id)) return {&file, object};
  }
  fail_at({path},
          "it holds no animator controller; name a .controller or .overrideController saved by Unity");
}

}  // namespace

OverrideChain::OverrideChain(Project& project, const std::string& path)
    : name_(printable(std::filesystem::path(path).stem().string())),
      top_(open_controller(project, path)),
      base_(top_) {
  std::set<const Object*> seen;
  while (base_ && base_.object->class_id != ClassId::kAnimatorController) {
    const Asset level = base_;
    if (level.object->class_id != ClassId::kAnimatorOverrideController || !seen.insert(level.object).second) {
      fail_at({path}, "following its Controller field never reaches a controller; set that field in Unity");
    }
    std::map<Address, Swap>& swaps = *levels_.emplace(levels_.begin());
    for (const Node item : level["m_Clips"]) {
      const Node clip = item["m_OverrideClip"];
      if (clip.reference().is_null()) continue;
      swaps.emplace(address_of(project, *level.file, item["m_OriginalClip"]),
                    Swap{address_of(project, *level.file, clip), clip.place()});
    }
    const Lookup below = look_up(project, *level.file, level["m_Controller"]);
    base_ = below.asset;
    if (base_) continue;
    project.report().missing(
        level.place(), "the controller that it overrides",
        "nothing plays: " + (below.missing.empty() ? "none is set; set one in Unity" : below.missing));
  }
}

/// An upper level may name either the original or what the level below made of it.
std::vector<OverrideChain::Swap> OverrideChain::swaps_for(const Address& original) const {
  std::vector<Swap> swaps;
  for (const std::map<Address, Swap>& level : levels_) {
    auto swap = swaps.empty() ? level.end() : level.find(swaps.front().clip);
    if (swap == level.end()) swap = level.find(original);
    if (swap != level.end()) swaps.insert(swaps.begin(), swap->second);
  }
  return swaps;
}

}  // namespace footfall::unity
