#include "tools/cli/demo_rules.h"

#include <glm/geometric.hpp>

#include "server/world/room.h"

namespace footfall {
namespace {

// A shot starts over the right shoulder, on the line from the page's camera through its crosshair.
// Metres, at an entity's scale of 1.
constexpr double kStandingHeight = 1.55;
constexpr double kCrouchingHeight = 1.1;
constexpr double kToTheRight = 0.5;
constexpr double kRange = 200.0;

constexpr float kLeastShotWeight = 0.5f;  // Every clip of a blend fires its events.

bool has_parameter(const Room& room, EntityId entity, std::string_view name) {
  return index_by_name(room.character_of(entity).controller.parameters, name) != kNone;
}

Ray line_of_fire(const Room& room, EntityId shooter) {
  const Input& input = room.entities().find(shooter)->step_input().input;
  const bool crouching =
      has_parameter(room, shooter, "Crouching") && room.parameter(shooter, "Crouching") != 0.0;
  const glm::dvec3 up{0.0, 1.0, 0.0};
  const glm::dvec3 right = glm::cross(aim_direction(input.look, 0.0f), up);
  const glm::dvec3 offset = (crouching ? kCrouchingHeight : kStandingHeight) * up + kToTheRight * right;
  const EntityReport report = room.read(shooter);
  return {report.root.position + report.scale * offset, aim_direction(input.look, input.pitch), kRange};
}

void shoot(Room& room, EntityId shooter) {
  const std::optional<Contact> contact = room.cast_ray(room.view_of(shooter), line_of_fire(room, shooter));
  if (!contact || !room.has(contact->entity)) return;
  room.apply({command::ReportHit{.entity = contact->entity,
                                 .attacker = shooter,
                                 .hitbox = room.character_of(contact->entity).hitboxes[contact->hitbox].name,
                                 .point = contact->point,
                                 .cause = "Rifle",
                                 .blocked = contact->blocked}});
}

void react(Room& room, const RoomEvent& happened) {
  if (!room.has(happened.entity)) return;
  if (const auto* animation = happened.as<event::Animation>()) {
    if (animation->event->name == "Shot" && animation->weight >= kLeastShotWeight)
      shoot(room, happened.entity);
  } else if (const auto* hit = happened.as<event::Hit>()) {
    if (!hit->blocked && has_parameter(room, hit->victim, "Hurt")) {
      room.apply({command::SetParameter{hit->victim, "Hurt"}});
    }
  }
}

}  // namespace

void add_demo_rules(RoomSettings& room) {
  room.hooks.on_event = react;
}

}  // namespace footfall
