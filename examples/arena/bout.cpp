// Two fighters that the game drives, with no network and no clock: `arena_bout examples/arena/fighter.yaml`.

#include <iostream>

#include "rules.h"
#include "shared/asset/error.h"
#include "shared/math/elementary.h"

using namespace footfall;

namespace {

constexpr double kReach = 2.0;  // Metres that a punch lunges.

/// Walks at `victim`, and punches when it is near.
void chase(Room& room, EntityId boxer, EntityId victim) {
  const glm::dvec3 gap = room.root_of(victim).position - room.root_of(boxer).position;
  command::SetInput input{.entity = boxer, .look = static_cast<float>(to_degrees(arc_tangent(gap.x, gap.z)))};
  if (glm::length(gap) > kReach) {
    input.move = {0.0f, 0.4f};
  } else {
    input.pressed = {"attack"};
  }
  room.apply({input, command::SetTarget{boxer, victim}});
}

void fight(const std::string& fighter_file) {
  Room room(arena(fighter_file, std::cout));
  const Applied spawn = room.apply({command::Spawn{.place = Root{{0.0, 0.0, -3.0}}, .player = "Red"},
                                    command::Spawn{.place = Root{{0.0, 0.0, 3.0}, kPi}, .player = "Blue"}});
  const EntityId red = spawn.spawned[0];
  const EntityId blue = spawn.spawned[1];
  const auto play = [&](int seconds, const auto& each_tick) {
    for (int i = 0; i < seconds * room.settings().tick_rate; ++i) {
      each_tick();
      room.tick();
    }
  };

  // Blue has two bullets: one for the head, and one for the chest.
  for (const float pitch : {0.5f, -2.5f}) {
    room.apply({command::SetInput{.entity = blue, .look = 180.0f, .pitch = pitch, .pressed = {"shoot"}}});
    play(2, [] {});
  }
  bool has_won = false;
  play(30, [&] {
    has_won = has_won || room.parameter(blue, "Health") == 0.0;
    if (!has_won) chase(room, red, blue);
  });
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw Error("usage: arena_bout FIGHTER_FILE");
  fight(argv[1]);
} catch (const Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
