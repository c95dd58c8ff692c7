#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "shared/asset/character.h"
#include "shared/asset/recipe.h"

namespace footfall {

/// A crowd that blends the corpus's parkour Walk, Jog Forward and Run, each member with weights and phases of
/// its own. Without the corpus it plays three of the mannequin's clips.
class PoseWorkload {
 public:
  static constexpr std::size_t kCharacters = 1000;

  enum class Layers { kBase, kBaseAndUpperBody };

  explicit PoseWorkload(Layers layers = Layers::kBase);

  /// Plays every clip on by 1/30 s.
  void advance();

  [[nodiscard]] const Character& character() const { return character_; }
  [[nodiscard]] std::span<const Recipe> recipes() const { return recipes_; }

 private:
  const Character& character_;
  std::vector<Recipe> recipes_;
};

/// Whether the joint, or an ancestor, has `word` in its name.
[[nodiscard]] bool is_within(const Skeleton& skeleton, Index joint, std::string_view word);

}  // namespace footfall
