#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "shared/asset/index.h"

namespace footfall {

enum class RuleType : std::uint8_t { kNumber, kBool, kVector, kPlace };

/// Every value in a rule is a pair. A number is (n, 0) and a bool is (0 or 1, 0), so one instruction serves
/// numbers and vectors alike, and no code, however made, can mistake a type. A place takes two values:
/// (x, z) and then (y, yaw in degrees), in world space.
using RuleValue = glm::dvec2;

/// Results saturate here: within a float's range, and far from overflowing a double when multiplied.
inline constexpr double kMaxRuleMagnitude = 1e30;

enum class Op : std::uint8_t;  // In op.h, which few need.

struct Instruction {
  Op op{};
  Index operand = 0;
  double constant = 0.0;  ///< For the few that take one; within kMaxRuleMagnitude.

  bool operator==(const Instruction&) const = default;
};

struct Rule {
  std::vector<Instruction> code;  ///< Starts and ends with an empty stack, at most kMaxRuleStack deep.

  bool operator==(const Rule&) const = default;
};

/// A place's second value is in the variable after it.
struct Variable {
  std::string name;  ///< Empty for one that the compiler adds, such as a timer's.
  RuleType type = RuleType::kNumber;
  RuleValue initial{0.0};  ///< Within kMaxRuleMagnitude.

  bool operator==(const Variable&) const = default;
};

/// The states of one layer that have some name or tag.
struct StateSet {
  Index layer = 0;
  std::vector<Index> states;  ///< Rising.

  bool operator==(const StateSet&) const = default;
};

/// A bool variable that is true in the tick after one of some events.
struct EventFlag {
  Index variable = 0;
  std::vector<ClipEventId> events;

  bool operator==(const EventFlag&) const = default;
};

/// A character's rules, compiled.
struct Controls {
  std::vector<std::string> buttons;  ///< Button i is bit i of an input's `buttons`.
  std::vector<Variable> variables;
  std::vector<StateSet> state_sets;
  std::vector<Rule> rules;        ///< Run in order, once a tick.
  std::vector<std::string> axes;  ///< Axis i is element i of an input's `axes`.
  std::vector<EventFlag> event_flags;

  bool operator==(const Controls&) const = default;
};

}  // namespace footfall
