#include "shared/asset/bundle.h"

#include <fmt/core.h>
#include <xxhash.h>

#include "shared/asset/bundle_message.h"
#include "shared/asset/error.h"
#include "shared/asset/validate.h"

namespace footfall {
namespace {

// bundle.proto describes the header.
constexpr std::string_view kMagic = "\211FFB\r\n\032\n";
constexpr std::uint32_t kFormatVersion = 1;
constexpr std::size_t kVersionOffset = 8;
constexpr std::size_t kLengthOffset = 12;
constexpr std::size_t kHashOffset = 16;
constexpr std::size_t kHeaderSize = 24;

template <typename Word>
void append_word(std::string& bytes, Word word) {
  for (std::size_t i = 0; i < sizeof(Word); ++i) bytes.push_back(static_cast<char>(word >> (8 * i)));
}

template <typename Word>
Word word_at(std::string_view bytes, std::size_t offset) {
  Word word = 0;
  for (std::size_t i = 0; i < sizeof(Word); ++i) {
    word |= Word{static_cast<unsigned char>(bytes[offset + i])} << (8 * i);
  }
  return word;
}

BundleHash hash_of(std::string_view message) {
  return XXH3_64bits(message.data(), message.size());
}

void check_header(std::string_view bytes) {
  if (bytes.empty()) throw Error("the bundle is empty; import the character again");
  if (!kMagic.starts_with(bytes.substr(0, kMagic.size()))) {
    if (bytes.substr(0, kMagic.size()).find("FFB") != std::string_view::npos) {
      throw Error("the bundle is damaged, as if it was copied as text; copy it again as binary");
    }
    throw Error("this is not a Footfall bundle; make one with `footfall import`");
  }
  if (bytes.size() < kHeaderSize) throw Error("the bundle is truncated within its header; copy it again");
  const auto version = word_at<std::uint32_t>(bytes, kVersionOffset);
  if (version != kFormatVersion) {
    throw Error(fmt::format("the bundle has format version {}, and this Footfall reads version {}; {}",
                            version, kFormatVersion,
                            version > kFormatVersion ? "update Footfall, or import the character again"
                                                     : "import the character again"));
  }
}

}  // namespace

Bundle encode_bundle(const Character& character) {
  const std::string message = bundle::write_message(character);
  Bundle result{.bytes = std::string(kMagic), .hash = hash_of(message)};
  append_word(result.bytes, kFormatVersion);
  append_word(result.bytes, static_cast<std::uint32_t>(message.size()));
  append_word(result.bytes, result.hash);
  result.bytes += message;
  return result;
}

Character decode_bundle(std::string_view bytes) {
  const BundleHash hash = bundle_hash(bytes);
  const std::size_t size = kHeaderSize + word_at<std::uint32_t>(bytes, kLengthOffset);
  if (bytes.size() != size) {
    throw Error(fmt::format("the bundle is {}: it has {} bytes, and its header says {}; copy it again",
                            bytes.size() < size ? "truncated" : "damaged", bytes.size(), size));
  }
  const std::string_view message = bytes.substr(kHeaderSize);
  if (hash_of(message) != hash) {
    throw Error("the bundle is damaged: its content does not match its hash; copy or import it again");
  }
  Character character = bundle::read_message(message);
  validate(character);
  return character;
}

BundleHash bundle_hash(std::string_view bytes) {
  check_header(bytes);
  return word_at<BundleHash>(bytes, kHashOffset);
}

}  // namespace footfall
