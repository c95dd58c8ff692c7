#include "shared/asset/checker.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/limits.h"

namespace footfall::validation {
namespace {

constexpr float kUnitTolerance = 2e-3f;  // Of a squared length.

/// Well-formed by RFC 3629: shortest forms only, no surrogates, nothing past U+10FFFF.
bool is_utf8(std::string_view text) {
  constexpr std::uint32_t kSmallestOfLength[] = {0, 0, 0x80, 0x800, 0x10000};
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) continue;
    if (length == 1 || length > 4 || text.size() - at < length - 1) return false;
    std::uint32_t code = lead & (0x7fu >> length);
    for (std::size_t i = 1; i < length; ++i) {
      const auto next = static_cast<unsigned char>(text[at++]);
      if (std::countl_one(next) != 1) return false;
      code = code << 6 | (next & 0x3fu);
    }
    if (code < kSmallestOfLength[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
      return false;
  }
  return true;
}

}  // namespace

Checker Checker::within(std::string_view kind, std::string_view name) const {
  if (!is_utf8(name)) fail(fmt::format("one {}'s name is not valid UTF-8; rename it", kind));
  return Checker(fmt::format("{}{}{} '{}'", where_, where_.empty() ? "" : ", ", kind, name));
}

Checker Checker::within(std::string_view kind, std::size_t position) const {
  return Checker(fmt::format("{}{}{} {}", where_, where_.empty() ? "" : ", ", kind, position + 1));
}

void Checker::fail(std::string_view cause) const {
  throw Error(where_.empty() ? std::string(cause) : fmt::format("{}: {}", where_, cause));
}

void Checker::at_most(std::size_t count, std::size_t limit, std::string_view things) const {
  if (count > limit) fail(fmt::format("there are {} {}, and the limit is {}", count, things, limit));
}

void Checker::index(std::size_t value, std::size_t size, std::string_view thing) const {
  if (value < size) return;
  if (value == kNone) fail(fmt::format("the {} is missing", thing));
  fail(fmt::format("{} {} is out of range: there are {}", thing, value, size));
}

void Checker::index_or_none(Index value, std::size_t size, std::string_view thing) const {
  if (value != kNone) index(value, size, thing);
}

void Checker::between(double value, double low, double high, std::string_view what) const {
  if (value >= low && value <= high) return;
  if (!std::isfinite(value)) fail(fmt::format("{} is not a finite number", what));
  fail(fmt::format("{} is {:g}; it must be from {:g} to {:g}", what, value, low, high));
}

void Checker::number(double value, std::string_view what) const {
  between(value, -kMaxMagnitude, kMaxMagnitude, what);
}

void Checker::vector(const glm::dvec3& value, std::string_view what) const {
  for (int axis = 0; axis < 3; ++axis) number(value[axis], what);
}

void Checker::rotation(const glm::quat& value, std::string_view what) const {
  const bool is_unit = std::abs(glm::dot(value, value) - 1.0f) <= kUnitTolerance;  // False for a NaN.
  if (!is_unit) fail(fmt::format("{} is not a unit quaternion", what));
}

void Checker::text(std::string_view value, std::string_view what) const {
  if (!is_utf8(value)) fail(fmt::format("{} is not valid UTF-8", what));
}

void Checker::unique(std::vector<std::string> names, std::string_view things) const {
  std::ranges::sort(names);
  const auto twin = std::ranges::adjacent_find(names);
  if (twin != names.end()) fail(fmt::format("two {} are named '{}'; rename one", things, *twin));
}

void Checker::rising(const std::vector<Index>& values, std::size_t size, std::string_view thing) const {
  for (std::size_t i = 0; i < values.size(); ++i) {
    index(values[i], size, thing);
    if (i > 0 && values[i] <= values[i - 1]) {
      fail(fmt::format("{} {} is repeated or out of order", thing, values[i]));
    }
  }
}

void Checker::event(const Character& character, const ClipEventId& id) const {
  index(id.clip, character.clips.size(), "clip");
  index(id.event, character.clips[id.clip].events.size(), "event");
}

void Checker::numeric_parameter(const Controller& controller, Index parameter, std::string_view use) const {
  if (parameter == kNone) return;
  index(parameter, controller.parameters.size(), use);
  const Parameter& used = controller.parameters[parameter];
  if (used.type != ParameterType::kFloat && used.type != ParameterType::kInt) {
    fail(fmt::format("the {} '{}' must be a float or an int", use, used.name));
  }
}

}  // namespace footfall::validation
