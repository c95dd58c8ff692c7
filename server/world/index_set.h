#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace footfall {

/// A set of indices that gives them back in order, with no sort: a bit for each, and a bit for each word of
/// those, so that empty stretches are passed over.
class IndexSet {
 public:
  /// Makes room for those below `count`. It must be empty.
  void resize(std::size_t count) {
    words_.resize(count / kBits + 1);
    summaries_.resize(words_.size() / kBits + 1);
  }

  [[nodiscard]] bool contains(std::size_t index) const { return (words_[index / kBits] & bit(index)) != 0; }

  void insert(std::size_t index) {
    words_[index / kBits] |= bit(index);
    summaries_[index / kBits / kBits] |= bit(index / kBits);
  }

  /// Calls `visit` with each, rising, and leaves the set empty.
  template <typename Visit>
  void drain(const Visit& visit) {
    for (std::size_t summary = 0; summary < summaries_.size(); ++summary) {
      drain(summaries_, summary, [&](std::size_t word) { drain(words_, word, visit); });
    }
  }

 private:
  static constexpr std::size_t kBits = 64;

  [[nodiscard]] static std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << index % kBits; }

  template <typename Visit>
  static void drain(std::vector<std::uint64_t>& words, std::size_t word, const Visit& visit) {
    for (std::uint64_t bits = std::exchange(words[word], 0); bits != 0; bits &= bits - 1) {
      visit(word * kBits + static_cast<std::size_t>(std::countr_zero(bits)));
    }
  }

  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> summaries_;
};

}  // namespace footfall
