#pragma once

#include <map>
#include <string>
#include <vector>

#include "shared/asset/controller.h"
#include "tools/import/unity/graph/assets.h"
#include "tools/import/unity/graph/parameters.h"

namespace footfall::unity {

/// A clip that a controller asks for. Which one plays is settled later, by overrides and by what exists.
struct ClipSlot {
  Address address;
  Place place;        ///< Of its first use.
  std::string state;  ///< The first that plays it.
  std::string label;  ///< Its name if no file gives one: the state's, then its positions in trees ("Move.2").
};

/// Reads the clips and blend trees that states play. Each is read once, however many play it.
class MotionReader {
 public:
  MotionReader(Project& project, const Parameters& parameters) : project_(project), parameters_(parameters) {}

  /// `reference` is an `m_Motion` in `from`. kNone for an empty motion.
  [[nodiscard]] Index read(const File& from, const Node& reference, const std::string& state);

  std::vector<Motion> motions;  ///< Each `clip` is an index into `slots`.
  std::vector<ClipSlot> slots;

 private:
  [[nodiscard]] Index read_motion(const File& from, const Node& reference, const std::string& label);
  [[nodiscard]] Asset tree_at(const File& from, const Node& reference) const;
  [[nodiscard]] Index read_tree(const Asset& asset, const std::string& label);
  [[nodiscard]] BlendChild read_child(const Node& item, MotionKind kind, const std::string& subject) const;
  [[nodiscard]] bool merge_coincident(std::vector<BlendChild>& children);
  [[nodiscard]] Index add(Motion motion);

  Project& project_;
  const Parameters& parameters_;
  std::map<Address, Index> known_;
  std::vector<Address> open_trees_;  ///< From the state's own, down to the one being read.
  std::string state_;
};

}  // namespace footfall::unity
