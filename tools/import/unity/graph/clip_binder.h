#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "tools/import/unity/clips/clip_library.h"
#include "tools/import/unity/graph/import_unity.h"
#include "tools/import/unity/graph/overrides.h"
#include "tools/import/unity/graph/read_controller.h"

namespace footfall::unity {

/// Settles which clip plays in each of a graph's slots.
class ClipBinder {
 public:
  /// `folded` changes the graph itself, and each of `tables` becomes a `ClipOverride`. `folded` may be null.
  /// Asks the library for all that can play. Throws Error for a replacement that cannot be read.
  ClipBinder(Project& project, ClipLibrary& library, const Graph& graph, const OverrideChain* folded,
             std::span<const OverrideChain> tables, std::span<const UnityClipReplacement> replacements);

  /// Once the library has baked: turns the slots in the character's motions into clips, drops the motions
  /// that are left empty, and writes the override tables.
  void bind(Character& character) const;

 private:
  /// For one slot. Any may be kNone.
  struct Choice {
    Index clip = kNone;
    std::vector<Index> swaps;  ///< For each table.
  };

  enum class Role : std::uint8_t { kInState, kOverride };

  /// The clips that one file names and that are missing for one cause, such as an absent model.
  struct Loss {
    Place place;  ///< Of the first.
    Role role = Role::kInState;
    std::string cause;
    std::vector<std::string> clips;
    std::vector<std::string> users;  ///< The states that play them, or the clips that they would replace.
  };

  void name_clips(const std::vector<const OverrideChain*>& chains);
  [[nodiscard]] std::vector<Address> clips_called(const std::string& name) const;
  void replace(const UnityClipReplacement& replacement);
  [[nodiscard]] Index first_swap(const OverrideChain& chain, const ClipSlot& slot);
  [[nodiscard]] FoundClip search(const Address& address);
  [[nodiscard]] Index find(const Address& address, const Place& place, Role role, const std::string& user);
  void report_losses() const;
  void ask_for_variants();

  Project& project_;
  ClipLibrary& library_;
  const Graph& graph_;
  std::span<const OverrideChain> tables_;
  std::map<Address, std::string> names_;  ///< Of every clip that could play.
  std::map<Address, Index> found_;
  std::vector<Choice> choices_;
  std::vector<Loss> losses_;
};

}  // namespace footfall::unity
