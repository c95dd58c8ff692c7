#include "shared/motion/crowd.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>
#include <tuple>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "shared/math/elementary.h"
#include "shared/motion/level.h"

namespace footfall {
namespace {

/// Metres a second. It keeps a pile from bursting, and is faster than a sprint.
constexpr double kMaxPushSpeed = 8.0;

/// Seconds in which an overlap shrinks to 1/e. Closing it at once would make a packed crowd tremble.
constexpr double kPushLag = 0.04;

constexpr double kMinCellSize = 0.01;  ///< Metres, so that a cell's number fits in 64 bits.

constexpr int kDigitBits = 10;
constexpr std::size_t kDigits = std::size_t{1} << kDigitBits;
constexpr std::size_t kFewestToSortByDigits = 64;

}  // namespace

void Crowd::place(std::size_t index, const Body& body, const Capsule& capsule) {
  const glm::dvec3& feet = body.root.position;
  members_[index] = {.place = {feet.x, feet.z},
                     .radius = body.collides ? capsule.radius * body.scale : 0.0,
                     .bottom = feet.y,
                     .top = feet.y + body.height * body.scale};
}

void Crowd::sort() {
  const std::uint64_t row_length = list_entries();
  sort_entries();
  list_blocks(row_length);
}

/// Cells are as wide as the widest capsule, so that only neighbouring cells can hold an overlap. A border of
/// empty ones keeps each row's neighbours in that row.
std::uint64_t Crowd::list_entries() {
  double size = kMinCellSize;
  glm::dvec2 low(kWorldExtent);
  double right = -kWorldExtent;
  for (const Member& member : members_) {
    size = std::max(size, 2.0 * member.radius);
    low = glm::min(low, member.place);
    right = std::max(right, member.place.x);
  }
  const auto line = [&](double metres) { return static_cast<std::uint64_t>(metres / size) + 1; };
  const std::uint64_t row_length = line(std::max(0.0, right - low.x)) + 2;

  order_.clear();
  order_.reserve(members_.size());
  for (std::uint32_t index = 0; index < members_.size(); ++index) {
    const glm::dvec2 at = members_[index].place - low;
    if (members_[index].radius > 0.0) order_.push_back({line(at.y) * row_length + line(at.x), index});
  }
  return row_length;
}

void Crowd::sort_entries() {
  spare_.reserve(members_.size());
  if (order_.size() < kFewestToSortByDigits) {
    std::ranges::sort(order_, {}, [](const Entry& entry) { return std::tie(entry.cell, entry.member); });
    return;
  }
  spare_.resize(order_.size());
  const std::uint64_t last_cell = std::ranges::max(order_, {}, &Entry::cell).cell;
  for (int shift = 0; last_cell >> shift != 0; shift += kDigitBits) {
    const auto digit = [&](const Entry& entry) { return (entry.cell >> shift) % kDigits; };
    std::array<std::uint32_t, kDigits> next{};
    for (const Entry& entry : order_) ++next[digit(entry)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), std::uint32_t{0});
    for (const Entry& entry : order_) spare_[next[digit(entry)]++] = entry;
    order_.swap(spare_);
  }
}

void Crowd::list_blocks(std::uint64_t row_length) {
  blocks_.clear();
  blocks_.reserve(members_.size());
  const auto size = static_cast<std::uint32_t>(order_.size());
  const auto move_to = [&](std::uint32_t& cursor, std::uint64_t cell) {
    while (cursor < size && order_[cursor].cell < cell) ++cursor;
  };
  Block block;
  std::array<std::uint32_t, 3> end{};
  for (std::uint32_t rank = 0; rank < size; ++rank) {
    const auto [cell, member] = order_[rank];
    if (rank == 0 || cell != order_[rank - 1].cell) {
      for (std::size_t row = 0; row < 3; ++row) {
        const std::uint64_t middle = cell + row * row_length - row_length;
        move_to(block.first[row], middle - 1);
        move_to(end[row], middle + 2);
        block.count[row] = end[row] - block.first[row];
      }
      blocks_.push_back(block);
    }
    members_[member].rank = rank;
    members_[member].cell = static_cast<std::uint32_t>(blocks_.size() - 1);
  }
}

inline bool Crowd::add_overlap(std::size_t index, std::size_t other, glm::dvec2& sum) const {
  const Member& first = members_[index];
  const Member& second = members_[other];
  const glm::dvec2 between = first.place - second.place;
  const double reach = first.radius + second.radius;
  const double squared = glm::dot(between, between);
  if (squared >= reach * reach || first.bottom >= second.top || second.bottom >= first.top) return false;
  if (index == other) return false;

  if (squared > 0.0) {
    sum += between * (reach / std::sqrt(squared) - 1.0);
  } else {  // Those on one spot fan out.
    const SinCos angle = sin_cos(static_cast<double>(index + other));
    sum += glm::dvec2(angle.cos, angle.sin) * (index < other ? reach : -reach);
  }
  return true;
}

glm::dvec2 Crowd::all_overlaps(std::size_t index, const Block& block) const {
  glm::dvec2 sum(0.0);
  for (std::size_t row = 0; row < 3; ++row) {
    const Entry* first = order_.data() + block.first[row];
    for (const Entry& entry : std::span(first, block.count[row])) add_overlap(index, entry.member, sum);
  }
  return sum;
}

/// Goes round the block in strides of the golden ratio, so that those met first lie evenly on every side. An
/// odd stride comes to each place of a power of two once.
glm::dvec2 Crowd::some_overlaps(std::size_t index, const Block& block) const {
  const auto [above, level, below] = block.count;
  const std::uint32_t count = above + level + below;
  const std::uint32_t round = std::bit_ceil(count);
  const std::uint32_t stride = static_cast<std::uint32_t>(round / std::numbers::phi) | 1U;
  const std::array to_rank{block.first[0], block.first[1] - above, block.first[2] - above - level};

  glm::dvec2 sum(0.0);
  const std::uint32_t own = members_[index].rank - to_rank[1];
  std::uint32_t at = own;
  for (int pushers = 0; pushers < kMostPushers;) {
    at = (at + stride) & (round - 1);
    if (at == own) break;
    if (at >= count) continue;
    const std::size_t row = std::size_t{at >= above} + std::size_t{at >= above + level};
    if (add_overlap(index, order_[at + to_rank[row]].member, sum)) ++pushers;
  }
  return sum;
}

glm::dvec2 Crowd::push_of(std::size_t index, double seconds) const {
  if (members_[index].radius == 0.0) return glm::dvec2(0.0);
  const Block& block = blocks_[members_[index].cell];
  const std::uint32_t others = block.count[0] + block.count[1] + block.count[2] - 1;
  if (others == 0) return glm::dvec2(0.0);
  const glm::dvec2 overlap =
      others <= kMostPushers ? all_overlaps(index, block) : some_overlaps(index, block);
  if (overlap == glm::dvec2(0.0)) return glm::dvec2(0.0);

  const glm::dvec2 push = overlap * (0.5 * (1.0 - exponential(-seconds / kPushLag)));
  const double most = kMaxPushSpeed * seconds;
  const double length = glm::length(push);
  return length > most ? push * (most / length) : push;
}

}  // namespace footfall
