#include "shared/asset/suggest.h"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

namespace footfall {
namespace {

constexpr std::size_t kMostChoicesShown = 16;
constexpr std::size_t kLongestComparedName = 128;  // The comparison is quadratic.

std::string folded(std::string_view text) {
  std::string lower(text.substr(0, kLongestComparedName));
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

/// Insertions, deletions, substitutions and swaps of neighbours that turn `from` into `to`.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::vector<std::size_t>> cost(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const std::size_t substitution = cost[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, substitution});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

}  // namespace

const std::string* closest_name(std::string_view name, std::span<const std::string> known) {
  const std::string typed = folded(name);
  const std::string* best = nullptr;
  std::size_t best_distance = std::max<std::size_t>(1, typed.size() / 3) + 1;
  for (const std::string& candidate : known) {
    const std::string lower = folded(candidate);
    // Joint names often carry a namespace, as in mixamorig:Hips, which people leave out.
    const std::size_t distance = lower.ends_with(":" + typed) ? 1 : edit_distance(typed, lower);
    if (distance < best_distance) {
      best = &candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string> known) {
  std::string message = fmt::format("unknown {} '{}'; ", kind, name);
  if (known.empty()) return message + "there are none";
  if (const std::string* near = closest_name(name, known))
    return message + fmt::format("did you mean '{}'?", *near);
  const std::size_t shown = std::min(known.size(), kMostChoicesShown);
  for (std::size_t i = 0; i < shown; ++i) message += (i == 0 ? "the choices are " : ", ") + known[i];
  if (shown < known.size()) message += fmt::format(" and {} more", known.size() - shown);
  return message;
}

}  // namespace footfall
