// Times the pose kernel against the plain glm reference. The variants take turns within one run, so their
// ratios hold on a machine whose speed drifts.

#include <algorithm>
#include <ctime>
#include <functional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "shared/math/random.h"
#include "shared/pose/poser.h"
#include "tests/support/corpus.h"
#include "tests/support/reference_poser.h"
#include "tests/support/temp_folder.h"
#include "tools/import/character/load_character.h"

namespace footfall {
namespace {

constexpr std::size_t kCharacters = 1000;
constexpr std::size_t kRounds = 101;
constexpr Index kBlendedClips = 3;  ///< The character's first; the next plays on the upper body.

std::string character_file() {
  if (corpus_folder().empty()) {
    fmt::print("FOOTFALL_CORPUS is not set, so this uses the mannequin in place of the parkour clips.\n");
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

/// Whether the joint, or an ancestor, has `word` in its name.
bool is_within(const Skeleton& skeleton, Index joint, std::string_view word) {
  while (joint != kNone && skeleton[joint].name.find(word) == std::string::npos)
    joint = skeleton[joint].parent;
  return joint != kNone;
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

/// What hit tests might ask for.
std::vector<Index> all_but_fingers(const Skeleton& skeleton) {
  std::vector<Index> joints;
  for (Index joint = 0; joint < static_cast<Index>(skeleton.size()); ++joint) {
    if (!is_within(skeleton, skeleton[joint].parent, "Hand")) joints.push_back(joint);
  }
  return joints;
}

std::vector<Recipe> random_recipes(bool layered) {
  Random random(1);
  const auto share = [&] { return static_cast<float>(random.between(0.01, 1.0)); };
  std::vector<Recipe> recipes(kCharacters);
  for (Recipe& recipe : recipes) {
    float total = 0.0f;
    for (Index clip = 0; clip < kBlendedClips; ++clip) {
      recipe.entries.push_back({.clip = clip, .phase = share(), .weight = share()});
      total += recipe.entries.back().weight;
    }
    for (RecipeEntry& entry : recipe.entries) entry.weight /= total;
    recipe.layer_weights = {1.0f, layered ? share() : 0.0f};
    if (layered)
      recipe.entries.push_back({.clip = kBlendedClips, .layer = 1, .phase = share(), .weight = 1.0f});
  }
  return recipes;
}

double cpu_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

struct Variant {
  std::string name;
  std::function<void()> pose_all;
  std::vector<double> times;  ///< Nanoseconds for each character, one for each round.
};

/// The first variant is the one that the others are compared with.
void race(std::vector<Variant> variants) {
  for (std::size_t round = 0; round < kRounds; ++round) {
    for (Variant& variant : variants) {
      const double start = cpu_nanoseconds();
      variant.pose_all();
      variant.times.push_back((cpu_nanoseconds() - start) / kCharacters);
    }
  }
  for (Variant& variant : variants) {
    std::sort(variant.times.begin(), variant.times.end());
    const double median = variant.times[kRounds / 2];
    fmt::print("  {:<36}{:>7.0f} ns{:>7.1f}x\n", variant.name, median,
               variants[0].times[kRounds / 2] / median);
  }
}

void measure(const Character& character, const std::vector<Recipe>& recipes) {
  const std::size_t count = character.skeleton.size();
  std::vector<const Recipe*> pointers;
  pointers.reserve(recipes.size());
  for (const Recipe& recipe : recipes) pointers.push_back(&recipe);

  ReferencePoser reference(character);
  const Poser poser(character);
  const Poser partial(character, all_but_fingers(character.skeleton));
  PoseScratch scratch;
  std::vector<JointPose> joints(kCharacters * count);
  const auto joints_of = [&](std::size_t entity) { return std::span(joints).subspan(entity * count, count); };
  const auto by_reference = [&] {
    for (std::size_t i = 0; i < kCharacters; ++i) reference.pose(recipes[i], joints_of(i));
  };
  const auto one_at_a_time = [&] {
    for (std::size_t i = 0; i < kCharacters; ++i) poser.pose(recipes[i], scratch, joints_of(i));
  };
  const auto together = [&] { poser.pose(pointers, scratch, joints); };
  const auto without_fingers = [&] {
    partial.pose(pointers, scratch, std::span(joints).first(kCharacters * partial.joint_count()));
  };
  race({{"glm reference", by_reference},
        {"kernel", together},
        {"kernel, one character at a time", one_at_a_time},
        {fmt::format("kernel, {} joints (no fingers)", partial.joint_count()), without_fingers}});

  by_reference();
  const std::vector<JointPose> expected = joints;
  together();
  float worst = 0.0f;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    worst = std::max(worst, glm::distance(joints[i].position, expected[i].position));
  }
  fmt::print("  No joint is more than {:.4f} mm from the reference.\n", worst * 1000.0f);
}

}  // namespace
}  // namespace footfall

int main() try {
  using namespace footfall;
  const Character character = load();
  fmt::print("{} characters of {} joints, {}. CPU time for each, the median of {} rounds.\n", kCharacters,
             character.skeleton.size(), pose_instruction_set(), kRounds);
  fmt::print("Three clips blended\n");
  measure(character, random_recipes(false));
  fmt::print("The same under a masked upper-body layer\n");
  measure(character, random_recipes(true));
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
