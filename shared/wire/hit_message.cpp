#include "shared/wire/hit_message.h"

#include "shared/asset/limits.h"
#include "shared/wire/field_check.h"
#include "shared/wire/plain.h"

namespace footfall {

void write_hit(const LimbHit& hit, v1::Hit& message) {
  message.set_tick(hit.tick);
  message.set_victim(hit.victim);
  message.set_attacker(hit.attacker);
  message.set_hitbox(hit.hitbox);
  write_plain(hit.point, *message.mutable_point());
  message.set_cause(hit.cause);
  message.set_blocked(hit.blocked);
}

bool read_hit(const v1::Hit& message, LimbHit& hit) {
  FieldCheck check;
  hit.tick = message.tick();
  hit.victim = message.victim();
  hit.attacker = message.attacker();
  hit.hitbox = check.index(message.hitbox(), kMaxHitboxes);
  hit.point = check.bounded(message.point());
  hit.cause = message.cause();
  hit.blocked = message.blocked();
  return check.ok();
}

}  // namespace footfall
