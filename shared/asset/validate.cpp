#include "shared/asset/validate.h"

#include <cmath>
#include <limits>

#include "shared/asset/checker.h"
#include "shared/asset/limits.h"
#include "shared/asset/suggest.h"

namespace footfall {
namespace validation {
namespace {

void check_counts(const Character& character, const Checker& check) {
  const Controller& controller = character.controller;
  check.at_most(character.skeleton.size(), kMaxJoints, "joints");
  check.at_most(character.clips.size(), kMaxClips, "clips");
  check.at_most(character.curves.size(), kMaxCurves, "curves");
  check.at_most(character.ik_chains.size(), kMaxIkChains, "IK chains");
  check.at_most(controller.parameters.size(), kMaxParameters, "parameters");
  check.at_most(controller.layers.size(), kMaxLayers, "layers");
  check.at_most(controller.motions.size(), kMaxListSize, "motions");
  check.at_most(controller.overrides.size(), kMaxListSize, "overrides");
  check.require(!controller.layers.empty(), "the controller has no layer; it needs one");
}

void check_settings(const Character& character, const Checker& check) {
  check.text(character.name, "the character's name");
  check.enumerator(character.root_motion, RootMotionMode::kOff, "root motion mode");
  check.between(character.precision.phase_bits, 8, 22, "the number of phase bits");
  check.between(character.precision.weight_bits, 8, 16, "the number of weight bits");
}

void check_skeleton(const Skeleton& skeleton, const Checker& whole) {
  for (std::size_t i = 0; i < skeleton.size(); ++i) {
    const Joint& joint = skeleton[i];
    const Checker check = whole.within("joint", joint.name);
    check.require(joint.parent == kNone || joint.parent < i, "its parent must come before it");
    check.vector(joint.rest.translation, "the rest translation");
    check.rotation(joint.rest.rotation, "the rest rotation");
    check.vector(joint.rest.scale, "the rest scale");
  }
  whole.unique(names_of(skeleton), "joints");
}

void check_parameter(const Parameter& parameter, const Checker& check) {
  using IntLimits = std::numeric_limits<std::int32_t>;
  using FloatLimits = std::numeric_limits<float>;
  check.enumerator(parameter.type, ParameterType::kTrigger, "type");
  const double value = parameter.initial;
  if (parameter.type == ParameterType::kFloat) {
    check.between(value, FloatLimits::lowest(), FloatLimits::max(), "the initial value");
  } else if (parameter.type == ParameterType::kInt) {
    check.between(value, IntLimits::min(), IntLimits::max(), "the initial value");
    check.require(value == std::floor(value), "the initial value must be a whole number");
  } else {
    check.require(value == 0.0 || value == 1.0, "the initial value must be true or false");
  }
}

void check_curve(const Curve& curve, const std::vector<Parameter>& parameters, const Checker& check) {
  check.number(curve.rest, "the rest value");
  if (curve.parameter == kNone) return;
  check.index(curve.parameter, parameters.size(), "parameter");
  const Parameter& driven = parameters[curve.parameter];
  check.require(driven.type == ParameterType::kFloat && driven.name == curve.name,
                "it can only drive a float parameter of the same name");
}

void check_ik_chain(const Character& character, const IkChain& chain, const Checker& check) {
  const Skeleton& skeleton = character.skeleton;
  for (const Index joint : {chain.upper, chain.middle, chain.tip})
    check.index(joint, skeleton.size(), "joint");
  check.require(descends_from(skeleton, chain.middle, chain.upper),
                "the middle joint must be below the upper joint in the skeleton");
  check.require(descends_from(skeleton, chain.tip, chain.middle),
                "the tip must be below the middle joint in the skeleton");
  check.index_or_none(chain.target.space, skeleton.size(), "target joint");
  check.vector(chain.target.position, "the target position");
  check.rotation(chain.target.rotation, "the target rotation");
  check.vector(chain.target.hint, "the hint");
  for (const IkWeight& weight : {chain.position_weight, chain.rotation_weight, chain.hint_weight}) {
    check.number(weight.constant, "a weight");
    check.index_or_none(weight.parameter, character.controller.parameters.size(), "weight parameter");
    check.index_or_none(weight.curve, character.curves.size(), "weight curve");
  }
}

void check_overrides(const Character& character, const Checker& whole) {
  const Controller& controller = character.controller;
  for (const ClipOverride& table : controller.overrides) {
    const Checker check = whole.within("override", table.name);
    check.require(table.clips.size() == character.clips.size(), "it needs one entry for each clip");
    for (const Index clip : table.clips) check.index(clip, character.clips.size(), "clip");
  }
  whole.index_or_none(controller.initial_override, controller.overrides.size(), "initial override");
}

void check_character(const Character& character) {
  const Checker check("");
  const std::vector<Parameter>& parameters = character.controller.parameters;
  check_counts(character, check);
  check_settings(character, check);
  check_skeleton(character.skeleton, check);
  for (const Parameter& parameter : parameters) {
    check_parameter(parameter, check.within("parameter", parameter.name));
  }
  check.unique(names_of(parameters), "parameters");
  for (const Curve& curve : character.curves)
    check_curve(curve, parameters, check.within("curve", curve.name));
  check.unique(names_of(character.curves), "curves");
  check_clips(character);
  check_layers(character);
  check_motions(character);
  check_overrides(character, check);
  for (const IkChain& chain : character.ik_chains) {
    check_ik_chain(character, chain, check.within("IK chain", chain.name));
  }
  check_fittings(character);
  check_controls(character);
}

}  // namespace
}  // namespace validation

void validate(const Character& character) {
  validation::check_character(character);
}

}  // namespace footfall
