#include "tools/import/bake/body.h"

#include <algorithm>
#include <string>

#include "tools/import/bake/geometry.h"
#include "tools/import/bake/joint_name.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace {

using enum HumanBone;

std::vector<JointName> joint_names(const Skeleton& skeleton) {
  std::vector<JointName> names;
  for (const Joint& joint : skeleton) names.emplace_back(joint.name);
  return names;
}

/// Guesses each bone that was not given, from names and from the bones that it knows by then.
class BoneFinder {
 public:
  BoneFinder(const Skeleton& skeleton, const PerBone<Index>& given)
      : skeleton_(skeleton), names_(joint_names(skeleton)), heights_(skeleton.size(), 1), bones_(given) {
    for (std::size_t joint = skeleton.size(); joint-- > 0;) {
      const Index up = skeleton[joint].parent;
      if (up != kNone) heights_[up] = std::max(heights_[up], heights_[joint] + 1);
    }
  }

  [[nodiscard]] PerBone<Index> find() {
    guess(kHips, tallest([&](Index joint) {
            return names_[joint].side() == Side::kCentre && names_[joint].has({"hips", "hip", "pelvis"}) &&
                   heights_[joint] > 1;
          }));
    guess(kHips, first_fork());
    guess(kHips, tallest([&](Index joint) { return names_[joint].has({"hips"}); }));
    for (const Side side : kSides) {
      find_limb(on_side(kLeftHand, side), {"hand", "wrist"}, "arm");
      find_limb(on_side(kLeftFoot, side), {"foot", "ankle"}, "leg");
    }
    find_trunk();
    for (const Side side : kSides) find_extremities(side);
    return bones_;
  }

 private:
  [[nodiscard]] Index parent(Index joint) const { return joint == kNone ? kNone : skeleton_[joint].parent; }

  /// No joint is two bones.
  void guess(HumanBone bone, Index joint) {
    const auto is_taken = [&](HumanBone other) { return bones_[other] == joint; };
    if (bones_[bone] == kNone && std::ranges::none_of(kHumanBones, is_taken)) bones_[bone] = joint;
  }

  /// Of the joints that pass and are no animator's handles, the one with the longest chain below it.
  template <typename Test>
  [[nodiscard]] Index tallest(const Test& test) const {
    Index best = kNone;
    for (Index joint = 0; joint < static_cast<Index>(skeleton_.size()); ++joint) {
      if (!test(joint) || names_[joint].has({"ik", "pole", "target"})) continue;
      if (best == kNone || heights_[joint] > heights_[best]) best = joint;
    }
    return best;
  }

  /// The same, below `top`, and passing over meshes and the markers at the ends of chains.
  template <typename Test>
  [[nodiscard]] Index tallest_below(Index top, const Test& test) const {
    return tallest([&](Index joint) {
      return test(joint) && is_below(skeleton_, joint, top) &&
             !names_[joint].has({"end", "nub", "tip", "top", "site", "geo", "mesh", "rigmesh", "proxy"});
    });
  }

  [[nodiscard]] Index named_below(Index top, Side side, Words words, Words but = {}) const {
    return tallest_below(top, [&](Index joint) {
      return names_[joint].side() == side && names_[joint].has(words) && !names_[joint].has(but);
    });
  }

  [[nodiscard]] Index next_in_chain(Index top, Side side) const {
    return tallest_below(top,
                         [&](Index joint) { return parent(joint) == top && names_[joint].side() == side; });
  }

  [[nodiscard]] Index first_toward(Index top, Index bottom) const {
    return is_below(skeleton_, bottom, top) ? joints_between(skeleton_, top, bottom).front() : kNone;
  }

  /// The highest joint where a spine and two legs part: three chains, each of three joints or more.
  [[nodiscard]] Index first_fork() const {
    std::vector<int> chains(skeleton_.size());
    for (Index joint = 0; joint < static_cast<Index>(skeleton_.size()); ++joint) {
      const bool handle = names_[joint].has({"ik", "control", "ctrl"});
      if (parent(joint) != kNone && heights_[joint] >= 3 && !handle) ++chains[parent(joint)];
    }
    return tallest([&](Index joint) { return chains[joint] >= 3; });
  }

