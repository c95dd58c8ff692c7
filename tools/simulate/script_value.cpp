#include "tools/simulate/script_value.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "shared/asset/error.h"
#include "shared/asset/suggest.h"

namespace footfall::simulation {

bool Value::is_null() const {
  return json_->is_null();
}

bool Value::is_number() const {
  return json_->is_number();
}

bool Value::is_text() const {
  return json_->is_string();
}

bool Value::boolean() const {
  expect(json_->is_boolean(), "true or false");
  return json_->get<bool>();
}

double Value::number(double low, double high) const {
  expect(is_number(), "a number");
  const auto value = json_->get<double>();
  if (value < low) fail(fmt::format("{} is too small; the least is {}", value, low));
  if (value > high) fail(fmt::format("{} is too large; the most is {}", value, high));
  return value;
}

double Value::whole_number(double low, double high) const {
  const double value = number(low, high);
  expect(value == std::floor(value), "a whole number");
  return value;
}

std::string Value::text() const {
  expect(is_text(), "a name in quotes");
  return json_->get<std::string>();
}

std::vector<Value> Value::items() const {
  expect(json_->is_array(), "a list, in [ ]");
  std::vector<Value> values;
  for (const Json& item : *json_) values.emplace_back(item, place_, path_);
  return values;
}

std::vector<double> Value::numbers(std::size_t count, double low, double high) const {
  expect(json_->is_array() && json_->size() == count, fmt::format("a list of {} numbers", count));
  std::vector<double> values;
  for (const Value& item : items()) values.push_back(item.number(low, high));
  return values;
}

std::vector<std::pair<std::string, Value>> Value::members() const {
  expect(json_->is_object(), "an object, in { }");
  std::vector<std::pair<std::string, Value>> values;
  for (const auto& [key, member] : json_->get_ref<const Json::object_t&>()) {
    values.emplace_back(key, Value(member, place_, path_.empty() ? key : path_ + "." + key));
  }
  return values;
}

std::optional<Value> Value::find(std::string_view key) const {
  for (auto& [name, member] : members()) {
    if (name == key) return std::move(member);
  }
  return std::nullopt;
}

Value Value::at(std::string_view key) const {
  std::optional<Value> member = find(key);
  if (!member) fail(fmt::format("'{}' is missing", key));
  return std::move(*member);
}

double Value::number_or(std::string_view key, double fallback, double low, double high) const {
  const std::optional<Value> member = find(key);
  return member ? member->number(low, high) : fallback;
}

void Value::allow(const std::vector<std::string>& keys) const {
  for (const auto& [key, member] : members()) static_cast<void>(choose("key", key, keys));
}

std::size_t Value::choose(std::string_view kind, std::string_view name,
                          const std::vector<std::string>& known) const {
  const auto found = std::ranges::find(known, name);
  if (found == known.end()) fail(unknown_name(kind, name, known));
  return static_cast<std::size_t>(found - known.begin());
}

std::string Value::placed(std::string_view message) const {
  return fmt::format("{}: {}{}{}", place_, path_, path_.empty() ? "" : ": ", message);
}

void Value::fail(std::string_view message) const {
  throw Error(placed(message));
}

void Value::expect(bool holds, std::string_view wanted) const {
  if (holds) return;
  constexpr std::size_t kMostShown = 40;
  const std::string found = json_->dump(-1, ' ', true);
  fail(fmt::format("expected {}, but found {}{}", wanted, found.substr(0, kMostShown),
                   found.size() > kMostShown ? "..." : ""));
}

}  // namespace footfall::simulation
