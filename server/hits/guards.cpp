#include "server/hits/guards.h"

#include <cmath>

#include "server/hits/source_counts.h"
#include "shared/math/elementary.h"

namespace footfall {

Guards::Guards(const Character& character, const Animator& animator)
    : animator_(animator), guards_(character.guards) {
  for (std::size_t layer = 0; layer < character.controller.layers.size(); ++layer) {
    const std::vector<State>& states = character.controller.layers[layer].states;
    GuardedLayer guarded{static_cast<Index>(layer), std::vector<GuardSet>(states.size())};
    bool has_any = false;
    for (std::size_t guard = 0; guard < guards_.size(); ++guard) {
      if (guards_[guard].kind == GuardKind::kInvulnerable) invulnerable_ |= 1U << guard;
      for (std::size_t state = 0; state < states.size(); ++state) {
        if (states[state].tag != guards_[guard].tag) continue;
        guarded.states[state] |= 1U << guard;
        has_any = true;
      }
    }
    if (has_any) layers_.push_back(std::move(guarded));
  }
}

GuardSet Guards::raised(ConstAnimatorState state) const {
  GuardSet raised = 0;
  for (const auto& [layer, states] : layers_) {
    if (animator_.layer_weight(state, layer) < kTellingWeight) continue;
    const LayerStatus status = animator_.layer(state, layer);
    if (status.next == kNone) {
      raised |= states[status.state];
      continue;
    }
    raised |= states[status.next];
    if (states[status.state] == 0) continue;
    static thread_local AnimatorOutput sampled;  // Kept, so that a tick allocates nothing.
    animator_.current_recipe(state, {}, sampled);
    if (source_counts(status, layer, sampled.recipe)) raised |= states[status.state];
  }
  return raised;
}

bool Guards::blocks(GuardSet raised, double yaw, const glm::dvec3& toward) const {
  if (raised == 0) return false;
  const bool is_overhead = toward.x == 0.0 && toward.z == 0.0;
  const double off_centre = is_overhead ? 0.0 : std::abs(wrap_angle(arc_tangent(toward.x, toward.z) - yaw));
  for (std::size_t i = 0; i < guards_.size(); ++i) {
    if ((raised >> i & 1U) != 0 && 2.0 * off_centre <= to_radians(guards_[i].arc)) return true;
  }
  return false;
}

}  // namespace footfall
