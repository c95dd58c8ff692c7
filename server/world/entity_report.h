#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>

#include "shared/asset/controller.h"
#include "shared/math/transform.h"
#include "shared/wire/protocol.h"

// What a game reads of an entity. Views are into its character, and last as long as that does.

namespace footfall {

/// An entity's exact state, with every command so far in effect.
struct EntityReport {
  struct Parameter {
    std::string_view name;
    ParameterType type = ParameterType::kFloat;
    double value = 0.0;
  };
  struct Variable {
    std::string_view name;
    std::variant<double, glm::dvec2, Root> value;  ///< As in `command::SetVariable`.
  };
  struct Curve {
    std::string_view name;
    float value = 0.0f;
  };
  struct Layer {
    std::string_view name;
    double weight = 1.0;
    std::string_view state;  ///< Empty in a layer with no states.
    std::string_view tag;
    double time = 0.0;      ///< Normalised, not wrapped.
    std::string_view next;  ///< Empty outside a transition.
    double next_time = 0.0;
    double progress = 0.0;
  };

  EntityId id = 0;
  std::string_view character;
  std::string player;
  bool connected = false;  ///< A live stream drives it.
  Root root;
  glm::dvec3 velocity{0.0};  ///< Metres a second, over the last tick.
  bool grounded = true;
  EntityId target = 0;  ///< What it was locked on to in the last tick.
  double speed = 1.0;
  double scale = 1.0;
  std::string_view clip_override;  ///< Empty for none.
  std::vector<Parameter> parameters;
  std::vector<Variable> variables;
  std::vector<Curve> curves;
  std::vector<Layer> layers;
};

struct WorldJoint {
  std::string_view name;
  glm::dvec3 position{0.0};  ///< Metres.
  glm::quat rotation{1.0f, 0.0f, 0.0f, 0.0f};
};

}  // namespace footfall
