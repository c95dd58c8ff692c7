// The `when` of a transition: tests of parameters, joined by && and ||.

#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "tools/import/character/draft.h"

namespace footfall::yaml {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = text.find(separator); end != text.npos; end = text.find(separator)) {
    pieces.push_back(trimmed(text.substr(0, end)));
    text.remove_prefix(end + separator.size());
  }
  pieces.push_back(trimmed(text));
  return pieces;
}

std::string_view type_name(ParameterType type) {
  constexpr std::string_view kNames[] = {"a float", "an int", "a bool", "a trigger"};
  return kNames[static_cast<std::size_t>(type)];
}

class TestReader {
 public:
  TestReader(const Value& when, const Controller& controller)
      : when_(when), parameters_(controller.parameters) {}

  [[nodiscard]] Condition read(std::string_view test) const {
    if (index_by_name(parameters_, test) != kNone) return read_flag(test, true);
    const std::size_t sign = test.find_first_of("<>=!");
    if (sign == test.npos) return read_flag(test, true);
    if (sign == 0 && test[0] == '!') return read_flag(trimmed(test.substr(1)), false);
    const std::size_t end = std::min(test.find_first_not_of("<>=!", sign), test.size());
    return read_comparison(trimmed(test.substr(0, sign)), test.substr(sign, end - sign),
                           trimmed(test.substr(end)));
  }

 private:
  /// `piece` is a view into the text.
  [[noreturn]] void fail(std::string_view piece, std::string_view message) const {
    Place place = when_.place;
    place.column += static_cast<int>(piece.data() - when_.scalar.data());
    fail_at(place, message);
  }

  [[nodiscard]] Index parameter(std::string_view name) const {
    const Index index = index_by_name(parameters_, name);
    if (index != kNone) return index;
    if (name.empty() || name.find_first_of("()&|") != name.npos || name.find(" and ") != name.npos ||
        name.find(" or ") != name.npos) {
      fail(name,
           "expected a parameter's name; join tests such as Jump or Speed > 1 with && and ||, without "
           "brackets");
    }
    fail(name, unknown_name("parameter", name, names_of(parameters_)));
  }

  [[nodiscard]] Condition read_flag(std::string_view name, bool wanted) const {
    const Index index = parameter(name);
    const ParameterType type = parameters_[index].type;
    if (type == ParameterType::kFloat || type == ParameterType::kInt) {
      fail(name, fmt::format("'{0}' is {1}, so compare it, as in {0} > 0", name, type_name(type)));
    }
    if (type == ParameterType::kTrigger && !wanted)
      fail(name, "a trigger can only be tested for being set; use a bool");
    return {index, wanted ? Comparison::kIsTrue : Comparison::kIsFalse};
  }

  [[nodiscard]] Condition read_comparison(std::string_view name, std::string_view sign,
                                          std::string_view value) const {
    const Index index = parameter(name);
    const ParameterType type = parameters_[index].type;
    const bool equality = sign == "==" || sign == "!=";
    if (!equality && sign != "<" && sign != ">" && sign != "<=" && sign != ">=") {
      fail(sign, fmt::format("unknown comparison '{}'; use <, <=, >, >=, == or !=", sign));
    }
    if (type == ParameterType::kBool || type == ParameterType::kTrigger) {
      if (equality && (value == "true" || value == "false"))
        return read_flag(name, (sign == "==") == (value == "true"));
      fail(name, fmt::format("'{}' is {}, so test it by its name alone", name, type_name(type)));
    }
    const std::optional<double> number = parse_number(value);
    if (!number || std::abs(*number) > std::numeric_limits<std::int32_t>::max()) {
      fail(value, fmt::format("expected a number, but found '{}'; join tests with && and ||", value));
    }
    if (type == ParameterType::kInt && *number != std::floor(*number)) {
      fail(value, fmt::format("'{}' is an int, so compare it with a whole number", name));
    }
    if (equality) {
      if (type == ParameterType::kFloat)
        fail(sign, fmt::format("'{}' is a float, so compare it with < or >", name));
      return {index, sign == "==" ? Comparison::kEquals : Comparison::kNotEqual, *number};
    }
    // Comparisons are strict, so an inclusive one moves its threshold to the neighbouring value.
    const double outward = sign.size() == 1 ? 0.0 : sign[0] == '>' ? -1.0 : 1.0;
    double threshold = *number + outward;
    if (type == ParameterType::kFloat) {
      const auto rounded = static_cast<float>(*number);
      threshold = outward == 0.0 ? rounded : std::nextafter(rounded, static_cast<float>(outward) * HUGE_VALF);
    }
    return {index, sign[0] == '>' ? Comparison::kGreater : Comparison::kLess, threshold};
  }

  const Value& when_;
  const std::vector<Parameter>& parameters_;
};

}  // namespace

Index read_parameter(const Value& name, const Controller& controller, ParameterType type) {
  const Index index = name.index_in(controller.parameters, "parameter");
  const ParameterType found = controller.parameters[index].type;
  if (found != type)
    name.fail(fmt::format("'{}' is {}, but this needs {}", name.scalar, type_name(found), type_name(type)));
  return index;
}

std::vector<std::vector<Condition>> read_conditions(const Value& when, const Controller& controller) {
  const TestReader reader(when, controller);
  std::vector<std::vector<Condition>> alternatives;
  for (const std::string_view alternative : split(when.text(), "||")) {
    std::vector<Condition>& conditions = alternatives.emplace_back();
    for (const std::string_view test : split(alternative, "&&")) conditions.push_back(reader.read(test));
  }
  return alternatives;
}

}  // namespace footfall::yaml
