#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "shared/asset/character.h"
#include "shared/asset/recipe.h"

namespace footfall {

/// A joint in model space, which has the character's root at its origin.
struct JointPose {
  glm::quat rotation{1.0f, 0.0f, 0.0f, 0.0f};  ///< The product of the local rotations, whatever the scale.
  glm::vec3 position{0.0f};                    ///< Metres.
  float scale = 1.0f;  ///< Where scale is not uniform, the length of the joint's longest axis.

  bool operator==(const JointPose&) const = default;
};

/// Working memory for poses, of any character. Keep one for each thread: once grown, it allocates nothing.
class PoseScratch {
 public:
  PoseScratch();
  PoseScratch(PoseScratch&&) noexcept;
  PoseScratch& operator=(PoseScratch&&) noexcept;
  ~PoseScratch();

 private:
  friend class Poser;
  struct Buffers;
  std::unique_ptr<Buffers> buffers_;
};

/// Turns recipes into joints, with the same bits on every processor. Immutable, and shared between threads.
///
/// A recipe must keep its documented order, indices in range and phases in [0, 1]. Any weights and any IK
/// targets then give a finite pose.
class Poser {
 public:
  /// Yields every joint, in the skeleton's order. `character` is validated, and outlives this.
  explicit Poser(const Character& character);

  /// Yields only `joints`, in that order and with the same bits, and skips the work that they do not need.
  Poser(const Character& character, std::span<const Index> joints);

  Poser(Poser&&) noexcept;
  Poser& operator=(Poser&&) noexcept;
  ~Poser();

  /// How many joints a pose has.
  [[nodiscard]] std::size_t joint_count() const;

  /// `joints` has `joint_count()` elements.
  void pose(const Recipe& recipe, PoseScratch& scratch, std::span<JointPose> joints) const;

  /// Faster for many entities, with the same result. `joints` holds one pose after another.
  void pose(std::span<const Recipe* const> recipes, PoseScratch& scratch, std::span<JointPose> joints) const;

 private:
  struct Rigs;
  std::unique_ptr<const Rigs> rigs_;
};

/// Each joint of a whole pose relative to its parent, which is how engines drive a rig. Rotations always come
/// back as they were mixed; translations and scales do where scale is uniform.
void to_local_transforms(const Skeleton& skeleton, std::span<const JointPose> joints,
                         std::span<Transform> locals);

/// The instruction set that poses are computed with on this processor, such as "AVX2".
[[nodiscard]] std::string_view pose_instruction_set();

}  // namespace footfall
