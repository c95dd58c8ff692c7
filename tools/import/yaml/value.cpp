#include "tools/import/yaml/value.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "tools/import/source/names.h"

namespace footfall::yaml {
namespace {

std::optional<bool> parse_flag(std::string_view text) {
  for (const char* word : {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"}) {
    if (text == word) return true;
  }
  for (const char* word : {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"}) {
    if (text == word) return false;
  }
  return std::nullopt;
}

std::string describe(const Value& node) {
  if (node.is_null()) return "nothing";
  if (node.is_map()) return "a mapping";
  if (node.is_list()) return fmt::format("a list of {}", node.children->size());
  return excerpt(node.scalar);
}

/// Inside braces, the commonest slips turn part of a value into a key with no value.
std::string_view hint_for_key(const Value& entry) {
  if (!entry.is_null()) return "";
  if (entry.key.find(':') != std::string::npos) return " (a colon needs a space after it)";
  return parse_number(entry.key) ? " (decimals take a point, not a comma)" : "";
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0.0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

void Value::fail_expecting(std::string_view wanted) const {
  fail(fmt::format("expected {}{}, but found {}", wanted, key.empty() ? "" : fmt::format(" for '{}'", key),
                   describe(*this)));
}

bool Value::is_number() const {
  return is_scalar() && parse_number(scalar).has_value();
}

bool Value::is_flag() const {
  return is_scalar() && parse_flag(scalar).has_value();
}

const std::string& Value::text() const {
  if (!is_scalar() || scalar.empty()) fail_expecting("a name or text");
  return scalar;
}

double Value::number(double least, double most) const {
  const std::optional<double> value = parse_number(scalar);
  if (!value) fail_expecting("a number, such as 1.5");
  if (*value < least || *value > most) fail_expecting(fmt::format("a number from {:g} to {:g}", least, most));
  return *value;
}

float Value::real(double least, double most) const {
  return static_cast<float>(number(least, most));
}

double Value::positive() const {
  if (number() <= 0.0) fail_expecting("a number above 0");
  return number();
}

std::int32_t Value::integer() const {
  using Limits = std::numeric_limits<std::int32_t>;
  const double value = number(Limits::min(), Limits::max());
  if (value != std::floor(value)) fail_expecting("a whole number");
  return static_cast<std::int32_t>(value);
}

bool Value::flag() const {
  const std::optional<bool> value = parse_flag(scalar);
  if (!value) fail_expecting("true or false");
  return *value;
}

glm::vec3 Value::vector() const {
  const std::span<const Value> parts = tuple(3, "[x, y, z]");
  return {parts[0].real(), parts[1].real(), parts[2].real()};
}

std::span<const Value> Value::items() const {
  if (is_null()) return {};
  if (!is_list()) fail_expecting("a list, in [ ] or with '- ' before each item");
  return *children;
}

std::span<const Value> Value::entries() const {
  if (is_null()) return {};
  if (!is_map()) fail_expecting("a mapping of 'name: value' pairs");
  return *children;
}

std::span<const Value> Value::tuple(std::size_t count, std::string_view form) const {
  if (!is_list() || children->size() != count) fail_expecting(form);
  return *children;
}

std::span<const Value> Value::one_or_more() const {
  return is_list() ? items() : std::span(this, 1);
}

void Value::allow(Keys keys, Keys more_keys) const {
  for (const Value& entry : entries()) {
    if (std::ranges::count(keys, entry.key) + std::ranges::count(more_keys, entry.key) > 0) continue;
    std::vector<std::string> known(keys.begin(), keys.end());
    known.insert(known.end(), more_keys.begin(), more_keys.end());
    fail_at(entry.key_place, unknown_name("key", entry.key, known).append(hint_for_key(entry)));
  }
}

void Value::forbid(Keys keys, std::string_view reason) const {
  for (const std::string_view name : keys) {
    if (const Value* entry = find(name)) fail_at(entry->key_place, fmt::format("'{}' {}", name, reason));
  }
}

const Value* Value::find(std::string_view name) const {
  if (!is_map()) return nullptr;
  const auto found = std::ranges::find(*children, name, &Value::key);
  return found == children->end() ? nullptr : &*found;
}

const Value& Value::need(std::string_view name) const {
  const Value* entry = find(name);
  if (entry == nullptr) fail(fmt::format("the key '{}' is missing here", name));
  return *entry;
}

std::span<const Value> Value::items(std::string_view name) const {
  const Value* entry = find(name);
  return entry != nullptr ? entry->items() : std::span<const Value>();
}

std::span<const Value> Value::entries(std::string_view name) const {
  const Value* entry = find(name);
  return entry != nullptr ? entry->entries() : std::span<const Value>();
}

void Value::get(std::string_view name, bool& value) const {
  if (const Value* entry = find(name)) value = entry->flag();
}

void Value::get(std::string_view name, float& value) const {
  if (const Value* entry = find(name)) value = entry->real();
}

void Value::get(std::string_view name, double& value) const {
  if (const Value* entry = find(name)) value = entry->number();
}

void Value::get(std::string_view name, std::string& value) const {
  const Value* entry = find(name);
  if (entry != nullptr) value = entry->is_scalar() ? entry->scalar : entry->text();  // It may be empty.
}

void Value::get(std::string_view name, glm::vec3& value) const {
  if (const Value* entry = find(name)) value = entry->vector();
}

}  // namespace footfall::yaml