  /// The bone above, passing over twist joints and the later segments of a split bone.
  [[nodiscard]] Index bone_above(Index joint) const {
    joint = parent(joint);
    while (parent(joint) != kNone && names_[parent(joint)].side() != Side::kCentre &&
           (names_[joint].has({"twist", "roll"}) ||
            skeleton_[joint].name.starts_with(skeleton_[parent(joint)].name + "."))) {
      joint = parent(joint);
    }
    return joint;
  }

  void find_limb(HumanBone tip, Words tips, std::string_view word) {
    const Side side = side_of(tip);
    const HumanBone middle = parent_of(tip);
    const HumanBone upper = parent_of(middle);
    const bool trusted = bones_[tip] != kNone || bones_[upper] != kNone;
    Index end = bones_[tip] != kNone ? bones_[tip] : named_below(bones_[kHips], side, tips);
    if (end == kNone) {  // Some rigs only number a limb's joints.
      end = bones_[upper] != kNone ? bones_[upper] : named_below(bones_[kHips], side, {word});
      for (int step = 0; step < 2 && end != kNone; ++step) {
        end = tallest([&](Index joint) { return parent(joint) == end; });
      }
    }
    const Index bend = bones_[middle] != kNone ? bones_[middle] : bone_above(end);
    const Index top = bone_above(bend);
    if (top == kNone || (!trusted && names_[top].side() != side)) return;
    guess(tip, end);
    guess(middle, bend);
    guess(upper, top);
  }

  /// The spine runs from where the legs part to where the arms do, and the neck from there to the head.
  void find_trunk() {
    const Index arms = common_ancestor(skeleton_, bones_[kLeftUpperArm], bones_[kRightUpperArm]);
    const Index legs = common_ancestor(skeleton_, bones_[kLeftUpperLeg], bones_[kRightUpperLeg]);
    if (!is_below(skeleton_, arms, bones_[kHips])) return;
    for (const Side side : kSides) {
      guess(on_side(kLeftShoulder, side), first_toward(arms, bones_[on_side(kLeftUpperArm, side)]));
    }
    // A Biped hangs its arms from the neck.
    const Index chest = names_[arms].has({"neck"}) || arms == bones_[kNeck] ? parent(arms) : arms;
    guess(kHead, named_below(arms, Side::kCentre, {"head"}));
    Index last = next_in_chain(arms, Side::kCentre);
    for (int step = 0; step < 2 && next_in_chain(last, Side::kCentre) != kNone; ++step) {
      last = next_in_chain(last, Side::kCentre);
    }
    guess(kHead, last);
    guess(kNeck, first_toward(chest, bones_[kHead]));
    guess(kJaw, named_below(bones_[kHead], Side::kCentre, {"jaw"}));

    const Index base = is_below(skeleton_, chest, legs) ? legs : bones_[kHips];
    const std::vector<Index> spine = joints_between(skeleton_, base, chest);
    if (spine.empty()) return;
    guess(kSpine, spine.front());
    guess(kChest, spine[spine.size() > 2 ? (spine.size() - 1) / 2 : spine.size() - 1]);
    if (is_below(skeleton_, spine.back(), bones_[kChest])) guess(kUpperChest, spine.back());
  }

  void find_extremities(Side side) {
    const Index foot = bones_[on_side(kLeftFoot, side)];
    guess(on_side(kLeftToes, side), named_below(foot, side, {"toe", "toes", "toebase", "ball"}));
    guess(on_side(kLeftToes, side), named_below(foot, side, {"leg", "foot"}, {"heel", "twist", "roll"}));
    guess(on_side(kLeftEye, side), named_below(bones_[kHead], side, {"eye"}, {"lid", "brow", "lash"}));
    find_finger(on_side(kLeftThumb1, side), {"thumb"}, "finger0");
    find_finger(on_side(kLeftIndex1, side), {"index"}, "finger1");
    find_finger(on_side(kLeftMiddle1, side), {"middle", "mid"}, "finger2");
    find_finger(on_side(kLeftRing1, side), {"ring"}, "finger3");
    find_finger(on_side(kLeftLittle1, side), {"little", "pinky"}, "finger4");
  }

