#include "tests/bench/pose_workload.h"

#include <cmath>
#include <string>

#include <fmt/format.h>

#include "shared/math/random.h"
#include "tests/support/corpus.h"
#include "tests/support/temp_folder.h"
#include "tools/import/character/load_character.h"

namespace footfall {
namespace {

constexpr Index kBlendedClips = 3;  ///< The character's first; the next plays on the upper body.
constexpr double kStepSeconds = 1.0 / 30.0;

std::string character_file() {
  if (corpus_folder().empty()) {
    fmt::print(stderr, "FOOTFALL_CORPUS is not set, so the mannequin stands in for the parkour clips.\n");
    return "model: mannequin\nclips: { Walk: Walk, Run: Run, Jump: Jump, Idle: Idle }\n";
  }
  const std::filesystem::path folder = std::filesystem::absolute(corpus_folder()) /
                                       "unity/mixamo-parkour/Assets/Dynamic Parkour System/Model/Animations";
  std::string text = "clips:\n";
  for (const char* name : {"Walk", "Jog Forward", "Run", "Idle"}) {
    text += fmt::format("  {0}: \"{1}/{0}.fbx\"\n", name, folder.generic_string());
  }
  return text;
}

Character load() {
  const TempFolder folder;
  Character character = load_character(folder.write("pose.yaml", character_file()).string()).character;
  Mask upper_body;
  for (Index joint = 0; joint < static_cast<Index>(character.skeleton.size()); ++joint) {
    if (is_within(character.skeleton, joint, "Spine")) upper_body.joints.push_back(joint);
  }
  character.controller.layers.push_back({.name = "Upper", .mask = upper_body});
  return character;
}

const Character& loaded() {
  static const Character character = load();
  return character;
}

}  // namespace

PoseWorkload::PoseWorkload(Layers layers) : character_(loaded()), recipes_(kCharacters) {
  Random random(1);
  const auto share = [&] { return static_cast<float>(random.between(0.01, 1.0)); };
  for (Recipe& recipe : recipes_) {
    float total = 0.0f;
    for (Index clip = 0; clip < kBlendedClips; ++clip) {
      recipe.entries.push_back({.clip = clip, .phase = share(), .weight = share()});
      total += recipe.entries.back().weight;
    }
    for (RecipeEntry& entry : recipe.entries) entry.weight /= total;
    recipe.layer_weights = {1.0f, 0.0f};
    if (layers == Layers::kBaseAndUpperBody) {
      recipe.layer_weights[1] = share();
      recipe.entries.push_back({.clip = kBlendedClips, .layer = 1, .phase = share(), .weight = 1.0f});
    }
  }
}

void PoseWorkload::advance() {
  for (Recipe& recipe : recipes_) {
    for (RecipeEntry& entry : recipe.entries) {
      const double cycles = entry.phase + kStepSeconds / character_.clips[entry.clip].seconds;
      entry.phase = static_cast<float>(cycles - std::floor(cycles));
    }
  }
}

bool is_within(const Skeleton& skeleton, Index joint, std::string_view word) {
  while (joint != kNone && skeleton[joint].name.find(word) == std::string::npos) {
    joint = skeleton[joint].parent;
  }
  return joint != kNone;
}

}  // namespace footfall
