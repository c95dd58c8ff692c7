#include "tools/import/unity/graph/clip_binder.h"

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "shared/asset/error.h"
#include "tools/import/source/names.h"

namespace footfall::unity {
namespace {

/// The ways in which a motion is played.
struct Uses {
  bool plain = false;
  bool mirrored = false;
  bool foot_ik = false;
};

std::vector<Uses> uses_of(const Graph& graph) {
  const Controller& controller = graph.controller;
  std::vector<Uses> uses(controller.motions.size());
  for (std::size_t i = 0; i < controller.layers.size(); ++i) {
    const std::optional<LayerSync>& sync = controller.layers[i].sync;
    const std::vector<State>& states = controller.graph_of(i).states;
    for (std::size_t state = 0; state < states.size(); ++state) {
      const Index motion = sync ? sync->motions[state] : states[state].motion;
      if (motion == kNone) continue;
      const bool either = states[state].mirror_parameter != kNone;
      uses[motion].plain |= either || !states[state].mirror;
      uses[motion].mirrored |= either || states[state].mirror;
    }
  }
  for (const Index motion : graph.foot_ik) uses[motion].foot_ik = true;
  for (std::size_t tree = uses.size(); tree-- > 0;) {
    for (const BlendChild& child : controller.motions[tree].children) {
      if (child.motion == kNone) continue;
      uses[child.motion].plain |= child.mirror ? uses[tree].mirrored : uses[tree].plain;
      uses[child.motion].mirrored |= child.mirror ? uses[tree].plain : uses[tree].mirrored;
      uses[child.motion].foot_ik |= uses[tree].foot_ik;
    }
  }
  return uses;
}

void drop_motions_without_clips(Controller& controller) {
  std::vector<Index> moved;
  const auto renumber = [&](Index& motion) { motion = motion == kNone ? kNone : moved[motion]; };
  for (Motion& motion : std::exchange(controller.motions, {})) {
    const bool is_empty = motion.kind == MotionKind::kClip && motion.clip == kNone;
    moved.push_back(is_empty ? kNone : static_cast<Index>(controller.motions.size()));
    for (BlendChild& child : motion.children) renumber(child.motion);
    if (!is_empty) controller.motions.push_back(std::move(motion));
  }
  for (Layer& layer : controller.layers) {
    for (State& state : layer.states) renumber(state.motion);
    if (layer.sync) std::ranges::for_each(layer.sync->motions, renumber);
  }
}

/// "clip 'Walk'", or "clips 'Walk', 'Run'".
std::string quoted_list(std::string_view kind, const std::vector<std::string>& names) {
  return fmt::format("{}{} '{}'", kind, names.size() > 1 ? "s" : "", fmt::join(names, "', '"));
}

}  // namespace

ClipBinder::ClipBinder(Project& project, ClipLibrary& library, const Graph& graph,
                       const OverrideChain* folded, std::span<const OverrideChain> tables,
                       std::span<const UnityClipReplacement> replacements)
    : project_(project), library_(library), graph_(graph), tables_(tables) {
  std::vector<const OverrideChain*> chains;
  if (folded != nullptr) chains.push_back(folded);
  for (const OverrideChain& table : tables) chains.push_back(&table);
  name_clips(chains);
  for (const UnityClipReplacement& replacement : replacements) replace(replacement);

  for (const ClipSlot& slot : graph.slots) {
    Choice& choice = choices_.emplace_back();
    if (folded != nullptr) choice.clip = first_swap(*folded, slot);
    if (choice.clip == kNone) choice.clip = find(slot.address, slot.place, Role::kInState, slot.state);
    for (const OverrideChain& table : tables) choice.swaps.push_back(first_swap(table, slot));

    // A table needs a clip to replace.
    const bool is_swapped = std::ranges::any_of(choice.swaps, [](Index swap) { return swap != kNone; });
    if (choice.clip == kNone && is_swapped) choice.clip = library.add_empty(names_[slot.address]);
  }
  report_losses();
  ask_for_variants();
}

void ClipBinder::bind(Character& character) const {
  for (Motion& motion : character.controller.motions) {
    if (motion.kind == MotionKind::kClip) motion.clip = choices_[motion.clip].clip;
  }
  drop_motions_without_clips(character.controller);

  for (std::size_t i = 0; i < tables_.size(); ++i) {
    ClipOverride table{tables_[i].name(), std::vector<Index>(character.clips.size())};
    std::iota(table.clips.begin(), table.clips.end(), Index{0});
    for (const Choice& choice : choices_) {
      if (choice.swaps[i] != kNone) table.clips[choice.clip] = choice.swaps[i];
    }
    character.controller.overrides.push_back(std::move(table));
  }
}

void ClipBinder::name_clips(const std::vector<const OverrideChain*>& chains) {
  std::vector<Address> order;  // Those that have a name of their own come first, and so keep it.
  std::vector<Address> nameless;
  const auto name = [&](const Address& address, const std::string& fallback) {
    if (names_.contains(address)) return;
    const std::optional<std::string> path = path_of(project_, address);
    const std::string authored = path ? library_.name_of(*path, address.file_id) : "";
    names_.emplace(address, authored.empty() ? fallback : authored);
    (authored.empty() ? nameless : order).push_back(address);
  };
  for (const ClipSlot& slot : graph_.slots) name(slot.address, slot.label);
  for (const OverrideChain* chain : chains) {
    for (const ClipSlot& slot : graph_.slots) {
      for (const OverrideChain::Swap& swap : chain->swaps_for(slot.address)) {
        name(swap.clip, fmt::format("{}.{}", chain->name(), names_[slot.address]));
      }
    }
  }

  order.insert(order.end(), nameless.begin(), nameless.end());
  std::vector<std::string> names;
  names.reserve(order.size());
  for (const Address& address : order) names.push_back(names_[address]);
  names = unique_names(std::move(names), "clip");
  for (std::size_t i = order.size() - nameless.size(); i < order.size(); ++i) names_[order[i]] = names[i];
}

/// Clips whose names collide go by their files' stems, so a stem serves where no clip has the name.
std::vector<Address> ClipBinder::clips_called(const std::string& name) const {
  std::vector<Address> by_name;
  std::vector<Address> by_stem;
  for (const auto& [address, own] : names_) {
    const std::filesystem::path file = path_of(project_, address).value_or("");
    if (own == name) by_name.push_back(address);
    if (!file.empty() && file.stem() == name) by_stem.push_back(address);
  }
  return by_name.empty() ? by_stem : by_name;
}

void ClipBinder::replace(const UnityClipReplacement& replacement) {
  Index clip = kNone;
  try {
    if (!replacement.file.empty())
      clip = library_.add_as(replacement.file, replacement.take, replacement.clip);
  } catch (const Error& error) {
    fail_at(replacement.place, error.what());
  }
  Index placeholder = kNone;
  for (const Address& address : clips_called(replacement.clip)) {
    Index& found = found_[address] = clip != kNone ? clip : search(address).clip;
    if (found != kNone) continue;
    if (placeholder == kNone) placeholder = library_.add_empty(replacement.clip);
    found = placeholder;
  }
}

Index ClipBinder::first_swap(const OverrideChain& chain, const ClipSlot& slot) {
  for (const OverrideChain::Swap& swap : chain.swaps_for(slot.address)) {
    const Index clip = find(swap.clip, swap.place, Role::kOverride, names_[slot.address]);
    if (clip != kNone) return clip;
  }
  return kNone;
}

FoundClip ClipBinder::search(const Address& address) {
  const std::optional<std::string> path = path_of(project_, address);
  return path ? library_.find(*path, address.file_id) : FoundClip{kNone, project_.why_missing(address.guid)};
}

Index ClipBinder::find(const Address& address, const Place& place, Role role, const std::string& user) {
  if (const auto known = found_.find(address); known != found_.end()) return known->second;
  const FoundClip found = search(address);
  if (found.clip == kNone) {
    auto loss = std::ranges::find_if(losses_, [&](const Loss& other) {
      return other.cause == found.missing && other.role == role && other.place.file == place.file;
    });
    if (loss == losses_.end()) loss = losses_.insert(loss, {place, role, found.missing});
    loss->clips.push_back(names_[address]);
    if (std::ranges::count(loss->users, user) == 0) loss->users.push_back(user);
  }
  return found_[address] = found.clip;
}

void ClipBinder::report_losses() const {
  for (const Loss& loss : losses_) {
    const bool several = loss.clips.size() > 1;
    const std::string outcome =
        loss.role == Role::kOverride
            ? fmt::format("{} not replace '{}'", several ? "they do" : "it does",
                          fmt::join(loss.users, "', '"))
            : fmt::format("{} {} nothing in {} place", quoted_list("state", loss.users),
                          loss.users.size() > 1 ? "play" : "plays", several ? "their" : "its");
    project_.report().missing(loss.place, quoted_list("clip", loss.clips),
                              fmt::format("{}: {}", outcome, loss.cause));
  }
}

void ClipBinder::ask_for_variants() {
  const std::vector<Uses> uses = uses_of(graph_);
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const Motion& motion = graph_.controller.motions[i];
    if (motion.kind != MotionKind::kClip) continue;
    std::vector<Index> clips = choices_[motion.clip].swaps;
    clips.push_back(choices_[motion.clip].clip);
    for (const Index clip : clips) {
      if (uses[i].mirrored) library_.want_mirrored(clip);
      if (uses[i].foot_ik) library_.want_foot_ik(clip);
    }
  }
}

}  // namespace footfall::unity
