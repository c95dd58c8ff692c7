#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "shared/animator/animator.h"
#include "shared/asset/validate.h"
#include "tests/support/character_builder.h"

namespace footfall {

/// The precision of the values that were recorded from Unity.
inline constexpr double kRecorded = 2e-4;
inline constexpr double kFloatError = 1e-5;

using Names = std::vector<std::string>;

/// A character to build, and then one entity that plays it.
struct Stage : CharacterBuilder {
  /// Ends the building. Calling it again starts over, with any changes since.
  void start() {
    validate(character);
    animator.emplace(character);
    block.assign(animator->state_size(), std::byte{0});
    animator->reset(block);
    root = {};
  }

  /// Applies the root motion, as a motor would.
  void step(double seconds = 0.1, int count = 1) {
    for (int i = 0; i < count; ++i) {
      animator->update(block, root, seconds, output);
      root = moved(root, output.root_delta);
    }
  }

  void set(Index parameter, double value = 1.0) { animator->set_parameter(block, parameter, value); }
  [[nodiscard]] double value(Index parameter) const { return animator->parameters(block)[parameter]; }
  [[nodiscard]] double curve_value(Index curve) const { return animator->curves(block)[curve]; }
  [[nodiscard]] LayerStatus status(Index layer = 0) const { return animator->layer(block, layer); }
  [[nodiscard]] const std::vector<RecipeEntry>& entries() const { return output.recipe.entries; }

  [[nodiscard]] std::vector<RecipeEntry> entries(EntryRole role) const {
    std::vector<RecipeEntry> found = entries();
    std::erase_if(found, [&](const RecipeEntry& entry) { return entry.role != role; });
    return found;
  }

  /// Summed over the recipe.
  [[nodiscard]] double weight_of(Index clip) const {
    double weight = 0.0;
    for (const RecipeEntry& entry : entries()) weight += entry.clip == clip ? entry.weight : 0.0f;
    return weight;
  }

  /// The last update's clip events.
  [[nodiscard]] Names fired() const {
    Names names;
    for (const AnimatorEvent& event : output.events) {
      if (event.kind == EventKind::kClip)
        names.push_back(character.clips[event.subject].events[event.event].name);
    }
    return names;
  }

  /// The last update's notifications: "+Walk" on entering, and "-Walk" on leaving.
  [[nodiscard]] Names notified() const {
    Names names;
    for (const AnimatorEvent& event : output.events) {
      if (event.kind == EventKind::kClip) continue;
      const std::string& name = character.controller.graph_of(event.layer).states[event.subject].name;
      names.push_back((event.kind == EventKind::kStateEnter ? "+" : "-") + name);
    }
    return names;
  }

  std::optional<Animator> animator;
  std::vector<std::byte> block;
  Root root;
  AnimatorOutput output;
};

struct StageTest : testing::Test, Stage {};

inline testing::AssertionResult near(const glm::dvec3& actual, const glm::dvec3& expected,
                                     double tolerance = kFloatError) {
  if (glm::length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is (" << actual.x << ", " << actual.y << ", " << actual.z << ")";
}

}  // namespace footfall
