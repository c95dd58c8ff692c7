#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace footfall::posing {

/// Floats that start on a cache line, so that no vector load straddles two.
class AlignedFloats {
 public:
  AlignedFloats() = default;
  AlignedFloats(AlignedFloats&&) = default;
  AlignedFloats& operator=(AlignedFloats&&) = default;

  /// Makes room for `count` floats. Growing loses the contents.
  float* reserve(std::size_t count) {
    if (storage_.size() < count + kSlack) {
      storage_.assign(count + kSlack, 0.0f);
      const std::size_t past_line = reinterpret_cast<std::uintptr_t>(storage_.data()) % kLineBytes;
      start_ = (kLineBytes - past_line) / sizeof(float);
    }
    return storage_.data() + start_;
  }

  [[nodiscard]] const float* data() const { return storage_.data() + start_; }

 private:
  static constexpr std::size_t kLineBytes = 64;
  static constexpr std::size_t kSlack = kLineBytes / sizeof(float);

  std::vector<float> storage_;
  std::size_t start_ = 0;
};

}  // namespace footfall::posing
