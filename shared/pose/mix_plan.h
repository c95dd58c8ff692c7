#pragma once

#include <span>
#include <vector>

#include "shared/asset/recipe.h"
#include "shared/pose/tables.h"

namespace footfall::posing {

/// A phase as a place between two keys.
struct KeyPosition {
  std::size_t key = 0;  ///< Never the last.
  float fraction = 0.0f;
};

/// A recipe entry, ready for the kernel.
struct Sample {
  const ClipBlock* blocks = nullptr;  ///< The clip's; null when it animates no joint.
  KeyPosition at;
  float weight = 0.0f;
  bool keeps = false;
  bool ends_mix = false;  ///< The last of a held generation, or of the layer.
};

/// One layer of a recipe, with the work that is the same for every joint already done.
struct LayerPlan {
  std::span<const Sample> samples;  ///< Each held generation in turn, then all the rest as one more mix.
  const float* mask = nullptr;
  float weight = 0.0f;
  bool additive = false;
};

/// Goes through the layers of a recipe that can move a joint.
class LayerPlanner {
 public:
  LayerPlanner(const Character& character, const Tables& tables, const Recipe& recipe,
               std::vector<Sample>& samples);

  /// False when no layer is left. A plan lasts until the next call.
  [[nodiscard]] bool next(LayerPlan& plan);

 private:
  [[nodiscard]] bool animates_joints(const RecipeEntry& entry) const;
  [[nodiscard]] std::span<const Sample> plan_samples(std::span<const RecipeEntry> entries);

  const Character& character_;
  const Tables& tables_;
  const Recipe& recipe_;
  std::span<const RecipeEntry> remaining_;
  std::vector<Sample>& samples_;
};

}  // namespace footfall::posing
