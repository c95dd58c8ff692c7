#include "server/world/point_tree.h"

#include <algorithm>
#include <array>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace footfall {
namespace {

constexpr std::size_t kLeafPoints = 8;

}  // namespace

double PointTree::Box::square_to(const glm::dvec2& place) const {
  const double x = std::max(low.x, std::min(place.x, high.x)) - place.x;
  const double y = std::max(low.y, std::min(place.y, high.y)) - place.y;
  return x * x + y * y;
}

void PointTree::rebuild(std::span<glm::dvec2> points) {
  points_ = points;
  split(1, points);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the count.
void PointTree::split(std::size_t node, std::span<glm::dvec2> points) {
  Box box{points.front(), points.front()};
  for (const glm::dvec2& point : points) box = {glm::min(box.low, point), glm::max(box.high, point)};
  if (boxes_.size() <= node) boxes_.resize(node + 1);
  boxes_[node] = box;
  if (points.size() <= kLeafPoints) return;

  const int axis = box.high.x - box.low.x >= box.high.y - box.low.y ? 0 : 1;
  const std::size_t half = points.size() / 2;
  std::ranges::nth_element(points, points.subspan(half).begin(), {},
                           [&](const glm::dvec2& point) { return point[axis]; });
  split(2 * node, points.first(half));
  split(2 * node + 1, points.subspan(half));
}

double PointTree::least_square(const glm::dvec2& place, double limit, double enough) const {
  Search search{place, limit, enough};
  if (limit > enough && boxes_[1].square_to(place) < limit) descend(1, points_, search);
  return search.least;
}

// NOLINTNEXTLINE(misc-no-recursion): likewise.
void PointTree::descend(std::size_t node, std::span<const glm::dvec2> points, Search& search) const {
  if (points.size() <= kLeafPoints) {
    for (const glm::dvec2& point : points) {
      search.least = std::min(search.least, glm::dot(point - search.place, point - search.place));
    }
    return;
  }
  const std::array halves{points.first(points.size() / 2), points.subspan(points.size() / 2)};
  const std::array squares{boxes_[2 * node].square_to(search.place),
                           boxes_[2 * node + 1].square_to(search.place)};
  const std::size_t nearer = squares[1] < squares[0] ? 1 : 0;
  for (const std::size_t half : {nearer, 1 - nearer}) {
    if (squares[half] >= search.least || search.least <= search.enough) return;
    descend(2 * node + half, halves[half], search);
  }
}

}  // namespace footfall
