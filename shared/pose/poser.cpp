#include "shared/pose/poser.h"

#include <algorithm>
#include <cassert>
#include <optional>

#include "shared/pose/kernel.h"
#include "shared/pose/two_bone.h"

namespace footfall {
namespace {

/// Entities go through all the stages in groups that fill the widest vector, and stay in the cache.
constexpr std::size_t kGroupSize = posing::kBlockSlots;

/// Poses some of a character's joints: a set that includes its own ancestors and every IK chain.
class Rig {
 public:
  Rig(const Character& character, const std::vector<bool>& included) : character_(character) {
    std::vector<Index> joints;
    for (std::size_t joint = 0; joint < included.size(); ++joint) {
      place_of_.push_back(included[joint] ? static_cast<Index>(joints.size()) : kNone);
      if (included[joint]) joints.push_back(static_cast<Index>(joint));
    }
    tables_ = posing::build_tables(character, joints, place_of_);
    for (const IkChain& chain : character.ik_chains) {
      limbs_.push_back(posing::make_limb(character.skeleton, chain, place_of_));
    }
  }

  [[nodiscard]] std::size_t joint_count() const { return tables_.steps.size(); }

  [[nodiscard]] Index place_of(Index joint) const { return place_of_[joint]; }

  /// False when a goal sits on a joint that this leaves out.
  [[nodiscard]] bool can_pose(const Recipe& recipe) const {
    return std::all_of(recipe.goals.begin(), recipe.goals.end(), [&](const IkGoal& goal) {
      return goal.target.space == kNone || place_of_[goal.target.space] != kNone;
    });
  }

  void pose(std::span<const Recipe* const> recipes, posing::KernelScratch& scratch,
            std::span<JointPose> joints) const {
    posing::run_kernel(character_, tables_, recipes, scratch, joints.data());
    for (std::size_t entity = 0; entity < recipes.size(); ++entity) {
      const std::span<JointPose> own = joints.subspan(entity * joint_count(), joint_count());
      for (const IkGoal& goal : recipes[entity]->goals) {
        const JointPose space = goal.target.space == kNone ? JointPose{} : own[place_of_[goal.target.space]];
        posing::solve_two_bone(limbs_[goal.chain], goal, space, own);
      }
    }
  }

 private:
  const Character& character_;
  std::vector<Index> place_of_;  ///< For each joint of the skeleton; kNone for those left out.
  posing::Tables tables_;
  std::vector<posing::Limb> limbs_;
};

Rig whole_rig(const Character& character) {
  return {character, std::vector<bool>(character.skeleton.size(), true)};
}

Rig partial_rig(const Character& character, std::span<const Index> wanted) {
  std::vector<bool> included(character.skeleton.size(), false);
  const auto include = [&](Index joint) {
    for (; joint != kNone && !included[joint]; joint = character.skeleton[joint].parent)
      included[joint] = true;
  };
  for (const Index joint : wanted) include(joint);
  for (const IkChain& chain : character.ik_chains) {
    include(chain.tip);
    include(chain.target.space);
  }
  return {character, included};
}

}  // namespace

struct PoseScratch::Buffers {
  posing::KernelScratch kernel;
  std::vector<JointPose> joints;  ///< A rig's, from which the wanted ones are picked.
};

PoseScratch::PoseScratch() : buffers_(std::make_unique<Buffers>()) {}
PoseScratch::PoseScratch(PoseScratch&&) noexcept = default;
PoseScratch& PoseScratch::operator=(PoseScratch&&) noexcept = default;
PoseScratch::~PoseScratch() = default;

struct Poser::Rigs {
  std::optional<Rig> whole;    ///< Beside a partial rig, it serves the recipes which that cannot pose.
  std::optional<Rig> partial;  ///< Only for a choice of joints,
  std::vector<Index> wanted;   ///< which are these.

  void pose_wanted(std::span<const Recipe* const> recipes, PoseScratch::Buffers& buffers,
                   std::span<JointPose> joints) const {
    const bool suffices = std::all_of(recipes.begin(), recipes.end(),
                                      [&](const Recipe* recipe) { return partial->can_pose(*recipe); });
    const Rig& rig = suffices ? *partial : *whole;
    const std::size_t count = recipes.size() * rig.joint_count();
    if (buffers.joints.size() < count) buffers.joints.resize(count);
    rig.pose(recipes, buffers.kernel, buffers.joints);
    auto out = joints.begin();
    for (std::size_t first = 0; first < count; first += rig.joint_count()) {
      for (const Index joint : wanted) *out++ = buffers.joints[first + rig.place_of(joint)];
    }
  }
};

Poser::Poser(const Character& character) : rigs_(new Rigs{.whole = whole_rig(character)}) {}

Poser::Poser(const Character& character, std::span<const Index> joints)
    : rigs_(
          new Rigs{.whole = character.ik_chains.empty() ? std::nullopt : std::optional(whole_rig(character)),
                   .partial = partial_rig(character, joints),
                   .wanted = {joints.begin(), joints.end()}}) {}

Poser::Poser(Poser&&) noexcept = default;
Poser& Poser::operator=(Poser&&) noexcept = default;
Poser::~Poser() = default;

std::size_t Poser::joint_count() const {
  return rigs_->partial ? rigs_->wanted.size() : rigs_->whole->joint_count();
}

void Poser::pose(const Recipe& recipe, PoseScratch& scratch, std::span<JointPose> joints) const {
  const Recipe* const only = &recipe;
  pose({&only, 1}, scratch, joints);
}

void Poser::pose(std::span<const Recipe* const> recipes, PoseScratch& scratch,
                 std::span<JointPose> joints) const {
  const std::size_t count = joint_count();
  assert(joints.size() >= recipes.size() * count);
  for (std::size_t first = 0; first < recipes.size(); first += kGroupSize) {
    const auto group = recipes.subspan(first, std::min(kGroupSize, recipes.size() - first));
    if (rigs_->partial) {
      rigs_->pose_wanted(group, *scratch.buffers_, joints.subspan(first * count));
    } else {
      rigs_->whole->pose(group, scratch.buffers_->kernel, joints.subspan(first * count));
    }
  }
}

}  // namespace footfall
