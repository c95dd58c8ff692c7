// The whole game. Health is a parameter of the character, whose graph does the flinching and the dying.

#include "rules.h"

#include <algorithm>

#include "tools/import/character/load_character.h"

using namespace footfall;

namespace {

constexpr double kFullHealth = 100.0;
constexpr double kKnockback = 3.0;  // Metres a second.
constexpr double kEyeHeight = 1.6;  // Metres.

double damage_of(const event::Hit& hit) {
  if (hit.cause == "Fist") return 25.0;
  return hit.limb == "Head" ? 50.0 : 20.0;
}

/// Fires along the player's aim, at the room as they saw it. What it reports comes back as a Hit.
void shoot(Room& room, EntityId shooter, const event::ButtonPressed& press) {
  if (room.parameter(shooter, "Health") == 0.0) return;
  const Ray ray{press.root.position + glm::dvec3(0.0, kEyeHeight, 0.0),
                aim_direction(press.look, press.pitch)};
  const std::optional<Contact> contact = room.cast_ray({press.view_tick, shooter}, ray);
  if (!contact || contact->entity == 0) return;
  const std::string& limb = room.character_of(contact->entity).hitboxes[contact->hitbox].name;
  room.apply({command::ReportHit{contact->entity, shooter, limb, contact->point, "Shot"}});
}

void wound(Room& room, const event::Hit& hit, std::ostream& commentary) {
  const double health = std::max(0.0, room.parameter(hit.victim, "Health") - damage_of(hit));
  const glm::dvec3 backward = rotate_by_yaw({0.0, 0.0, -kKnockback}, room.root_of(hit.victim).yaw);
  room.apply({command::SetParameter{hit.victim, "Health", health},
              command::SetParameter{hit.victim, "Hurt", health > 0.0 ? 1.0 : 0.0},
              command::AddImpulse{hit.victim, backward}});
  commentary << room.read(hit.victim).player << " takes a " << hit.cause << " to the " << hit.limb << ": "
             << health << " left\n";
}

void respawn(Room& room, EntityId fighter, std::ostream& commentary) {
  room.apply({command::Teleport{fighter, {0.0, 0.0, 0.0}},
              command::SetParameter{fighter, "Health", kFullHealth}, command::Play{fighter, "Move"}});
  commentary << room.read(fighter).player << " is back\n";
}

void react(Room& room, const RoomEvent& news, std::ostream& commentary) {
  if (!room.has(news.entity)) return;
  if (const auto* press = news.as<event::ButtonPressed>(); press && press->button == "shoot") {
    shoot(room, news.entity, *press);
  } else if (const auto* hit = news.as<event::Hit>()) {
    wound(room, *hit, commentary);
  } else if (const auto* entered = news.as<event::StateEntered>(); entered && entered->state == "Dead") {
    commentary << room.read(news.entity).player << " is down\n";
  } else if (const auto* cue = news.as<event::Animation>(); cue && cue->event->name == "CountedOut") {
    respawn(room, news.entity, commentary);
  }
}

Status admit(const Room& /*room*/, Admission& admission) {
  for (command::Spawn& spawn : admission.spawns) {
    if (spawn.player.empty()) spawn.player = "A stranger";
  }
  if (admission.spawns.size() > 1) return {StatusCode::kPermissionDenied, "one fighter each"};
  return {};
}

}  // namespace

RoomSettings arena(const std::string& fighter_file, std::ostream& commentary) {
  RoomSettings settings{.name = "arena", .push_apart = true};
  settings.characters = {std::make_shared<ServedCharacter>(load_character(fighter_file).character)};
  settings.hooks.on_join = admit;
  settings.hooks.on_event = [&commentary](Room& room, const RoomEvent& news) {
    react(room, news, commentary);
  };
  return settings;
}
