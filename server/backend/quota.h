#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "server/backend/refusal.h"

namespace footfall {

/// An amount that calls share, on any threads.
class Quota {
 public:
  /// It is given back when the last copy goes, which must be before the quota does.
  using Share = std::shared_ptr<void>;

  Quota(std::size_t limit, std::string refusal) : limit_(limit), refusal_(std::move(refusal)) {}

  /// Throws Refusal if there is not so much left.
  [[nodiscard]] Share take(std::size_t amount) {
    const std::size_t used = used_ += amount;
    Share share(nullptr, [this, amount](void*) { used_ -= amount; });
    if (used > limit_) throw Refusal(StatusCode::kResourceExhausted, refusal_);
    return share;
  }

 private:
  std::size_t limit_;
  std::string refusal_;
  std::atomic<std::size_t> used_ = 0;
};

}  // namespace footfall
