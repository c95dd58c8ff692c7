#include "tools/bench/gauges.h"

#include <algorithm>
#include <ctime>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace footfall {

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return 0.5 * (values[(values.size() - 1) / 2] + values[values.size() / 2]);
}

std::optional<std::size_t> heap_bytes() {
#ifdef __GLIBC__
  // It is 0 when another allocator, such as a sanitiser's, has taken over.
  const struct mallinfo2 heap = mallinfo2();
  if (heap.uordblks != 0) return heap.uordblks + heap.hblkhd;
#endif
  return std::nullopt;
}

}  // namespace footfall
