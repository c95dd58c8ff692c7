#include "tools/import/bake/joint_name.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace footfall {
namespace {

/// CMU joins a letter to these, as in lfoot and rhand.
bool is_sided(std::string_view word) {
  const Words words = {"clavicle", "humerus",  "radius", "wrist", "hand", "fingers",
                       "thumb",    "hipjoint", "femur",  "tibia", "foot", "toes"};
  return std::ranges::find(words, word) != words.end();
}

}  // namespace

JointName::JointName(std::string_view text) {
  text.remove_prefix(text.find_last_of(":|") + 1);
  const auto at = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
  std::string word;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const bool hump = i > 0 && std::isupper(at(i)) && (std::islower(at(i - 1)) || std::islower(at(i + 1)));
    if (hump || !std::isalpha(at(i))) add(std::exchange(word, {}));
    if (std::isalpha(at(i))) word += static_cast<char>(std::tolower(at(i)));
  }
}

bool JointName::has(Words words) const {
  return std::ranges::find_first_of(words_, words) != words_.end();
}

void JointName::add(std::string_view word) {
  for (const Side side : kSides) {
    const std::string_view prefix = side == Side::kLeft ? "left" : "right";
    const bool letter = word.starts_with(prefix[0]) && (word.size() == 1 || is_sided(word.substr(1)));
    if (!letter && !word.starts_with(prefix)) continue;
    side_ = side;
    word.remove_prefix(letter ? 1 : prefix.size());
    break;
  }
  if (!word.empty()) words_.emplace_back(word);
}

}  // namespace footfall
