#include "shared/animator/tables.h"

#include <algorithm>
#include <cmath>

#include "shared/animator/casting.h"
#include "shared/animator/goals.h"
#include "shared/asset/find_states.h"

namespace footfall::anim {
namespace {

constexpr std::size_t kChannelsPerJoint = 3;
constexpr std::size_t kWordBits = 64;

/// Hands out the bytes of the state, in order.
class Layout {
 public:
  template <typename Item>
  void place(Slice<Item>& slice, std::size_t count) {
    slice = {rounded_up(alignof(Item)), count};
    size_ = slice.offset + count * sizeof(Item);
  }

  template <typename Item>
  void place(Slot<Item>& slot, bool needed) {
    if (needed) place(slot.slice, 1);
  }

  [[nodiscard]] std::size_t rounded_up(std::size_t alignment) const {
    return (size_ + alignment - 1) / alignment * alignment;
  }

 private:
  std::size_t size_ = 0;
};

/// The most child weights that a walk through any tree holds at once.
std::size_t deepest_stack(const Controller& controller) {
  std::vector<std::size_t> stacks;
  for (const Motion& motion : controller.motions) {
    std::size_t below = 0;
    for (const BlendChild& child : motion.children) {
      if (child.motion != kNone) below = std::max(below, stacks[child.motion]);
    }
    stacks.push_back(below + motion.children.size());
  }
  return stacks.empty() ? 0 : std::ranges::max(stacks);
}

/// Which clips the motions may play, under any override, mirrored or not.
std::vector<bool> reachable_clips(const Character& character, const std::vector<Index>& roots) {
  const std::vector<Motion>& motions = character.controller.motions;
  std::vector<bool> used(motions.size());
  std::vector<bool> clips(character.clips.size());
  const auto use_motion = [&](Index motion) {
    if (motion != kNone) used[motion] = true;
  };
  const auto use_clip = [&](Index clip) {
    if (clip == kNone) return;
    clips[clip] = true;
    if (character.clips[clip].mirrored != kNone) clips[character.clips[clip].mirrored] = true;
  };
  std::ranges::for_each(roots, use_motion);
  for (std::size_t i = motions.size(); i-- > 0;) {
    if (!used[i]) continue;
    for (const BlendChild& child : motions[i].children) use_motion(child.motion);
    if (motions[i].kind != MotionKind::kClip || motions[i].clip == kNone) continue;
    use_clip(motions[i].clip);
    for (const ClipOverride& swap : character.controller.overrides) use_clip(swap.clips[motions[i].clip]);
  }
  return clips;
}

std::vector<Index> animated_curves(const Character& character, const std::vector<Index>& motions) {
  const std::vector<bool> clips = reachable_clips(character, motions);
  std::vector<bool> animated(character.curves.size());
  for (std::size_t clip = 0; clip < clips.size(); ++clip) {
    if (!clips[clip]) continue;
    for (const CurveTrack& track : character.clips[clip].curves) animated[track.curve] = true;
  }
  std::vector<Index> curves;
  for (std::size_t curve = 0; curve < animated.size(); ++curve) {
    if (animated[curve]) curves.push_back(static_cast<Index>(curve));
  }
  return curves;
}

class ChannelWriter {
 public:
  explicit ChannelWriter(const Character& character)
      : first_curve_(character.skeleton.size() * kChannelsPerJoint),
        set_((first_curve_ + character.curves.size()) / kWordBits + 1) {}

  void add_joint(std::size_t joint, std::size_t channel) { add(joint * kChannelsPerJoint + channel); }
  void add_curve(std::size_t curve) { add(first_curve_ + curve); }
  [[nodiscard]] const ChannelSet& set() const { return set_; }

 private:
  void add(std::size_t bit) { set_[bit / kWordBits] |= std::uint64_t{1} << (bit % kWordBits); }

