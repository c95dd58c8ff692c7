#pragma once

#include <cstddef>

namespace footfall {

/// How often this thread has called operator new.
[[nodiscard]] std::size_t allocation_count();

}  // namespace footfall
