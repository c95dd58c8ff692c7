#include "server/world/corrector.h"

#include <utility>

#include "shared/wire/state_delta.h"

namespace footfall {

void Corrector::before_step(const Entity& entity) {
  surprised_ = surprised_ || short_hash(entity.state()) != hash_;
}

void Corrector::after_step(const Entity& entity) {
  hash_ = short_hash(entity.state());
  surprised_ = surprised_ || !entity.inputs().on_time() || entity.was_disturbed();
}

void Corrector::write(Tick tick, const Entity& entity, v1::OwnState& message) {
  const InputQueue& inputs = entity.inputs();
  const NumberedInput& input = inputs.applied();
  message.set_ahead(inputs.slot() - input.sequence);
  message.set_hash(hash_);
  message.set_target(entity.forced_target());

  // For a round trip after a correction, inputs carry predictions that the client has since put right.
  const bool is_stale = input.acknowledged < last_corrected_;
  if (!std::exchange(surprised_, false) && (is_stale || input.predicted_hash == hash_)) return;
  write_state_delta(entity.state().bytes(), baseline_, *message.mutable_correction());
  last_corrected_ = tick;
}

}  // namespace footfall
