// Layers, with their masks and syncing, and override sets.

#include <numeric>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "tools/import/character/draft.h"

namespace footfall::yaml {
namespace {

struct NamedMask {
  std::string name;
  Mask mask;
};

Layer read_layer(const Value& entry, const std::vector<NamedMask>& masks, Draft& draft) {
  entry.allow({"states", "any_state", "default", "entry", "mode", "weight", "mask", "sync", "motions",
               "sync_timing"});
  Layer layer{entry.key};
  if (const Value* mode = entry.find("mode")) {
    layer.blend = mode->choice<LayerBlend>(
        "layer mode", {{"override", LayerBlend::kOverride}, {"additive", LayerBlend::kAdditive}});
  }
  if (const Value* weight = entry.find("weight")) layer.weight = weight->real(0.0, 1.0);
  if (const Value* mask = entry.find("mask")) {
    // A lone word that names no mask may still be a body part or a joint.
    const bool named = mask->is_scalar() && index_by_name(masks, mask->scalar) != kNone;
    if (mask->is_scalar() && !named && !masks.empty() && !names_joints(*mask, draft)) {
      mask->fail(unknown_name("mask", mask->scalar, names_of(masks)));
    }
    layer.mask = named ? masks[mask->index_in(masks, "mask")].mask : read_mask(*mask, draft);
  }
  if (entry.find("sync") != nullptr) {
    entry.forbid({"states", "any_state", "default", "entry"}, "is not for a synced layer; give it 'motions'");
    layer.sync.emplace();
  } else {
    entry.forbid({"motions", "sync_timing"}, "needs 'sync', the layer to follow");
    read_states(entry, layer, draft);
  }
  return layer;
}

LayerSync read_sync(const Value& entry, Draft& draft) {
  const std::vector<Layer>& layers = draft.character.controller.layers;
  const Value& source = entry.need("sync");
  LayerSync sync{source.index_in(layers, "layer")};
  if (layers[sync.source].sync) source.fail("this layer is itself synced; follow one that has states");
  entry.get("sync_timing", sync.timing);
  sync.motions = read_synced_motions(entry.entries("motions"), layers[sync.source], entry.key, draft);
  return sync;
}

}  // namespace

void read_layers(const Value& file, Draft& draft) {
  std::vector<NamedMask> masks;
  for (const Value& entry : file.entries("masks")) masks.push_back({entry.key, read_mask(entry, draft)});

  std::vector<Layer>& layers = draft.character.controller.layers;
  const std::span<const Value> entries = file.entries("layers");
  if (file.find("states") != nullptr) {
    read_states(file, layers.emplace_back(Layer{"Base"}), draft);
  } else {
    file.forbid({"any_state", "default", "entry"}, "needs 'states' beside it");
    if (entries.empty() && layers.empty()) layers.push_back(layer_of_clips(draft.character));
  }
  const std::size_t first = layers.size();
  check_count(entries, kMaxLayers - first, "layers");
  for (const Value& entry : entries) {
    if (index_by_name(layers, entry.key) != kNone) {
      entry.key_node().fail(file.find("controller") != nullptr
                                ? "the controller has a layer of this name; choose another"
                                : "the top-level states are already the layer 'Base'; choose another name");
    }
    if (layers.empty() && entry.find("weight") != nullptr && entry.need("weight").number() != 1.0) {
      entry.need("weight").fail("the first layer always weighs 1");
    }
    layers.push_back(read_layer(entry, masks, draft));
  }
  // Last, because a layer may follow one that comes after it.
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (!layers[first + i].sync) continue;
    layers[first + i].sync =
        within(fmt::format("layer '{}'", entries[i].key), [&] { return read_sync(entries[i], draft); });
  }
}

void read_overrides(const Value& file, Character& character) {
  constexpr std::size_t kMaxOverrides =
      4096;  // Each lists every clip; a game has one for each weapon or skin.
  check_count(file.entries("overrides"), kMaxOverrides, "overrides");
  Controller& controller = character.controller;
  for (const Value& entry : file.entries("overrides")) {
    if (entry.is_scalar())
      entry.fail("an override controller needs the 'controller' that it overrides; or give {Clip: Other}");
    ClipOverride set{entry.key, std::vector<Index>(character.clips.size())};
    std::iota(set.clips.begin(), set.clips.end(), Index{0});
    for (const Value& swap : entry.entries()) {
      const Index original = swap.key_node().index_in(character.clips, "clip");
      set.clips[original] = swap.index_in(character.clips, "clip");
    }
    controller.overrides.push_back(std::move(set));
  }
  if (const Value* name = file.find("override")) {
    controller.initial_override = name->index_in(controller.overrides, "override");
  }
}

}  // namespace footfall::yaml
