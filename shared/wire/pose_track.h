#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/wire/bits.h"
#include "shared/wire/joint_space.h"
#include "shared/wire/schema.h"

namespace footfall {

/// An entity's joints as both ends of a packed stream know them: each one's rotation, offset and scale, as
/// integers that are predicted from their past. Bad bytes fail the reader, and leave a finite pose.
class PoseTrack {
 public:
  using Steps = std::array<std::int32_t, 3>;

  /// One joint's rotation, offset or scale. A scale uses the first element alone.
  struct Group {
    Steps value{};
    Steps slope{};
    std::array<std::uint8_t, 3> activity{};  ///< The recent length of residuals, in quarters of a bit.

    /// One that stood still in the last record costs nothing until it moves.
    [[nodiscard]] bool awake() const { return slope != Steps{}; }

    bool operator==(const Group&) const = default;
  };

  static constexpr std::int32_t kLimit = 1 << 28;  ///< No value is more steps than this from 0.

  /// At rest. `schema` has its skeleton, and outlives this.
  explicit PoseTrack(const Schema& schema);

  [[nodiscard]] const Schema& schema() const { return *schema_; }

  /// Every joint's rotation, then every offset, then every scale.
  [[nodiscard]] std::span<const Group> groups() const { return groups_; }

  /// A joint in model space, from its parent there and its own integers.
  [[nodiscard]] glm::quat rotation(std::size_t joint, const JointPose& parent, const Steps& steps) const;
  [[nodiscard]] glm::vec3 position(std::size_t joint, const JointPose& parent, const Steps& steps) const;

  /// The inverses of those, before rounding.
  [[nodiscard]] glm::vec3 rotation_steps(std::size_t joint, const JointPose& parent,
                                         const glm::quat& rotation) const;
  [[nodiscard]] glm::vec3 offset_steps(std::size_t joint, const JointPose& parent,
                                       const glm::vec3& position) const;
  [[nodiscard]] float scale_steps(std::size_t joint, float scale) const;

  /// The pose, in model space.
  void read(std::vector<JointPose>& joints) const;

  /// Advances each group to its target. Returns whether any prediction missed.
  bool write_update(BitWriter& writer, std::span<const Steps> targets);
  void write_resync(BitWriter& writer) const;

  // Each record takes exactly one of these three, starting with a resync.
  void read_resync(BitReader& reader);
  void read_update(BitReader& reader);
  void coast();

 private:
  [[nodiscard]] std::size_t width_of(std::size_t group) const;
  [[nodiscard]] float scale_step(std::size_t joint) const;

  const Schema* schema_;
  std::vector<Group> groups_;
};

}  // namespace footfall
