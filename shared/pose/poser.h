#pragma once

#include <memory>
#include <span>

#include "shared/asset/character.h"
#include "shared/asset/recipe.h"

namespace footfall {

/// A joint in model space, which has the character's root at its origin.
struct JointPose {
  glm::quat rotation{1.0f, 0.0f, 0.0f, 0.0f};
  glm::vec3 position{0.0f};  ///< Metres.
  float scale = 1.0f;        ///< Where scale is not uniform, the largest of the three.

  bool operator==(const JointPose&) const = default;
};

/// Working memory for poses, of any character. Keep one for each thread: once grown, it allocates nothing.
class PoseScratch {
 public:
  PoseScratch();
  ~PoseScratch();

 private:
  friend class Poser;
  struct Buffers;
  std::unique_ptr<Buffers> buffers_;
};

/// Turns recipes into joints, with the same bits on every processor. Immutable, and shared between threads.
class Poser {
 public:
  /// `character` is validated, and outlives this.
  explicit Poser(const Character& character);
  ~Poser();

  /// `joints` has one element for each joint of the skeleton.
  void pose(const Recipe& recipe, PoseScratch& scratch, std::span<JointPose> joints) const;

  /// Faster for many entities, with the same result. `joints` holds one skeleton after another.
  void pose(std::span<const Recipe* const> recipes, PoseScratch& scratch, std::span<JointPose> joints) const;

 private:
  struct Tables;
  std::unique_ptr<const Tables> tables_;
};

}  // namespace footfall
