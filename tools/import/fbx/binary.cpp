#include <bit>
#include <cstring>

#include <fmt/core.h>

#include "tools/import/fbx/record.h"
#include "tools/import/source/limits.h"
#include "tools/import/source/malformed.h"

namespace footfall::fbx {
namespace {

static_assert(std::endian::native == std::endian::little, "Numbers are copied straight from the file");

constexpr std::string_view kMagic = "Kaydara FBX Binary";
constexpr std::size_t kVersionOffset = 23;
constexpr std::uint32_t kFirstWideVersion = 7500;  ///< From here on, offsets have 64 bits.

class BinaryParser {
 public:
  explicit BinaryParser(std::string_view bytes) : bytes_(bytes) {}

  Record parse() {
    take(kVersionOffset);
    const auto version = read<std::uint32_t>();
    check_version(version);
    wide_ = version >= kFirstWideVersion;

    Record root;
    while (read_child(root, 0)) {
    }
    return root;
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw Malformed(fmt::format("the file is damaged at byte {}: {}; export it again", offset_, cause));
  }

  void require(std::uint64_t end) const {
    if (end <= bytes_.size()) return;
    throw Malformed(fmt::format(
        "the file is truncated or damaged: it has {} bytes and needs {}; copy it again", bytes_.size(), end));
  }

  std::string_view take(std::uint32_t size) {
    require(offset_ + size);
    offset_ += size;
    return bytes_.substr(offset_ - size, size);
  }

  template <typename Number>
  Number read() {
    Number number{};
    const std::string_view bytes = take(sizeof number);
    std::memcpy(&number, bytes.data(), bytes.size());
    return number;
  }

  std::uint64_t read_size() { return wide_ ? read<std::uint64_t>() : read<std::uint32_t>(); }

  Array read_array(char type) {
    const auto count = read<std::uint32_t>();
    const auto encoding = read<std::uint32_t>();
    if (encoding > 1) fail("an array has an unknown encoding");
    return {.type = type, .compressed = encoding == 1, .count = count, .bytes = take(read<std::uint32_t>())};
  }

  Value read_value() {
    switch (const char type = read<char>()) {
      case 'B':
      case 'C':
      case 'Z': return std::int64_t{read<std::uint8_t>()};
      case 'Y': return std::int64_t{read<std::int16_t>()};
      case 'I': return std::int64_t{read<std::int32_t>()};
      case 'L': return read<std::int64_t>();
      case 'F': return double{read<float>()};
      case 'D': return read<double>();
      case 'R':
      case 'S': return take(read<std::uint32_t>());
      case 'b':
      case 'c':
      case 'i':
      case 'l':
      case 'f':
      case 'd': return read_array(type);
      default: fail("a value has an unknown type");
    }
  }

  /// False at the empty record that ends a list.
  bool read_child(Record& parent, int depth) {
    const std::uint64_t end = read_size();
    const std::uint64_t value_count = read_size();
    const std::uint64_t value_bytes = read_size();
    Record record{.name = take(read<std::uint8_t>())};
    if (end == 0) return false;

    require(end);
    if (depth >= kMaxFileDepth) fail(fmt::format("records nest too deeply: the limit is {}", kMaxFileDepth));
    if (value_count >= kMaxFbxItems - items_)
      fail(fmt::format("there are too many values: the limit is {}", kMaxFbxItems));
    items_ += value_count + 1;

    const std::uint64_t values_start = offset_;
    for (std::uint64_t i = 0; i < value_count; ++i) record.values.push_back(read_value());
    if (offset_ - values_start != value_bytes) fail("a record's values are not the size that it declares");
    while (offset_ < end && read_child(record, depth + 1)) {
    }
    if (offset_ != end) fail("a record does not end where it declares");

    parent.children.push_back(std::move(record));
    return true;
  }

  std::string_view bytes_;
  std::uint64_t offset_ = 0;
  std::uint64_t items_ = 0;
  bool wide_ = false;
};

}  // namespace

bool is_binary(std::string_view bytes) {
  return bytes.starts_with(kMagic) || kMagic.starts_with(bytes);
}

Record parse_binary(std::string_view bytes) {
  return BinaryParser(bytes).parse();
}

}  // namespace footfall::fbx
