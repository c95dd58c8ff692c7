// Finding parameters, states and tags.

#include <algorithm>

#include <zlib.h>

#include "shared/animator/animator.h"
#include "shared/animator/tables.h"

namespace footfall {
namespace {

/// The first state that `matches`, which takes a state and its names, in one layer or in any.
template <typename Predicate>
StateId first_state(const anim::Tables& tables, Index layer, Predicate matches) {
  for (std::size_t i = 0; i < tables.layers.size(); ++i) {
    if (layer != kAnyLayer && layer != i) continue;
    const Index owner = tables.layers[i].owner;
    const anim::LayerTable& table = tables.layers[owner];
    for (std::size_t state = 0; state < table.names.size(); ++state) {
      if (matches(table.layer->states[state], table.names[state])) return {owner, static_cast<Index>(state)};
    }
  }
  return {};
}

const anim::StateNames* names_of(const anim::Tables& tables, StateId id) {
  if (id.layer >= tables.layers.size()) return nullptr;
  const std::vector<anim::StateNames>& names = tables.layers[tables.layers[id.layer].owner].names;
  return id.state < names.size() ? &names[id.state] : nullptr;
}

}  // namespace

NameHash name_hash(std::string_view name) {
  return static_cast<NameHash>(crc32_z(0, reinterpret_cast<const Bytef*>(name.data()), name.size()));
}

Index Animator::find_parameter(std::string_view name) const {
  return index_by_name(tables_->controller.parameters, name);
}

Index Animator::find_parameter(NameHash hash) const {
  const std::vector<NameHash>& hashes = tables_->parameter_hashes;
  const auto found = std::ranges::find(hashes, hash);
  return found == hashes.end() ? kNone : static_cast<Index>(found - hashes.begin());
}

StateId Animator::find_state(std::string_view name, Index layer) const {
  return first_state(*tables_, layer, [&](const State& state, const anim::StateNames& names) {
    return names.path == name || state.name == name;
  });
}

StateId Animator::find_state(NameHash hash, Index layer) const {
  return first_state(*tables_, layer, [&](const State&, const anim::StateNames& names) {
    return names.path_hash == hash || names.name_hash == hash;
  });
}

std::string_view Animator::full_path(StateId id) const {
  const anim::StateNames* names = names_of(*tables_, id);
  return names == nullptr ? std::string_view() : names->path;
}

bool Animator::has_tag(StateId id, NameHash tag) const {
  const anim::StateNames* names = names_of(*tables_, id);
  return names != nullptr && names->tag_hash == tag;
}

bool Animator::is_playing_tag(ConstAnimatorState state, NameHash tag, Index layer) const {
  for (std::size_t i = 0; i < tables_->layers.size(); ++i) {
    if (layer != kAnyLayer && layer != i) continue;
    const auto index = static_cast<Index>(i);
    const LayerStatus status = this->layer(state, index);
    if (has_tag({index, status.state}, tag) || has_tag({index, status.next}, tag)) return true;
  }
  return false;
}

}  // namespace footfall