  std::size_t first_curve_;
  ChannelSet set_;
};

ChannelSet channels_of(const Character& character, const Clip& clip) {
  ChannelWriter channels(character);
  for (const JointTrack& track : clip.tracks) {
    if (!track.translations.empty()) channels.add_joint(track.joint, 0);
    if (!track.rotations.empty()) channels.add_joint(track.joint, 1);
    if (!track.scales.empty()) channels.add_joint(track.joint, 2);
  }
  for (const CurveTrack& track : clip.curves) channels.add_curve(track.curve);
  return channels.set();
}

ChannelSet channels_of(const Character& character, const std::optional<Mask>& mask) {
  ChannelWriter channels(character);
  for (std::size_t joint = 0; joint < character.skeleton.size(); ++joint) {
    if (mask && !std::ranges::binary_search(mask->joints, static_cast<Index>(joint))) continue;
    for (std::size_t channel = 0; channel < kChannelsPerJoint; ++channel) channels.add_joint(joint, channel);
  }
  for (std::size_t curve = 0; curve < character.curves.size(); ++curve) channels.add_curve(curve);
  return channels.set();
}

StateTable describe_state(const Controller& controller, const State& state, Index motion) {
  return {.trunk = branch_to(controller, motion, state),
          .speed = std::abs(state.speed),
          .speed_parameter = state.speed_parameter,
          .time_parameter = state.time_parameter,
          .offset_parameter = state.time_parameter == kNone ? state.cycle_offset_parameter : kNone,
          .mirror_parameter = state.mirror_parameter,
          .keeps = !state.write_defaults,
          .blank = motion == kNone && state.write_defaults,
          .transitions = Watch(state.transitions)};
}

std::vector<LayerTable> describe_layers(const Character& character) {
  const Controller& controller = character.controller;
  std::vector<LayerTable> tables(controller.layers.size());
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const auto index = static_cast<Index>(i);
    const Layer& layer = controller.layers[i];
    LayerTable& table = tables[i];
    table.layer = &layer;
    table.graph = &controller.graph_of(i);
    table.owner = layer.sync ? layer.sync->source : index;
    tables[table.owner].followers.push_back(index);
    if (layer.sync && layer.sync->timing) tables[table.owner].timers.push_back(index);
    if (layer.sync) table.motions = layer.sync->motions;
    for (const State& state : layer.states) {
      table.motions.push_back(state.motion);
      const std::string path = path_of(controller, {index, static_cast<Index>(table.names.size())});
      table.names.push_back({path, name_hash(path), name_hash(state.name), name_hash(state.tag)});
    }
    for (std::size_t state = 0; state < table.motions.size(); ++state) {
      table.states.push_back(describe_state(controller, table.graph->states[state], table.motions[state]));
    }
    table.any_state = Watch(layer.any_state);
    table.curves = animated_curves(character, table.motions);
  }
  return tables;
}

/// In a layer that animates something which the layers below do too, an empty state lets them show through,
/// even with Write Defaults off.
void clear_empty_states(Tables& tables) {
  const Character& character = tables.character;
  ChannelSet below = ChannelWriter(character).set();
  for (LayerTable& table : tables.layers) {
    const ChannelSet writable = channels_of(character, table.layer->mask);
    const std::vector<bool> clips = reachable_clips(character, table.motions);
    ChannelSet own(below.size());
    for (std::size_t clip = 0; clip < clips.size(); ++clip) {
      if (!clips[clip]) continue;
      for (std::size_t word = 0; word < own.size(); ++word)
        own[word] |= tables.clip_channels[clip][word] & writable[word];
    }
    bool covers = false;
    for (std::size_t word = 0; word < own.size(); ++word) {
      covers = covers || (own[word] & below[word]) != 0;
      below[word] |= own[word];
    }
    for (std::size_t state = 0; covers && state < table.states.size(); ++state) {
      if (table.motions[state] != kNone) continue;
      table.states[state].keeps = false;
      table.states[state].blank = true;
    }
  }
}

/// Places what a layer needs only around an interruption, a request or Write Defaults off.
void place_seldom_used(Tables& tables, LayerTable& table, const LayerRoom& room, bool has_root_motion,
                       Layout& layout) {
  const Layer& layer = *table.layer;
  const bool moves_root = layer.blend == LayerBlend::kOverride && (!layer.mask || layer.mask->root_motion);
  layout.place(table.request, !layer.sync);
  layout.place(table.frozen_root, moves_root && has_root_motion);
  layout.place(table.frozen, room.frozen);
  layout.place(table.frozen_curves, table.curves.size());
  if (room.held != 0) {
    layout.place(table.held, room.held);
    layout.place(table.last_shown, room.side);
    table.writable = channels_of(tables.character, layer.mask);
  }
  table.has_direct_tree = room.has_direct_tree;
  table.can_settle = table.followers.size() == 1 && room.held == 0;
  tables.usual_entry_count += room.total();
}

/// What every update touches comes first, so that it shares few cache lines.
void lay_out_state(Tables& tables) {
  const Character& character = tables.character;
  Layout layout;
  layout.place(tables.settings, true);
  layout.place(tables.parameters, tables.controller.parameters.size());
  for (LayerTable& table : tables.layers) layout.place(table.graph_state, !table.layer->states.empty());
  layout.place(tables.layer_weights, tables.layers.size());
  layout.place(tables.curves, character.curves.size());
  const auto plays_2d_tree = [&](const State& state) {
    return state.motion != kNone && is_two_dimensional(tables.controller.motions[state.motion]);
  };
  for (LayerTable& table : tables.layers)
    layout.place(table.memo, std::ranges::any_of(table.layer->states, plays_2d_tree));
  tables.busy_size = layout.rounded_up(1);

  layout.place(tables.match, !tables.layers[0].graph->states.empty());
  layout.place(tables.goals, character.ik_chains.size());
  const bool has_root_motion =
      std::ranges::any_of(character.clips, [](const Clip& clip) { return !clip.root.empty(); });
  const std::vector<LayerRoom> rooms = layer_rooms(tables.controller);
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    LayerTable& table = tables.layers[i];
    table.graph_state = tables.layers[table.owner].graph_state;
    if (table.graph_state) place_seldom_used(tables, table, rooms[i], has_root_motion, layout);
  }
  tables.state_size = layout.rounded_up(sizeof(double));
}

}  // namespace

