#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "client/bots/repertoire.h"
#include "shared/motion/input.h"
#include "shared/wire/protocol.h"
#include "shared/wire/schema.h"

namespace footfall {

/// docs/load-testing.md describes each.
enum class BotBehaviour : std::uint8_t { kWander, kExplore, kRoam, kIdle };

/// By the word that users have for each.
[[nodiscard]] const std::map<std::string, BotBehaviour>& bot_behaviours();

/// The decisions of one bot. The same seed and the same surroundings give the same inputs.
class BotMind {
 public:
  struct Senses {
    glm::dvec3 position{0.0};
    std::span<const EntityId> in_view;  ///< What it may lock on to.
  };

  virtual ~BotMind() = default;

  /// Its input for the next `seconds`.
  [[nodiscard]] virtual Input think(const Senses& senses, double seconds) = 0;
};

/// It presses no button outside `repertoire`. `character` outlives it.
[[nodiscard]] std::unique_ptr<BotMind> make_mind(BotBehaviour behaviour, std::uint64_t seed,
                                                 const Schema& character, const Repertoire& repertoire,
                                                 const glm::dvec3& home);

}  // namespace footfall
