#pragma once

#include <functional>
#include <string>
#include <vector>

#include "shared/motion/step.h"

namespace footfall {

/// One entity, played by the names of its buttons, parameters and states.
class Player {
 public:
  explicit Player(std::shared_ptr<const Character> character, Level level = {});

  /// Holds just these buttons from now on.
  void hold(const std::vector<std::string>& buttons);

  void tick();
  void run(double seconds);

  /// Gives the seconds that passed. Fails the test after five.
  double run_until(const std::function<bool()>& is_done);

  void set_scale(double scale);

  [[nodiscard]] const Body& body() const { return entity_.body(); }
  [[nodiscard]] glm::dvec3 position() const { return body().root.position; }
  [[nodiscard]] double yaw() const;    ///< Degrees.
  [[nodiscard]] double speed() const;  ///< Metres a second along the ground.
  [[nodiscard]] double parameter(const std::string& name) const;
  [[nodiscard]] LayerStatus base() const;

  /// The state that the first layer is in, or is heading for.
  [[nodiscard]] std::string state() const;

  /// World space.
  [[nodiscard]] glm::dvec3 joint(const std::string& name) const;

  Input input;
  std::optional<glm::dvec3> target;
  int rate = kDefaultTickRate;

 private:
  Archetype archetype_;
  Level level_;
  EntityState entity_{archetype_, level_.spawns().empty() ? Root{} : level_.spawns().front()};
  StepOutput output_;
};

/// A floor at height 0 with `box` on or above it, and a spawn point at the origin.
[[nodiscard]] Level level_with(const LevelBox& box);

}  // namespace footfall
