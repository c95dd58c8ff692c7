#pragma once

#include <vector>

#include "server/hits/cylinder_tree.h"
#include "server/world/population.h"

namespace footfall {

/// Where a room's entities were in those past ticks that queries ask about. A tick that none asks about costs
/// nothing, and one that many do is indexed once.
class HitIndex {
 public:
  /// Both outlive this.
  HitIndex(const Population& population, const History& history)
      : population_(population), history_(history) {}

  /// Makes sure of the tree for a tick that is kept.
  void prepare(Tick tick);

  /// It holds each entity's hitboxes all through that tick, which was prepared since the history last moved
  /// on.
  [[nodiscard]] const CylinderTree& tree(Tick tick) const;

 private:
  struct Indexed {
    Tick tick = 0;
    Tick built = 0;
    Tick last_asked = 0;
    CylinderTree tree;
  };

  [[nodiscard]] std::vector<Indexed>::iterator spare();
  void list_cylinders(Tick tick);
  [[nodiscard]] Reach reach_of(const ServedCharacter& character, PackedPosture packed);

  const Population& population_;
  const History& history_;
  std::vector<Indexed> indexed_;

  std::vector<Cylinder> cylinders_;
  CylinderTree::Scratch scratch_;
  Posture posture_;
};

}  // namespace footfall
