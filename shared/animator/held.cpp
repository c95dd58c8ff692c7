#include "shared/animator/held.h"

#include <algorithm>
#include <bitset>

namespace footfall::anim {
namespace {

using Entries = std::span<const RecipeEntry>;
using Generations = std::bitset<kMaxGenerations + 1>;

/// When an entry counts as hiding a channel of those under it.
enum class Hiding {
  kFully,   ///< No entry of its generation lets the channel through.
  kPartly,  ///< Any entry of its generation animates the channel.
};

/// The generations of `held` that have a channel which nothing later hides, `top` being the latest.
Generations showing(const View& view, Index layer, Entries held, Entries top, Hiding hiding) {
  const ChannelSet& writable = view.tables.layers[layer].writable;
  Generations shown;
  for (std::size_t word = 0; word < writable.size(); ++word) {
    const auto animated = [&](const RecipeEntry& entry) {
      return entry.clip == kNone ? 0 : view.tables.clip_channels[entry.clip][word];
    };
    const auto let_through = [&](Entries generation) {
      std::uint64_t by_some = 0;
      std::uint64_t by_all = ~std::uint64_t{0};
      for (const RecipeEntry& entry : generation) {
        if (entry.keeps) by_some |= ~animated(entry);
        by_all &= ~animated(entry);
      }
      return hiding == Hiding::kFully ? by_some : by_all;
    };

    std::uint64_t visible = writable[word] & let_through(top);
    for (std::size_t end = held.size(); end > 0 && visible != 0;) {
      const std::uint8_t generation = held[end - 1].generation;
      std::size_t begin = end;
      for (; begin > 0 && held[begin - 1].generation == generation; --begin) {
        if ((visible & animated(held[begin - 1])) != 0) shown.set(generation);
      }
      visible &= let_through(held.subspan(begin, end - begin));
      end = begin;
    }
  }
  return shown;
}

/// Whether a generation fades the channels that it lacks toward the value below the layer.
bool writes_defaults(Entries generation) {
  constexpr double kFullWeight = 0.999;
  double kept = 0.0;
  for (const RecipeEntry& entry : generation) kept += entry.keeps ? entry.weight : 0.0;
  return kept < kFullWeight;
}

/// Drops the other generations, and numbers these from 0.
void keep_only(std::vector<RecipeEntry>& held, const Generations& kept) {
  std::erase_if(held, [&](const RecipeEntry& entry) { return !kept[entry.generation]; });
  int number = -1;
  int previous = -1;
  for (RecipeEntry& entry : held) {
    if (entry.generation != previous) ++number;
    previous = entry.generation;
    entry.generation = static_cast<std::uint8_t>(number);
  }
}

void drop_hidden(const View& view, Index layer, std::vector<RecipeEntry>& held, Entries top) {
  Generations kept = showing(view, layer, held, top, Hiding::kFully);
  bool any_older = false;
  for (Entries rest = held; !rest.empty();) {
    const Entries generation = take_generation(rest);
    if (any_older && writes_defaults(generation)) kept.set(generation.front().generation);
    any_older = any_older || kept[generation.front().generation];
  }
  keep_only(held, kept);
}

/// Drops the oldest generation whose channels have all been animated since, or else the oldest.
void drop_least_missed(const View& view, Index layer, std::vector<RecipeEntry>& held) {
  const Generations irreplaceable = showing(view, layer, held, {}, Hiding::kPartly);
  const auto spare = std::ranges::find_if(held, [&](const RecipeEntry& entry) {
    return !irreplaceable[entry.generation] && entry.generation != held.back().generation;
  });
  keep_only(held, Generations().set().reset(spare == held.end() ? 0 : spare->generation));
}

std::uint8_t next_generation(Entries held) {
  return static_cast<std::uint8_t>(held.empty() ? 0 : held.back().generation + 1);
}

/// The layer's generations, in scratch memory; with the source's last entries as one more, if asked.
std::vector<RecipeEntry>& load_held(const View& view, Index layer, bool with_source) {
  const LayerTable& table = view.tables.layers[layer];
  std::vector<RecipeEntry>& held = view.scratch.held;
  held.clear();
  add_stored(table.held.in(view.state), layer, EntryRole::kHeld, 1.0, held);
  if (with_source) {
    const std::size_t first = held.size();
    const std::uint8_t newest = next_generation(held);
    add_stored(table.last_shown.in(view.state), layer, EntryRole::kHeld, 1.0, held);
    for (RecipeEntry& entry : std::span(held).subspan(first)) entry.generation = newest;
  }
  return held;
}

/// Makes `held` the layer's generations, less any that there is no room for.
void store_held(const Update& update, Index layer, std::vector<RecipeEntry>& held) {
  const Slice<StoredEntry>& room = update.tables.layers[layer].held;
  while (held.size() > room.count || (!held.empty() && held.back().generation >= kMaxGenerations))
    drop_least_missed(update, layer, held);
  store(held, room.in(update.block));
}

/// Appends a generation of the clips that the source showed last and shows no more: a tree's child that lost
/// its weight, or a clip that was swapped. The rest of the weight lets older values through.
void add_lost_clips(std::span<const StoredEntry> last, Entries shown, std::vector<RecipeEntry>& held) {
  RecipeEntry lost{.role = EntryRole::kHeld, .generation = next_generation(held), .keeps = true};
  float rest = 1.0f;
  for (std::size_t i = 0; i < last.size() && last[i].weight != 0.0f; ++i) {
    const Index clip = last[i].clip;
    if (clip == kNone || (i < shown.size() && shown[i].clip == clip)) continue;
    if (std::ranges::find(shown, clip, &RecipeEntry::clip) != shown.end()) continue;
    lost.clip = clip;
    lost.phase = last[i].phase;
    lost.weight = last[i].weight;
    held.push_back(lost);
    rest -= lost.weight;
  }
  if (lost.clip == kNone || rest < kMinWeight) return;
  held.push_back({.role = EntryRole::kHeld, .generation = lost.generation, .keeps = true, .weight = rest});
}

}  // namespace

void remember_source(const Update& update, const LayerMix& mix) {
  if (mix.table.held.count == 0) return;
  LayerMix alone = mix;
  alone.destination = {};
  alone.source.weight = 1.0;
  alone.frozen_weight = mix.step.frozen || mix.frozen_weight > 0.0 ? 1.0 : 0.0;
  std::vector<RecipeEntry>& shown = update.scratch.entries;
  shown.clear();
  add_entries(update, alone, shown);

  std::vector<RecipeEntry>& held = load_held(update, mix.layer, false);
  if (mix.source.keeps) add_lost_clips(mix.table.last_shown.in(update.state), shown, held);
  if (!held.empty()) {
    drop_hidden(update, mix.layer, held, shown);
    store_held(update, mix.layer, held);
  }
  store(shown, mix.table.last_shown.in(update.block));
}

void hold_last_shown(const Update& update, Index layer) {
  const LayerTable& table = update.tables.layers[layer];
  if (table.held.count == 0) return;
  store_held(update, layer, load_held(update, layer, true));
  std::ranges::fill(table.last_shown.in(update.block), StoredEntry{});
}

void add_held(const View& view, const LayerMix& mix, std::size_t first, std::vector<RecipeEntry>& entries) {
  if (mix.table.held.count == 0) return;
  // While a destination fades in, the last value of a channel that it lacks is the one that the source gives.
  const bool with_source = mix.destination.keeps && mix.destination.weight > 0.0;
  std::vector<RecipeEntry>& held = load_held(view, mix.layer, with_source);
  if (held.empty()) return;
  drop_hidden(view, mix.layer, held, Entries(entries).subspan(first));
  entries.insert(entries.end(), held.begin(), held.end());
}

Entries take_generation(Entries& entries) {
  std::size_t count = 1;
  while (count < entries.size() && entries[count].generation == entries.front().generation) ++count;
  const Entries generation = entries.first(count);
  entries = entries.subspan(count);
  return generation;
}

}  // namespace footfall::anim
