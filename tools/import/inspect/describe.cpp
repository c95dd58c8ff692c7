#include "tools/import/inspect/describe.h"

#include <fmt/core.h>

namespace footfall {
namespace {

std::string describe_condition(const Controller& controller, const Condition& condition) {
  if (condition.parameter == kNone) return "(a missing parameter)";
  const std::string& name = controller.parameters[condition.parameter].name;
  const auto compared = [&](std::string_view sign) {
    return fmt::format("{} {} {:g}", name, sign, condition.threshold);
  };
  switch (condition.comparison) {
    case Comparison::kIsTrue: break;
    case Comparison::kIsFalse: return "!" + name;
    case Comparison::kGreater: return compared(">");
    case Comparison::kLess: return compared("<");
    case Comparison::kEquals: return compared("==");
    case Comparison::kNotEqual: return compared("!=");
  }
  return name;
}

}  // namespace

std::string describe_motion(const Character& character, Index index) {
  if (index == kNone) return "empty";
  const Motion& motion = character.controller.motions[index];
  if (motion.kind == MotionKind::kClip) return "clip " + character.clips[motion.clip].name;
  std::string text = fmt::format("{} of {}", motion.kind == MotionKind::kDirect ? "direct blend" : "blend",
                                 motion.children.size());
  const std::vector<Parameter>& parameters = character.controller.parameters;
  if (motion.x_parameter != kNone) text += " by " + parameters[motion.x_parameter].name;
  if (motion.y_parameter != kNone) text += " and " + parameters[motion.y_parameter].name;
  return text;
}

std::string describe_conditions(const Controller& controller, const Route& route) {
  std::string text;
  for (const Condition& condition : route.conditions) {
    text += (text.empty() ? "" : " && ") + describe_condition(controller, condition);
  }
  return text;
}

std::string describe_layer(const Controller& controller, Index index) {
  const Layer& layer = controller.layers[index];
  std::string text = layer.name;
  if (index > 0) {
    text += fmt::format(": {}, weight {:g}", layer.blend == LayerBlend::kAdditive ? "additive" : "override",
                        layer.weight);
  }
  if (layer.mask) {
    text += fmt::format(", on {} joints{}", layer.mask->joints.size(),
                        layer.mask->root_motion ? " and the root" : "");
  }
  if (layer.sync) text += ", synced to " + controller.graph_of(index).name;
  return text;
}

}  // namespace footfall
