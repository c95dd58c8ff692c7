#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace footfall {

/// The processor time that this thread has used. Unlike the clock's, other programs add little to it.
[[nodiscard]] double thread_seconds();

template <typename Work>
[[nodiscard]] double thread_seconds_of(Work&& work) {
  const double start = thread_seconds();
  work();
  return thread_seconds() - start;
}

/// `values` is not empty.
[[nodiscard]] double median(std::vector<double> values);

/// What the process holds of the heap, the allocator's overhead included. Nothing if it will not say.
[[nodiscard]] std::optional<std::size_t> heap_bytes();

}  // namespace footfall
