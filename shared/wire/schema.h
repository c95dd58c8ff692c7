#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/animator/output.h"
#include "shared/asset/bundle.h"
#include "shared/asset/character.h"
#include "shared/wire/joint_grid.h"

namespace footfall {

/// A character as the wire sees it: the names behind the indices, and how finely values are sent.
/// It comes with the welcome, so a client decodes snapshots with no bundle.
struct Schema {
  struct LayerInfo {
    std::string name;
    std::vector<std::string> states;
    std::vector<std::vector<std::string>> behaviours;  ///< For each state, the engine's scripts on it.
  };

  struct ClipInfo {
    std::string name;
    bool loop = false;
    std::vector<ClipEvent> events;  ///< Without their phases.
  };

  struct Socket {
    std::string name;
    Index joint = 0;
  };

  struct AttachmentInfo {
    std::string name;
    Index parameter = 0;  ///< An int: the index of the socket that holds it.
    std::vector<Socket> sockets;
  };

  std::string name;
  BundleHash bundle_hash = 0;
  std::vector<std::string> buttons;
  std::vector<Parameter> parameters;  ///< Without their initial values.
  std::vector<std::string> curves;
  std::vector<LayerInfo> layers;
  std::vector<ClipInfo> clips;
  std::vector<std::string> ik_chains;
  std::size_t joint_count = 0;
  RecipePrecision precision;
  std::vector<std::string> axes;
  std::vector<AttachmentInfo> attachments;
  Skeleton skeleton;                   ///< A client has this only in `PoseMode::kJoints`,
  std::vector<JointGrid> joint_grids;  ///< and one of these for each joint.
  std::vector<Hitbox> hitboxes;
  std::vector<bool> controlled;  ///< For each parameter, whether a rule of the controls writes it.

  /// Whether every index in `event` is in range.
  [[nodiscard]] bool holds(const AnimatorEvent& event) const;

  /// The name of the clip event, or of the state that was entered or left.
  [[nodiscard]] const std::string& name_of(const AnimatorEvent& event) const;

  /// The engine's scripts on the state that was entered or left; none for a clip's event.
  [[nodiscard]] std::span<const std::string> behaviours_of(const AnimatorEvent& event) const;

  /// The bit of `Input::buttons` for a button. Throws Error if the character has none of that name.
  [[nodiscard]] std::uint32_t button(std::string_view button_name) const;

  /// The element of `Input::axes` for an axis. Throws likewise.
  [[nodiscard]] std::size_t axis(std::string_view axis_name) const;

  /// The socket that holds an attachment, given an entity's `EntityView::parameters`; null if it is put away.
  /// Throws Error if the character has no attachment of that name.
  [[nodiscard]] const Socket* socket_of(std::string_view attachment, std::span<const double> values) const;
};

[[nodiscard]] Schema schema_of(const Character& character, BundleHash bundle_hash);

/// Whether recipes that are valid for `schema` are safe to pose with `character`.
[[nodiscard]] bool describes(const Schema& schema, const Character& character);

}  // namespace footfall
