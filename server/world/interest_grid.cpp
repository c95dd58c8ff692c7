#include "server/world/interest_grid.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include <glm/geometric.hpp>

namespace footfall {
namespace {

constexpr std::uint64_t kRowLength = std::uint64_t{1} << 32;  // Cells are numbered along rows.
constexpr double kFarthestCell = 1 << 30;

/// Of a cell, over the outer radius. With this to spare, no rounding puts a point in range two cells away.
constexpr double kCellRatio = 1.001;

constexpr std::uint64_t kGoldenFraction = 0x9E3779B97F4A7C15;  // Of 2^64, for Fibonacci hashing.

/// Centres in one cell. For fewer, a tree costs more than it saves.
constexpr std::size_t kLeastForTree = 4;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

double square(double value) {
  return value * value;
}

double square_between(const glm::dvec2& first, const glm::dvec2& second) {
  return square(first.x - second.x) + square(first.y - second.y);
}

}  // namespace

InterestGrid::InterestGrid(const Radii& radii)
    : radii_(radii),
      cells_per_metre_(std::min(1.0 / (radii.outer * kCellRatio), std::numeric_limits<double>::max())) {
  rebuild({});
}

std::uint64_t InterestGrid::cell_of(const glm::dvec2& point) const {
  const auto along = [&](double metres) -> std::uint64_t {
    const double cells = std::clamp(metres * cells_per_metre_, -kFarthestCell, kFarthestCell);
    return static_cast<std::uint32_t>(cells + (kFarthestCell + 1.0));
  };
  return along(point.y) * kRowLength + along(point.x);
}

std::uint32_t InterestGrid::bucket_of(std::uint64_t cell) const {
  return static_cast<std::uint32_t>(cell * kGoldenFraction >> (64 - bucket_bits_));
}

void InterestGrid::rebuild(std::span<const glm::dvec2> points) {
  bucket_bits_ = static_cast<int>(std::bit_width(points.size() / 2 | 1));
  starts_.assign((std::size_t{1} << bucket_bits_) + 1, 0);
  buckets_.resize(points.size());
  slots_.resize(points.size());

  for (std::size_t i = 0; i < points.size(); ++i) {
    buckets_[i] = bucket_of(cell_of(points[i]));
    ++starts_[buckets_[i]];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (auto i = static_cast<std::uint32_t>(points.size()); i-- > 0;) {
    slots_[--starts_[buckets_[i]]] = {points[i], i};
  }
}

template <typename Visit>
void InterestGrid::visit_around(std::uint64_t cell, const Visit& visit) const {
  for (const std::uint64_t middle : {cell - kRowLength, cell, cell + kRowLength}) {
    for (const std::uint64_t near : {middle - 1, middle, middle + 1}) {
      const std::uint32_t bucket = bucket_of(near);
      visit(std::span(slots_).subspan(starts_[bucket], starts_[bucket + 1] - starts_[bucket]));
    }
  }
}

void InterestGrid::find_around(const glm::dvec2& centre, Search& search) const {
  const double limit = square(radii_.outer);
  visit_around(cell_of(centre), [&](std::span<const Slot> slots) {
    // About a third are in range, so a branch on that would often be mispredicted.
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < slots.size(); ++i) {
      search.in_range_[count] = i;
      count += square_between(slots[i].point, centre) <= limit ? 1U : 0U;
    }
    for (const std::uint32_t i : std::span(search.in_range_).first(count)) {
      const auto& [point, index] = slots[i];
      const double found = square_between(point, centre);
      search.squares_[index] =
          search.found_.contains(index) ? std::min(found, search.squares_[index]) : found;
      search.found_.insert(index);
    }
  });
}

void InterestGrid::find_around(std::span<glm::dvec2> centres, Search& search) const {
  if (centres.size() < kLeastForTree) {
    for (const glm::dvec2& centre : centres) find_around(centre, search);
    return;
  }
  const double beyond = std::nextafter(square(radii_.outer), kInfinity);
  search.tree_.rebuild(centres);
  visit_around(cell_of(centres.front()), [&](std::span<const Slot> slots) {
    for (const auto& [point, index] : slots) {
      const double limit = search.found_.contains(index) ? search.squares_[index] : beyond;
      const double found = search.tree_.least_square(point, limit, square(radii_.least));
      if (found == limit) continue;
      search.squares_[index] = found;
      search.found_.insert(index);
    }
  });
}

std::span<const InterestGrid::Sighting> InterestGrid::find(std::span<glm::dvec2> centres,
                                                           Search& search) const {
  search.in_range_.resize(slots_.size());
  search.found_.resize(slots_.size());
  search.squares_.resize(slots_.size());

  const auto cell = [this](const glm::dvec2& point) { return cell_of(point); };
  std::ranges::sort(centres, {}, cell);
  for (auto first = centres.begin(); first != centres.end();) {
    const std::uint64_t home = cell(*first);
    const auto end = std::find_if(first, centres.end(), [&](const auto& next) { return cell(next) != home; });
    find_around(std::span(first, end), search);
    first = end;
  }

  search.sightings_.clear();
  search.found_.drain([&](std::size_t index) {
    const double found = std::max(search.squares_[index], square(radii_.least));
    search.sightings_.push_back({static_cast<std::uint32_t>(index), found <= square(radii_.inner),
                                 std::sqrt(static_cast<float>(found))});
  });
  return search.sightings_;
}

}  // namespace footfall
