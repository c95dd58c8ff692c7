#include "shared/motion/rule_senses.h"

#include <algorithm>

#include "shared/math/elementary.h"
#include "shared/motion/rule_math.h"

namespace footfall::rules {

double PlaceValue::yaw() const {
  return to_radians(wrap_degrees(rest.y));
}

PlaceValue place_of(const glm::dvec3& position, double yaw) {
  return {saturated({position.x, position.z}), {saturated(position.y), wrap_degrees(to_degrees(yaw))}};
}

PlaceValue offset(const PlaceValue& place, double right, double up, double ahead) {
  return place_of(place.position() + rotate_by_yaw({-right, up, ahead}, place.yaw()), place.yaw());
}

PlaceValue place_at(const RuleValue& vector, double height, const Context& context) {
  const glm::dvec3 away = in_world(vector, context.look()) + glm::dvec3(0.0, height, 0.0);
  return place_of(context.body.root.position + away, heading(vector, context));
}

RuleValue local(const RuleValue& vector, const Context& context) {
  return saturated(seen_after_turning(vector, context.body.root.yaw - context.look()));
}

double heading(const RuleValue& vector, const Context& context) {
  return vector == RuleValue(0.0) ? context.body.root.yaw : context.look() - bearing(vector);
}

RuleValue direction(double yaw, const Context& context) {
  return seen_after_turning({0.0, 1.0}, context.look() - yaw);
}

glm::dvec3 to_target(const Context& context) {
  const std::optional<glm::dvec3>& target = context.surroundings.target;
  return target ? *target - context.body.root.position : glm::dvec3(0.0);
}

const Obstacle& ObstacleProbe::within(double reach, const Context& context) {
  reach = std::clamp(reach, 0.0, kProbeRange);
  if (found_ && reach == reach_) return *found_;
  const Root& root = context.body.root;
  reach_ = reach;
  found_ = obstacle_ahead(context.body, context.character.capsule, context.surroundings.level, reach);
  if (!found_) found_ = {.distance = reach, .edge = to_world(root, {0.0, 0.0, reach}), .yaw = root.yaw};
  return *found_;
}

}  // namespace footfall::rules
