#include "server/hits/cylinder_tree.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace footfall {
namespace {

constexpr std::size_t kFanOut = 8;
constexpr double kMissed = std::numeric_limits<double>::infinity();
constexpr double kLeastPace = 1e-15;  // Stands in for 0 in a direction, which is divided by.

/// Puts a 0 before each of 16 bits.
std::uint32_t spread(std::uint32_t bits) {
  bits = (bits | bits << 8) & 0x00ff00ffU;
  bits = (bits | bits << 4) & 0x0f0f0f0fU;
  bits = (bits | bits << 2) & 0x33333333U;
  return (bits | bits << 1) & 0x55555555U;
}

/// For each cylinder, its place on a Z curve through them all in the high half, and its index in the low.
void list_keys(std::span<const Cylinder> cylinders, std::vector<std::uint64_t>& keys) {
  glm::vec2 least = cylinders.front().centre;
  glm::vec2 most = least;
  for (const Cylinder& cylinder : cylinders) {
    least = glm::min(least, cylinder.centre);
    most = glm::max(most, cylinder.centre);
  }
  const float cells_per_metre = float{UINT16_MAX} / std::max({most.x - least.x, most.y - least.y, 1.0f});
  keys.resize(cylinders.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const glm::uvec2 cell((cylinders[i].centre - least) * cells_per_metre);
    keys[i] = std::uint64_t{spread(cell.x) | spread(cell.y) << 1} << 32 | i;
  }
}

/// A radix sort by the high half.
void sort_keys(std::vector<std::uint64_t>& keys, std::vector<std::uint64_t>& sorted) {
  constexpr std::size_t kDigits = 4;
  const auto digit = [](std::uint64_t key, std::size_t place) { return key >> (32 + 8 * place) & 0xff; };
  std::array<std::array<std::uint32_t, 256>, kDigits> starts{};
  for (const std::uint64_t key : keys) {
    for (std::size_t place = 0; place < kDigits; ++place) ++starts[place][digit(key, place)];
  }
  sorted.resize(keys.size());
  for (std::size_t place = 0; place < kDigits; ++place) {
    std::exclusive_scan(starts[place].begin(), starts[place].end(), starts[place].begin(), 0U);
    for (const std::uint64_t key : keys) sorted[starts[place][digit(key, place)]++] = key;
    keys.swap(sorted);
  }
}

}  // namespace

// A probe gives the distance of a cylinder, or one that none in a box is under; or else kMissed.

class CylinderTree::RayProbe {
 public:
  RayProbe(const Ray& ray, double radius) : ray_(ray), radius_(radius) {
    const glm::dvec2 level(ray.direction.x, ray.direction.z);
    pace_ = std::max(glm::length(level), kLeastPace);
    if (pace_ > kLeastPace) ahead_ = level / pace_;
    for (int axis = 0; axis < 3; ++axis)
      inverse_[axis] = 1.0 / (std::abs(ray.direction[axis]) > kLeastPace ? ray.direction[axis] : kLeastPace);
  }

  [[nodiscard]] double distance(const Box& box) const {
    const double reach = box.radius + radius_;
    Stretch stretch{0.0, ray_.length};
    clip(stretch, 0, box.least.x - reach, box.most.x + reach);
    clip(stretch, 1, box.low - radius_, box.high + radius_);
    clip(stretch, 2, box.least.y - reach, box.most.y + reach);
    return stretch.start();
  }

  [[nodiscard]] double distance(const Cylinder& cylinder) const {
    const glm::dvec2 offset = glm::dvec2(cylinder.centre) - glm::dvec2(ray_.origin.x, ray_.origin.z);
    const double reach = cylinder.radius + radius_;
    const double aside = offset.x * ahead_.y - offset.y * ahead_.x;
    if (std::abs(aside) > reach) return kMissed;

    const double along = glm::dot(offset, ahead_);
    const double half_chord = std::sqrt(reach * reach - aside * aside);
    Stretch stretch{std::max((along - half_chord) / pace_, 0.0),
                    std::min((along + half_chord) / pace_, ray_.length)};
    clip(stretch, 1, cylinder.low - radius_, cylinder.high + radius_);
    return stretch.start();
  }

 private:
  /// Metres along the ray.
  struct Stretch {
    double enters;
    double leaves;

    [[nodiscard]] double start() const { return enters <= leaves ? enters : kMissed; }
  };

  void clip(Stretch& stretch, int axis, double low, double high) const {
    const double to_low = (low - ray_.origin[axis]) * inverse_[axis];
    const double to_high = (high - ray_.origin[axis]) * inverse_[axis];
    stretch.enters = std::max(stretch.enters, std::min(to_low, to_high));
    stretch.leaves = std::min(stretch.leaves, std::max(to_low, to_high));
  }

  Ray ray_;
  double radius_;
  glm::dvec2 ahead_{1.0, 0.0};  ///< Seen from above, the ray goes this way,
  double pace_;                 ///< and covers this much for each metre of its own.
  glm::dvec3 inverse_{0.0};
};