  /// `number` is how a Biped's name for it ends.
  void find_finger(HumanBone first, Words words, std::string_view number) {
    const Side side = side_of(first);
    const Index hand = bones_[parent_of(first)];
    Index joint = bones_[first];
    // Some rigs call the thumb's first bone a metacarpal; in other fingers that lies within the palm.
    const Words palm = {"metacarpal", "carpal", "palm", "in"};
    const bool thumb = on_side(first, Side::kLeft) == kLeftThumb1;
    if (joint == kNone) joint = named_below(hand, side, words, thumb ? Words() : palm);
    if (joint == kNone) {
      joint = tallest_below(hand, [&](Index at) { return lower_case(skeleton_[at].name).ends_with(number); });
    }
    // A lone joint stands for the whole hand, as in CMU's captures, and holds little but noise.
    if (joint == kNone || next_in_chain(joint, names_[joint].side()) == kNone) return;
    for (int step = 0; step < 3 && joint != kNone; ++step) {
      guess(static_cast<HumanBone>(static_cast<int>(first) + step), joint);
      joint = next_in_chain(joint, names_[joint].side());
    }
  }

  const Skeleton& skeleton_;
  std::vector<JointName> names_;
  std::vector<int> heights_;  ///< Joints in the longest chain down from each, itself included.
  PerBone<Index> bones_;
};

Limb limb_of(const Skeleton& skeleton, const std::vector<JointName>& names, const PerBone<Index>& bones,
             HumanBone tip) {
  const HumanBone upper = parent_of(parent_of(tip));
  Limb limb{bones[upper], bones[upper], bones[parent_of(tip)], bones[tip]};
  if (limb.upper == kNone || limb.middle == kNone || limb.tip == kNone) return {};
  if (parent_of(upper) != kHips && bones[parent_of(upper)] != kNone) limb.base = bones[parent_of(upper)];
  while (skeleton[limb.base].parent != kNone && names[skeleton[limb.base].parent].side() == side_of(tip)) {
    limb.base = skeleton[limb.base].parent;
  }
  return limb;
}

/// For a joint below the hips, whose parent is in the part `above`.
BodyPart part_of(const Anatomy& body, Index joint, const JointName& name, BodyPart above) {
  if (joint == body.arms[0].base) return BodyPart::kLeftArm;
  if (joint == body.arms[1].base) return BodyPart::kRightArm;
  if (joint == body.legs[0].base) return BodyPart::kLeftLeg;
  if (joint == body.legs[1].base) return BodyPart::kRightLeg;
  if (above == BodyPart::kRoot || above == BodyPart::kBody) {
    const bool head = joint == body.bones[kNeck] || joint == body.bones[kHead];
    return head || name.has({"neck", "lowerneck", "head"}) ? BodyPart::kHead : BodyPart::kBody;
  }
  const auto is_this = [&](HumanBone bone) { return body.bones[bone] == joint && is_finger(bone); };
  if (name.has({"finger", "fingers", "thumb", "index", "middle", "ring", "pinky", "little"}) ||
      std::ranges::any_of(kHumanBones, is_this)) {
    if (above == BodyPart::kLeftArm) return BodyPart::kLeftFingers;
    if (above == BodyPart::kRightArm) return BodyPart::kRightFingers;
  }
  return above;
}

}  // namespace

Anatomy find_body(const Skeleton& skeleton, const PerBone<Index>& given) {
  return body_of(skeleton, BoneFinder(skeleton, given).find());
}

Anatomy body_of(const Skeleton& skeleton, const PerBone<Index>& bones) {
  const std::vector<JointName> names = joint_names(skeleton);
  Anatomy body{.hips = bones[kHips], .parts = std::vector(skeleton.size(), BodyPart::kRoot), .bones = bones};
  for (const Side side : kSides) {
    body.arms[static_cast<std::size_t>(side)] = limb_of(skeleton, names, bones, on_side(kLeftHand, side));
    body.legs[static_cast<std::size_t>(side)] = limb_of(skeleton, names, bones, on_side(kLeftFoot, side));
  }
  for (Index joint = 0; joint < static_cast<Index>(skeleton.size()); ++joint) {
    if (!is_below(skeleton, joint, body.hips)) continue;
    body.parts[joint] = part_of(body, joint, names[joint], body.parts[skeleton[joint].parent]);
  }
  return body;
}

}  // namespace footfall
