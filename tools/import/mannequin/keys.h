#pragma once

#include <initializer_list>

namespace footfall::mannequin {

struct Key {
  double time = 0.0;
  double value = 0.0;
};

/// In value for each unit of time.
struct EndSlopes {
  double first = 0.0;
  double last = 0.0;
};

/// A smooth curve through two or more keys, by rising time. It is level at each peak and trough, so two equal
/// keys hold still between them, as a planted foot must. Outside the keys, the nearest holds.
[[nodiscard]] double keyed(double time, std::initializer_list<Key> keys, EndSlopes slopes = {});

/// Eases from 0 at `start` to 1 at `end`.
[[nodiscard]] double ease(double time, double start, double end);

/// A cosine that is 1 at `peak`, and repeats once in each unit of `phase`.
[[nodiscard]] double wave(double phase, double peak);

}  // namespace footfall::mannequin
