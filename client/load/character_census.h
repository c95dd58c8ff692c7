#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "client/bots/repertoire.h"
#include "shared/animator/output.h"
#include "shared/asset/character.h"

namespace footfall::load {

/// What bots have learnt of a character from its bundle, and which of its states they have been seen in.
struct CharacterCensus {
  struct StateCount {
    std::string path;             ///< Such as Ground.Crouch.Sneak, within its layer.
    bool ends = false;            ///< It plays once, and is not where its layer rests.
    std::uint64_t sightings = 0;  ///< One for each bot in each snapshot.
  };

  struct LayerCount {
    std::string name;
    std::vector<StateCount> states;  ///< None for a synced layer, which only repeats another.
  };

  explicit CharacterCensus(const Character& character);

  /// Counts one bot's states, and those that it is fading into.
  void count(std::span<const LayerStatus> statuses);

  [[nodiscard]] std::size_t state_count() const;
  [[nodiscard]] std::size_t visited_count() const;

  /// The names of some bits of `Input::buttons`.
  [[nodiscard]] std::vector<std::string> button_names(std::uint32_t bits) const;

  std::string name;
  std::vector<std::string> buttons;
  Repertoire repertoire;
  std::vector<LayerCount> layers;
  std::uint64_t sightings = 0;
};

}  // namespace footfall::load
