#include "tools/import/bake/body.h"

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>
#include <utility>

#include "tools/import/bake/geometry.h"

namespace footfall {
namespace {

using Words = std::initializer_list<std::string_view>;

/// A joint's name as lower-case words, without its namespace, digits and punctuation.
class Name {
 public:
  explicit Name(std::string_view text) {
    text.remove_prefix(text.find_last_of(":|") + 1);
    const auto at = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
    std::string word;
    for (std::size_t i = 0; i <= text.size(); ++i) {
      const bool hump = i > 0 && std::isupper(at(i)) && (std::islower(at(i - 1)) || std::islower(at(i + 1)));
      if (hump || !std::isalpha(at(i))) add(std::exchange(word, {}));
      if (std::isalpha(at(i))) word += static_cast<char>(std::tolower(at(i)));
    }
  }

  [[nodiscard]] Side side() const { return side_; }

  [[nodiscard]] bool has(Words words) const {
    return std::ranges::find_first_of(words_, words) != words_.end();
  }

 private:
  void add(std::string_view word) {
    for (const Side side : {Side::kLeft, Side::kRight}) {
      const std::string_view prefix = side == Side::kLeft ? "left" : "right";
      // CMU joins a letter to the word, as in lfoot and rhand.
      const bool letter = word.starts_with(prefix[0]) && (word.size() == 1 || is_sided(word.substr(1)));
      if (!letter && !word.starts_with(prefix)) continue;
      side_ = side;
      word.remove_prefix(letter ? 1 : prefix.size());
      break;
    }
    if (!word.empty()) words_.emplace_back(word);
  }

  static bool is_sided(std::string_view word) {
    const Words words = {"clavicle", "humerus",  "radius", "wrist", "hand", "fingers",
                         "thumb",    "hipjoint", "femur",  "tibia", "foot", "toes"};
    return std::ranges::find(words, word) != words.end();
  }

  std::vector<std::string> words_;
  Side side_ = Side::kCentre;
};

class BodyFinder {
 public:
  explicit BodyFinder(const Skeleton& skeleton) : skeleton_(skeleton), heights_(skeleton.size(), 1) {
    for (const Joint& joint : skeleton) names_.emplace_back(joint.name);
    for (std::size_t joint = skeleton.size(); joint-- > 0;) {
      const Index up = skeleton[joint].parent;
      if (up != kNone) heights_[up] = std::max(heights_[up], heights_[joint] + 1);
    }
  }

  [[nodiscard]] Body find() const {
    Body body;
    body.hips = tallest([&](Index joint) {
      return names_[joint].side() == Side::kCentre && names_[joint].has({"hips", "hip", "pelvis"}) &&
             heights_[joint] > 1;
    });
    if (body.hips == kNone) body.hips = first_fork();
    body.parts.assign(skeleton_.size(), BodyPart::kRoot);
    if (body.hips == kNone) {
      body.hips = tallest([&](Index joint) { return names_[joint].has({"hips"}); });
      return body;
    }
    const std::vector<bool> inside = subtree(skeleton_, body.hips);
    for (const Side side : {Side::kLeft, Side::kRight}) {
      body.arms[static_cast<std::size_t>(side)] = limb(inside, side, {"hand", "wrist"}, "arm");
      body.legs[static_cast<std::size_t>(side)] = limb(inside, side, {"foot", "ankle"}, "leg");
    }
    for (Index joint = 0; joint < static_cast<Index>(skeleton_.size()); ++joint) {
      if (inside[joint] && joint != body.hips) body.parts[joint] = part(body, joint);
    }
    return body;
  }

 private:
  [[nodiscard]] Index parent(Index joint) const { return joint == kNone ? kNone : skeleton_[joint].parent; }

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

  [[nodiscard]] Limb limb(const std::vector<bool>& inside, Side side, Words tips,
                          std::string_view word) const {
    const auto named = [&](Words words) {
      return tallest(
          [&](Index at) { return inside[at] && names_[at].side() == side && names_[at].has(words); });
    };
    Limb found{.tip = named(tips)};
    if (found.tip == kNone) {  // Some rigs only number a limb's joints.
      found.tip = named({word});
      for (int step = 0; step < 2 && found.tip != kNone; ++step) {
        found.tip = tallest([&](Index joint) { return parent(joint) == found.tip; });
      }
    }
    found.middle = bone_above(found.tip);
    found.upper = bone_above(found.middle);
    if (found.upper == kNone || names_[found.upper].side() != side) return {};
    found.base = found.upper;
    while (parent(found.base) != kNone && names_[parent(found.base)].side() == side) {
      found.base = parent(found.base);
    }
    return found;
  }

  /// For a joint below the hips, whose parent's part is known.
  [[nodiscard]] BodyPart part(const Body& body, Index joint) const {
    if (joint == body.arms[0].base) return BodyPart::kLeftArm;
    if (joint == body.arms[1].base) return BodyPart::kRightArm;
    if (joint == body.legs[0].base) return BodyPart::kLeftLeg;
    if (joint == body.legs[1].base) return BodyPart::kRightLeg;
    const Name& name = names_[joint];
    const BodyPart above = body.parts[parent(joint)];
    if (above == BodyPart::kRoot || above == BodyPart::kBody) {
      return name.has({"neck", "lowerneck", "head"}) ? BodyPart::kHead : BodyPart::kBody;
    }
    if (name.has({"finger", "fingers", "thumb", "index", "middle", "ring", "pinky", "little"})) {
      if (above == BodyPart::kLeftArm) return BodyPart::kLeftFingers;
      if (above == BodyPart::kRightArm) return BodyPart::kRightFingers;
    }
    return above;
  }

  const Skeleton& skeleton_;
  std::vector<Name> names_;
  std::vector<int> heights_;  ///< Joints in the longest chain down from each, itself included.
};

}  // namespace

Body find_body(const Skeleton& skeleton) {
  return BodyFinder(skeleton).find();
}

}  // namespace footfall
