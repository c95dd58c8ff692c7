#include "shared/asset/bundle.h"

#include <gmock/gmock.h>
#include <xxhash.h>

#include "tests/shared/asset/full_character.h"
#include "tests/support/error_text.h"

namespace footfall {
namespace {

using testing::HasSubstr;

constexpr std::size_t kHeaderSize = 24;

std::string verdict(std::string_view bytes) {
  return error_text([&] { return decode_bundle(bytes); });
}

/// A bundle around any message, made as bundle.proto describes.
std::string wrapped(std::string_view message) {
  std::string bytes{'\x89', 'F', 'F', 'B', '\r', '\n', '\x1a', '\n', 1, 0, 0, 0};
  const auto append = [&](std::uint64_t word, int size) {
    for (int i = 0; i < size; ++i) bytes.push_back(static_cast<char>(word >> (8 * i)));
  };
  append(message.size(), 4);
  append(XXH3_64bits(message.data(), message.size()), 8);
  return bytes.append(message);
}

TEST(Bundle, CarriesEveryFieldExactly) {
  const Bundle bundle = encode_bundle(full_character());
  const Character loaded = decode_bundle(bundle.bytes);
  EXPECT_TRUE(loaded == full_character());
  EXPECT_EQ(encode_bundle(loaded).bytes, bundle.bytes);
}

TEST(Bundle, HasTheDocumentedHeader) {
  const Bundle bundle = encode_bundle(full_character());
  EXPECT_EQ(wrapped(bundle.bytes.substr(kHeaderSize)), bundle.bytes);
  EXPECT_EQ(bundle_hash(bundle.bytes), bundle.hash);
}

TEST(Bundle, HashFollowsTheContent) {
  Character changed = full_character();
  changed.clips[0].root[1].yaw += 1e-15;
  EXPECT_NE(encode_bundle(changed).hash, encode_bundle(full_character()).hash);
}

TEST(Bundle, EveryTruncationIsNamed) {
  const std::string bytes = encode_bundle(full_character()).bytes;
  EXPECT_THAT(verdict(""), HasSubstr("empty"));
  for (std::size_t size = 1; size < bytes.size(); ++size) {
    ASSERT_THAT(verdict(bytes.substr(0, size)), HasSubstr("truncated")) << size;
  }
}

TEST(Bundle, EveryDamagedByteIsNoticed) {
  const std::string bytes = encode_bundle(full_character()).bytes;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string damaged = bytes;
    damaged[at] ^= 0x10;
    ASSERT_NE(verdict(damaged), "no error") << at;
    if (at >= 16) {
      ASSERT_THAT(verdict(damaged), HasSubstr("does not match its hash")) << at;
    }
  }
  EXPECT_THAT(verdict(bytes + "\n"), HasSubstr("damaged"));
}

TEST(Bundle, WrongFilesGetTheirCause) {
  std::string bytes = encode_bundle(full_character()).bytes;
  EXPECT_THAT(verdict("clips:\n  Walk: walk.fbx\n"), HasSubstr("not a Footfall bundle"));
  EXPECT_THAT(error_text([] { return bundle_hash("glTF"); }), HasSubstr("not a Footfall bundle"));
  EXPECT_THAT(verdict(std::string(bytes).erase(4, 1)), HasSubstr("copied as text"));
  EXPECT_THAT(verdict(wrapped("\xff\xff\xff")), HasSubstr("does not parse"));
  bytes[8] = 2;
  EXPECT_THAT(verdict(bytes), HasSubstr("format version 2, and this Footfall reads version 1; update"));
}

TEST(Bundle, IsValidatedOnLoading) {
  Character broken = full_character();
  broken.controller.layers[0].states[0].motion = 99;
  EXPECT_THAT(verdict(encode_bundle(broken).bytes), HasSubstr("state 'Move': motion 99 is out of range"));
}

}  // namespace
}  // namespace footfall
