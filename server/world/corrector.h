#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "footfall/v1/play.pb.h"
#include "server/world/entity.h"

namespace footfall {

/// Keeps the client that predicts an entity right. Each input says what state it should lead to, so a wrong
/// prediction is answered with the exact state in that very tick's snapshot, and nobody has to ask.
class Corrector {
 public:
  // Call both in every tick, whether or not it has a snapshot.
  void before_step(const Entity& entity);
  void after_step(const Entity& entity);

  /// Fills a cleared message, which the client must be sent.
  void write(Tick tick, const Entity& entity, v1::OwnState& message);

 private:
  std::uint32_t hash_ = 0;  ///< After the last step.
  bool surprised_ = true;   ///< Since the last snapshot, something other than its inputs has changed it.
  Tick last_corrected_ = 0;
  std::vector<std::byte> baseline_;
};

}  // namespace footfall
