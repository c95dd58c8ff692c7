#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "server/world/workers.h"

namespace footfall {

/// Has some other thread call a task, sooner or later.
using PostTask = std::function<void(std::function<void()>)>;

/// Workers on a pool of `count` threads that has other work too. The caller starts on the parts at once, and
/// helpers take what is left when they come. So a pool that is busy slows nothing, and cannot deadlock.
[[nodiscard]] std::shared_ptr<Workers> borrow_workers(std::size_t count, PostTask post);

}  // namespace footfall
