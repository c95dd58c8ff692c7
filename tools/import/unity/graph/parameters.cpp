#include "tools/import/unity/graph/parameters.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "shared/asset/suggest.h"
#include "tools/import/source/names.h"
#include "tools/import/unity/graph/assets.h"

namespace footfall::unity {
namespace {

/// Unity holds these as 32-bit floats, and may write an infinite one.
double read_float(const Node& node) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  const double value = node.number();
  return std::isnan(value) ? 0.0 : static_cast<float>(std::clamp(value, -kLargest, kLargest));
}

Parameter read_parameter(const Node& item, Report& report) {
  const std::string name = item["m_Name"].name();
  switch (const std::int64_t type = item["m_Type"].integer(1)) {
    case 1: break;
    case 3:
      return {name, ParameterType::kInt,
              static_cast<double>(static_cast<std::int32_t>(item["m_DefaultInt"].integer()))};
    case 4: return {name, ParameterType::kBool, item["m_DefaultBool"].flag() ? 1.0 : 0.0};
    case 9: return {name, ParameterType::kTrigger, item["m_DefaultBool"].flag() ? 1.0 : 0.0};
    default:
      report.warn(item.place(), subject_of("parameter", name),
                  fmt::format("its type, {}, is unknown, so it is a float", type));
  }
  return {name, ParameterType::kFloat, read_float(item["m_DefaultFloat"])};
}

std::optional<Comparison> comparison_of(std::int64_t mode) {
  switch (mode) {
    case 1: return Comparison::kIsTrue;
    case 2: return Comparison::kIsFalse;
    case 3: return Comparison::kGreater;
    case 4: return Comparison::kLess;
    case 6: return Comparison::kEquals;
    case 7: return Comparison::kNotEqual;
    default: return std::nullopt;
  }
}

bool suits(Comparison comparison, ParameterType type) {
  if (comparison == Comparison::kIsTrue || comparison == Comparison::kIsFalse) {
    return type == ParameterType::kBool || type == ParameterType::kTrigger;
  }
  const bool is_order = comparison == Comparison::kGreater || comparison == Comparison::kLess;
  return type == ParameterType::kInt || (type == ParameterType::kFloat && is_order);
}

}  // namespace

Parameters::Parameters(const Node& list, Report& report) : report_(report) {
  if (list.size() > kMaxParameters) {
    fail_at(list.place(),
            fmt::format("there are {} parameters, and the limit is {}", list.size(), kMaxParameters));
  }
  for (const Node item : list) parameters_.push_back(read_parameter(item, report));
  const std::vector<std::string> names = unique_names(names_of(parameters_), "parameter");
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::string& name = parameters_[i].name;
    by_name_.emplace(name, static_cast<Index>(i));
    if (name == names[i]) continue;
    report.warn(list.place(), subject_of("parameter", name),
                fmt::format("its name is empty or taken, so it is called '{}'", names[i]));
    name = names[i];
  }
}

Index Parameters::find(const Node& name, ParameterType type, const std::string& subject,
                       std::string_view outcome) const {
  const Index index = index_of(name);
  if (index != kNone && parameters_[index].type == type) return index;
  refuse(name, subject, outcome);
  return kNone;
}

Condition Parameters::condition(const Node& item, const std::string& subject) const {
  const Node name = item["m_ConditionEvent"];
  const Index index = index_of(name);
  const std::optional<Comparison> comparison = comparison_of(item["m_ConditionMode"].integer());
  if (index == kNone || !comparison || !suits(*comparison, parameters_[index].type)) {
    refuse(name.exists() ? name : item, subject, "a transition is never taken");
    return {};
  }
  const bool is_flag = suits(Comparison::kIsTrue, parameters_[index].type);
  return {index, *comparison, is_flag ? 0.0 : read_float(item["m_EventTreshold"])};
}

Index Parameters::index_of(const Node& name) const {
  const auto found = by_name_.find(name.name());
  return found == by_name_.end() ? kNone : found->second;
}

void Parameters::refuse(const Node& name, const std::string& subject, std::string_view outcome) const {
  constexpr std::array<std::string_view, 4> kTypes{"a float", "an int", "a bool", "a trigger"};
  const Index index = index_of(name);
  const std::string cause = index == kNone
                                ? "does not exist"
                                : fmt::format("is {}, which does not suit this use",
                                              kTypes[static_cast<std::size_t>(parameters_[index].type)]);
  report_.warn(
      name.place(), subject,
      fmt::format("{}: the parameter '{}' {}; choose it again in Unity", outcome, name.name(), cause));
}

}  // namespace footfall::unity
