#include "tools/import/mannequin/keys.h"

#include <cstddef>
#include <span>

#include "shared/math/elementary.h"

namespace footfall::mannequin {
namespace {

double chord(const Key& from, const Key& to) {
  return (to.value - from.value) / (to.time - from.time);
}

/// Inside, the harmonic mean of the two chords: it is shallow enough that the curve cannot overshoot.
double slope_at(std::span<const Key> keys, std::size_t key, EndSlopes slopes) {
  if (key == 0) return slopes.first;
  if (key + 1 == keys.size()) return slopes.last;
  const double before = chord(keys[key - 1], keys[key]);
  const double after = chord(keys[key], keys[key + 1]);
  return before * after > 0.0 ? 2.0 * before * after / (before + after) : 0.0;
}

}  // namespace

double keyed(double time, std::initializer_list<Key> keys, EndSlopes slopes) {
  const std::span<const Key> list(keys);
  if (time <= list.front().time) return list.front().value;
  if (time >= list.back().time) return list.back().value;
  std::size_t next = 1;
  while (list[next].time < time) ++next;

  const Key& from = list[next - 1];
  const double length = list[next].time - from.time;
  const double rise = list[next].value - from.value;
  const double out = slope_at(list, next - 1, slopes) * length;
  const double in = slope_at(list, next, slopes) * length;
  const double s = (time - from.time) / length;
  return from.value + s * (out + s * (3.0 * rise - 2.0 * out - in + s * (out + in - 2.0 * rise)));
}

double ease(double time, double start, double end) {
  return keyed(time, {{start, 0.0}, {end, 1.0}});
}

double wave(double phase, double peak) {
  return sin_cos(kTwoPi * (phase - peak)).cos;
}

}  // namespace footfall::mannequin
