#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "server/world/served_character.h"
#include "shared/wire/entity_encoder.h"
#include "shared/wire/joint_encoder.h"

namespace footfall {

/// What posing an entity takes, beyond the entity. Keep one for each thread.
struct PoseContext {
  const Level* level = nullptr;
  PoseScratch scratch;
  Posture posture;
};

/// An entity's records, at each pace and in each form that some client wants. Each is encoded once and copied
/// to all who take it, and one that nobody takes is dropped. Asking again in the same tick writes nothing.
class Feeds {
 public:
  /// `character` outlives this.
  explicit Feeds(const ServedCharacter& character);

  /// Takes the entity's values. Call it in every tick.
  void advance(Tick tick, const EntitySteps& steps, EncoderScratch& scratch);

  void prefetch() const { every_tick_.encoder.prefetch(); }

  /// The encoder that has a record in this tick and then in one of every `period`. Good until the next call.
  [[nodiscard]] EntityEncoder& encoder(std::uint32_t period = 1) {
    return period == 1 ? every_tick_.encoder : slow_feed(period).encoder;
  }

  /// The same for its joints. The first call in a tick poses the entity.
  [[nodiscard]] JointEncoder& joints(std::uint32_t period, PoseContext& context);

  /// How much it has lately done that could not be predicted, as bytes in a tick, plus 1.
  [[nodiscard]] float change() const { return change_; }

  /// How many encoders of either kind it keeps.
  [[nodiscard]] std::size_t encoder_count() const;

 private:
  struct Feed {
    EntityEncoder encoder;
    std::unique_ptr<JointEncoder> joints;
    Tick tick = 0;              ///< Of its record.
    bool taken = true;          ///< Whether anyone has asked for that record,
    bool joints_taken = false;  ///< and for its joints.

    void advance(Tick now, const EntitySteps& steps, EncoderScratch& scratch);
  };

  [[nodiscard]] Feed& slow_feed(std::uint32_t period);
  void pose(PoseContext& context);

  const ServedCharacter* character_;
  Feed every_tick_;
  std::vector<Feed> slower_;
  float change_ = 1.0f;
  Tick posed_ = 0;
  std::vector<JointPose> pose_;  ///< As of `posed_`.
};

}  // namespace footfall
