#include "server/access/secrets.h"

#include <algorithm>
#include <array>
#include <sstream>

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include "server/access/small_file.h"
#include "shared/asset/error.h"

namespace footfall {
namespace {

constexpr std::string_view kKeyKind = "HS256";  // It is the line's version too: another format, another word.
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::size_t kRandomSecretBytes = 32;
constexpr std::size_t kRandomIdBytes = 4;

/// One that is neither blank nor a comment.
struct Line {
  std::string place;
  std::vector<std::string> words;

  void require(bool condition, std::string_view fault) const {
    if (!condition) throw Error(fmt::format("{}: {}", place, fault));
  }
};

bool is_visible(char c) {
  return c > ' ' && c <= '~';
}

bool is_key_id(std::string_view id) {
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
  return id.size() <= kMaxKeyIdBytes && id.find_first_not_of(kAllowed) == std::string_view::npos;
}

std::string key_id_rule() {
  return fmt::format("a key's id is up to {} letters, digits, dots, dashes and underscores", kMaxKeyIdBytes);
}

std::vector<Line> read_lines(const SecretSource& source, std::string_view what, std::string_view command) {
  const std::string name = source.file.empty() ? source.name : source.file.string();
  std::string text = source.file.empty() ? source.text.value_or("") : read_small_file(source.file, what);
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  if (text.find('\0') != std::string::npos) {
    throw Error(fmt::format("{}: it is binary or UTF-16; save it as ASCII or UTF-8", name));
  }

  // A lone CR ends a line too. Otherwise a comment would swallow the keys after it.
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
  }

  std::vector<Line> lines;
  std::istringstream rows(text);
  std::string row;
  for (int number = 1; std::getline(rows, row); ++number) {
    Line line{.place = fmt::format("{}:{}", name, number)};
    std::istringstream words(row);
    for (std::string word; words >> word && !word.starts_with('#');) {
      line.require(std::ranges::all_of(word, is_visible), "it has a character that is not printable ASCII");
      line.words.push_back(word);
    }
    if (!line.words.empty()) lines.push_back(std::move(line));
  }
  if (lines.empty()) throw Error(fmt::format("{}: it holds no secret; `{}` makes one", name, command));
  return lines;
}

/// A line's last word.
std::string secret_of(const Line& line) {
  const std::string& secret = line.words.back();
  line.require(!secret.starts_with('"') && !secret.starts_with('\''), "write the secret without quotes");
  line.require(secret.size() >= kMinSecretBytes && secret.size() <= kMaxSecretBytes,
               fmt::format("a secret must be from {} to {} characters long; `footfall key` makes one",
                           kMinSecretBytes, kMaxSecretBytes));
  return secret;
}

std::string random_hex(std::size_t count) {
  std::vector<unsigned char> bytes(count);
  if (RAND_bytes(bytes.data(), static_cast<int>(count)) != 1) throw Error("the system gave no random bytes");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::array<unsigned char, SHA256_DIGEST_LENGTH> digest_of(std::string_view text) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  // Two failures must not pass for two equal digests.
  if (SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data()) == nullptr) {
    throw Error("OpenSSL cannot compute SHA-256");
  }
  return digest;
}

}  // namespace

std::vector<Secret> read_keys(const SecretSource& source) {
  std::vector<Secret> keys;
  for (const Line& line : read_lines(source, "a key file", "footfall key")) {
    line.require(line.words.size() == 3 && line.words[0] == kKeyKind,
                 "a key is three words, `HS256 ID SECRET`, as `footfall key` prints");
    const std::string& id = line.words[1];
    line.require(is_key_id(id), key_id_rule());
    line.require(std::ranges::find(keys, id, &Secret::id) == keys.end(), "an earlier key has the same id");
    keys.push_back({id, secret_of(line)});
  }
  return keys;
}

std::vector<Secret> read_backend_secrets(const SecretSource& source) {
  std::vector<Secret> secrets;
  for (const Line& line : read_lines(source, "a file of backend secrets", "footfall key --backend")) {
    line.require(line.words.size() == 1,
                 "a backend's secret is one word, as `footfall key --backend` prints");
    secrets.push_back({.value = secret_of(line)});
  }
  return secrets;
}

std::string make_secret() {
  return random_hex(kRandomSecretBytes);
}

std::string make_key_line(std::string_view id) {
  if (!is_key_id(id)) throw Error(key_id_rule());
  return fmt::format("{} {} {}", kKeyKind, id.empty() ? random_hex(kRandomIdBytes) : id, make_secret());
}

bool same_secret(std::string_view a, std::string_view b) {
  // Digests are of one length, so a secret's own is not given away either.
  return CRYPTO_memcmp(digest_of(a).data(), digest_of(b).data(), SHA256_DIGEST_LENGTH) == 0;
}

}  // namespace footfall
