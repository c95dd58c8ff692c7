#include "tools/load/threshold.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/asset/suggest.h"
#include "tools/import/source/names.h"
#include "tools/import/yaml/value.h"

namespace footfall::load {
namespace {

constexpr std::array<std::string_view, 5> kRelations = {"<", "<=", "==", ">=", ">"};

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace

Threshold parse_threshold(std::string_view text) {
  const std::size_t start = std::min(text.find_first_of("<=>!"), text.size());
  const std::size_t end = std::min(text.find_first_not_of("<=>!", start), text.size());
  const std::string_view relation = text.substr(start, end - start);
  const std::optional<double> bound = yaml::parse_number(trimmed(text.substr(end)));
  if (std::ranges::count(kRelations, relation) == 0 || !bound) {
    throw Error(
        fmt::format("{} is no threshold; write a figure, then <, <=, ==, >= or >, then a plain number, "
                    "as in 'server_tick_ms.p99 < 20'",
                    excerpt(text)));
  }

  const std::string figure(trimmed(text.substr(0, start)));
  const std::vector<std::string> names = names_of(figures_of({}));
  if (std::ranges::count(names, figure + ".p99") > 0) {
    throw Error(fmt::format("'{0}' has three figures; write {0}.p50, {0}.p99 or {0}.max", figure));
  }
  if (std::ranges::count(names, figure) == 0) throw Error(unknown_name("figure", printable(figure), names));
  return {figure, std::string(relation), *bound};
}

Verdict judge(const Threshold& threshold, const Summary& summary) {
  const std::vector<Figure> figures = figures_of(summary);
  const auto figure = std::ranges::find(figures, threshold.figure, &Figure::name);
  if (figure == figures.end() || !figure->is_measured) return {threshold};
  const double value = figure->value;
  const char found = value == threshold.bound ? '=' : value < threshold.bound ? '<' : '>';
  return {threshold, value, threshold.relation.find(found) != std::string::npos};
}

}  // namespace footfall::load
