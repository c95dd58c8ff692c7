#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

// Bit streams, least significant bit first. docs/protocol.md specifies the codes.

namespace footfall {

/// 0, -1, 1, -2, 2 ... as 0, 1, 2, 3, 4 ..., so that small numbers of either sign are short.
[[nodiscard]] constexpr std::uint64_t zigzag(std::int64_t value) {
  return (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
}

[[nodiscard]] constexpr std::int64_t unzigzag(std::uint64_t code) {
  return static_cast<std::int64_t>(code >> 1) ^ -static_cast<std::int64_t>(code & 1);
}

[[nodiscard]] constexpr int bit_length(std::uint64_t value) {
  return 64 - std::countl_zero(value);
}

static_assert(std::endian::native == std::endian::little, "Streams are read and written a word at a time.");

/// Bits to be joined to others, with no padding between. It owns none of them.
struct BitSpan {
  const char* words = nullptr;  ///< The last word is whole, though only some of it counts.
  std::size_t size = 0;         ///< In bits.

  [[nodiscard]] bool empty() const { return size == 0; }
};

/// Appends to a string, starting on a new byte. Call `finish` or `finish_word` last.
class BitWriter {
 public:
  explicit BitWriter(std::string& bytes) : bytes_(bytes) {}

  /// The low `count` bits of `value`, up to 64.
  void bits(std::uint64_t value, int count) {
    if (count < kWordBits) value &= (std::uint64_t{1} << count) - 1;
    pending_ |= value << pending_count_;
    pending_count_ += count;
    if (pending_count_ < kWordBits) [[likely]]
      return;
    flush(sizeof pending_);
    pending_count_ -= kWordBits;
    pending_ = pending_count_ == 0 ? 0 : value >> (count - pending_count_);
  }

  void bits(BitSpan span) {
    for (std::size_t done = 0; done < span.size; done += kWordBits) {
      std::uint64_t word = 0;
      std::memcpy(&word, span.words + done / 8, sizeof word);
      bits(word, static_cast<int>(std::min<std::size_t>(span.size - done, kWordBits)));
    }
  }

  /// Returns `value`, so that it can guard what follows.
  bool flag(bool value) {
    bits(value ? 1 : 0, 1);
    return value;
  }

  /// A value in [0, count), in the fewest whole bits that hold any such.
  void index(std::size_t value, std::size_t count) { bits(value, bit_length(count - 1)); }

  /// Any value. Those below 2^order take order + 1 bits, and each doubling beyond takes two more at most.
  void number(std::uint64_t value, int order = 0) {
    const int excess = bit_length(value >> order);
    const int low_bits = order + std::max(excess - 1, 0);  // A leading 1 is implied by the excess.
    if (excess + low_bits < 64) return bits((value << 1 | 1) << excess, excess + 1 + low_bits);
    bits(0, excess);
    bits(1, 1);
    bits(value, low_bits);
  }

  void signed_number(std::int64_t value, int order = 0) { number(zigzag(value), order); }

  /// In bits, with all that the string held before.
  [[nodiscard]] std::size_t size() const {
    return 8 * bytes_.size() + static_cast<std::size_t>(pending_count_);
  }

  /// Pads to a byte.
  void finish() { flush(static_cast<std::size_t>(pending_count_ + 7) / 8); }

  /// Pads to a word, so that a BitSpan can point to the string.
  void finish_word() { flush(sizeof pending_); }

 private:
  static constexpr int kWordBits = 64;

  void flush(std::size_t byte_count) {
    bytes_.append(std::bit_cast<std::array<char, sizeof pending_>>(pending_).data(), byte_count);
  }

  std::string& bytes_;
  std::uint64_t pending_ = 0;
  int pending_count_ = 0;
};

/// Reads what BitWriter wrote. After any fault it yields zeros and `ok` stays false, so check once, at the
/// end.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool ok() const { return ok_; }
  [[nodiscard]] bool at_end() const { return position_ == bytes_.size() * 8; }

  /// Fails the stream unless `condition` holds. Returns `ok`.
  bool require(bool condition) { return ok_ = ok_ && condition; }

  std::uint64_t bits(int count) {
    if (count <= kPeekBits) return take(peek(), count);
    const std::uint64_t low = take(peek(), 32);
    return low | take(peek(), count - 32) << 32;
  }

  bool flag() { return bits(1) != 0; }

  /// Always below `count`, or 0 with the stream failed.
  std::size_t index(std::size_t count) {
    if (!require(count > 0)) return 0;
    const std::uint64_t value = bits(bit_length(count - 1));
    return require(value < count) ? value : 0;
  }

  std::uint64_t number(int order = 0) {
    int excess = std::countr_zero(peek());
    if (excess >= kPeekBits) excess = 32 + std::countr_zero(peek(32));
    if (!require(order + excess <= 64) || !skip(excess + 1)) return 0;
    const int low_bits = order + std::max(excess - 1, 0);
    const std::uint64_t value = std::uint64_t{excess > 0} << low_bits | bits(low_bits);
    return ok_ ? value : 0;
  }

  /// Always within `limit` of 0.
  std::int64_t signed_number(std::int64_t limit, int order = 0) {
    const std::int64_t value = unzigzag(number(order));
    return require(value >= -limit && value <= limit) ? value : 0;
  }

  /// In bits.
  [[nodiscard]] std::size_t position() const { return position_; }

  /// Skips to the next byte, whatever the skipped bits hold.
  void finish() { position_ = (position_ + 7) / 8 * 8; }

 private:
  static constexpr int kPeekBits = 56;

  /// At least kPeekBits of what lies `ahead` bits on, with zeros past the end.
  [[nodiscard]] std::uint64_t peek(std::size_t ahead = 0) const {
    const std::size_t byte = (position_ + ahead) / 8;
    std::uint64_t word = 0;
    if (byte + sizeof word <= bytes_.size()) {
      std::memcpy(&word, bytes_.data() + byte, sizeof word);
    } else if (byte < bytes_.size()) {
      std::memcpy(&word, bytes_.data() + byte, bytes_.size() - byte);
    }
    return word >> (position_ + ahead) % 8;
  }

  bool skip(int count) {
    const std::size_t next = position_ + static_cast<std::size_t>(count);
    if (require(next <= bytes_.size() * 8)) position_ = next;
    return ok_;
  }

  std::uint64_t take(std::uint64_t word, int count) {
    return skip(count) ? word & ((std::uint64_t{1} << count) - 1) : 0;
  }

  std::string_view bytes_;
  std::size_t position_ = 0;  ///< In bits.
  bool ok_ = true;
};

}  // namespace footfall