class CylinderTree::BallProbe {
 public:
  BallProbe(const glm::dvec3& centre, double radius)
      : centre_(centre.x, centre.z), low_(centre.y - radius), high_(centre.y + radius), radius_(radius) {}

  [[nodiscard]] double distance(const Box& box) const {
    const glm::dvec2 offset = glm::clamp(centre_, glm::dvec2(box.least), glm::dvec2(box.most)) - centre_;
    const double square = glm::dot(offset, offset);
    const double reach = box.radius + radius_;
    return square > reach * reach || low_ > box.high || high_ < box.low ? kMissed : std::sqrt(square);
  }

  [[nodiscard]] double distance(const Cylinder& cylinder) const { return distance(Box::of(cylinder)); }

 private:
  glm::dvec2 centre_;
  double low_;
  double high_;
  double radius_;
};

CylinderTree::Box CylinderTree::Box::of(const Cylinder& cylinder) {
  return {cylinder.centre, cylinder.centre, cylinder.radius, cylinder.low, cylinder.high, cylinder.id};
}

void CylinderTree::Box::include(const Box& other) {
  least = glm::min(least, other.least);
  most = glm::max(most, other.most);
  radius = std::max(radius, other.radius);
  low = std::min(low, other.low);
  high = std::max(high, other.high);
  least_id = std::min(least_id, other.least_id);
}

void CylinderTree::build(std::span<const Cylinder> cylinders, Scratch& scratch) {
  cylinders_.clear();
  boxes_.clear();
  level_starts_.assign(1, 0);
  if (cylinders.empty()) return;

  list_keys(cylinders, scratch.keys_);
  if (cylinders.size() > kFanOut) sort_keys(scratch.keys_, scratch.sorted_keys_);
  cylinders_.reserve(cylinders.size());
  for (const std::uint64_t key : scratch.keys_) cylinders_.push_back(cylinders[key & UINT32_MAX]);

  // Each level rounds up by less than a box. With room for all, none moves while the next is made from it.
  constexpr std::size_t kMostLevels = 11;
  boxes_.reserve(cylinders.size() / (kFanOut - 1) + kMostLevels);
  add_level<Cylinder>(cylinders_);
  for (std::size_t level = 0; boxes_.size() - level_starts_[level] > 1; ++level)
    add_level<Box>(std::span(boxes_).subspan(level_starts_[level]));
}

template <typename Item>
void CylinderTree::add_level(std::span<const Item> items) {
  for (std::size_t first = 0; first < items.size(); first += kFanOut) {
    Box box = Box::of(items[first]);
    for (std::size_t i = first + 1; i < std::min(first + kFanOut, items.size()); ++i)
      box.include(Box::of(items[i]));
    boxes_.push_back(box);
  }
  level_starts_.push_back(boxes_.size());
}

template <typename Probe>
void CylinderTree::search(const Probe& probe, Scratch& scratch, const Visit& visit) const {
  using Lead = Scratch::Lead;
  const auto is_later = [](const Lead& a, const Lead& b) {
    return a.distance != b.distance ? a.distance > b.distance : a.least_id > b.least_id;
  };
  std::vector<Lead>& leads = scratch.leads_;
  const auto note = [&](double distance, EntityId least_id, std::size_t index, std::size_t level) {
    if (distance == kMissed) return;
    leads.push_back({distance, least_id, static_cast<std::uint32_t>(index), level});
    std::push_heap(leads.begin(), leads.end(), is_later);
  };

  leads.clear();
  if (!boxes_.empty()) note(probe.distance(boxes_.back()), 0, 0, level_starts_.size() - 1);
  while (!leads.empty()) {
    std::pop_heap(leads.begin(), leads.end(), is_later);
    const Lead lead = leads.back();
    leads.pop_back();
    const std::size_t first = lead.index * kFanOut;
    if (lead.level == 0) {
      if (!visit(lead.least_id, lead.distance)) return;
    } else if (lead.level == 1) {
      for (std::size_t i = first; i < std::min(first + kFanOut, cylinders_.size()); ++i)
        note(probe.distance(cylinders_[i]), cylinders_[i].id, i, 0);
    } else {
      const std::size_t start = level_starts_[lead.level - 2];
      const std::span below = std::span(boxes_).subspan(start, level_starts_[lead.level - 1] - start);
      for (std::size_t i = first; i < std::min(first + kFanOut, below.size()); ++i)
        note(probe.distance(below[i]), below[i].least_id, i, lead.level - 1);
    }
  }
}

void CylinderTree::along(const Ray& ray, double radius, Scratch& scratch, const Visit& visit) const {
  search(RayProbe(ray, radius), scratch, visit);
}

void CylinderTree::around(const glm::dvec3& centre, double radius, Scratch& scratch,
                          const Visit& visit) const {
  search(BallProbe(centre, radius), scratch, visit);
}

}  // namespace footfall