Tables::Tables(const Character& source)
    : character(source),
      controller(source.controller),
      layers(describe_layers(source)),
      curve_driven(controller.parameters.size()) {
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (!layers[i].graph->states.empty()) playing_layers.push_back(static_cast<Index>(i));
  }
  for (const Motion& motion : controller.motions) {
    spaces.emplace_back(motion);
    std::vector<Branch>& branches = children.emplace_back();
    for (const BlendChild& child : motion.children) branches.push_back(branch_to(controller, child));
  }
  cast_clips(*this);
  for (const Parameter& parameter : controller.parameters)
    parameter_hashes.push_back(name_hash(parameter.name));
  for (const Curve& curve : character.curves) {
    const bool drives = curve.parameter != kNone;
    if (drives) {
      curve_driven[curve.parameter] = true;
      driving_curves.push_back(static_cast<Index>(curve_rests.size()));
    }
    curve_rests.push_back(drives ? saturated(controller.parameters[curve.parameter].initial) : curve.rest);
  }
  for (std::size_t chain = 0; chain < character.ik_chains.size(); ++chain) {
    if (has_own_goal(character.ik_chains[chain])) own_goals |= std::uint64_t{1} << chain;
  }
  for (LayerTable& table : layers) {
    for (StateTable& state : table.states) survey_clips(*this, state);
  }

  lay_out_state(*this);
  scratch_size =
      std::max({usual_entry_count, layers.size(), curves.count, goals.count, deepest_stack(controller)});

  if (std::ranges::any_of(layers, [](const LayerTable& table) { return table.held.count != 0; })) {
    for (const Clip& clip : character.clips) clip_channels.push_back(channels_of(character, clip));
    clear_empty_states(*this);
  }
}

}  // namespace footfall::anim
