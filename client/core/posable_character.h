#pragma once

#include <string_view>

#include "shared/motion/foot_planter.h"
#include "shared/motion/step.h"
#include "shared/pose/poser.h"
#include "shared/wire/schema.h"

namespace footfall {

/// A bundle that a server sent, checked and made ready to pose and to step. Immutable.
class PosableCharacter {
 public:
  /// Throws Error unless `bundle` is whole, and is the one that `schema` names and describes.
  PosableCharacter(std::string_view bundle, const Schema& schema);
  PosableCharacter(const PosableCharacter&) = delete;
  PosableCharacter& operator=(const PosableCharacter&) = delete;

  [[nodiscard]] const Character& character() const { return archetype_.character(); }
  [[nodiscard]] const Archetype& archetype() const { return archetype_; }
  [[nodiscard]] const Poser& poser() const { return poser_; }
  [[nodiscard]] const FootPlanter& planter() const { return planter_; }

 private:
  Archetype archetype_;
  Poser poser_;
  FootPlanter planter_;
};

}  // namespace footfall
