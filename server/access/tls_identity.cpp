#include "server/access/tls_identity.h"

#include <memory>

#include <fmt/core.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include "server/access/small_file.h"
#include "shared/asset/error.h"

namespace footfall {
namespace {

template <typename Object, auto Free>
using Owned = std::unique_ptr<Object, std::integral_constant<decltype(Free), Free>>;

Owned<BIO, BIO_free> reader_of(const std::string& text) {
  return Owned<BIO, BIO_free>(BIO_new_mem_buf(text.data(), static_cast<int>(text.size())));
}

void require(bool condition, const std::filesystem::path& file, std::string_view fault) {
  ERR_clear_error();  // What is left on this thread's queue would be blamed on its next call.
  if (!condition) throw Error(fmt::format("{}: {}", file.string(), fault));
}

/// Stands in for OpenSSL's prompt on the terminal.
int note_passphrase(char* /*buffer*/, int /*size*/, int /*writing*/, void* asked) {
  if (asked != nullptr) *static_cast<bool*>(asked) = true;
  return -1;
}

/// The first of a chain, all of which is checked for damage.
Owned<X509, X509_free> read_certificate(const std::string& chain, const std::filesystem::path& file) {
  const auto reader = reader_of(chain);
  const auto next = [&] {
    return Owned<X509, X509_free>(PEM_read_bio_X509(reader.get(), nullptr, note_passphrase, nullptr));
  };
  auto first = next();
  require(first != nullptr, file, "it holds no whole certificate in PEM form (BEGIN CERTIFICATE)");
  while (next()) continue;
  require(ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE, file,
          "a certificate after the first is damaged");
  require(X509_cmp_current_time(X509_get0_notAfter(first.get())) > 0, file, "the certificate has expired");
  require(X509_cmp_current_time(X509_get0_notBefore(first.get())) < 0, file,
          "the certificate is not valid yet; check this machine's clock");
  return first;
}

Owned<EVP_PKEY, EVP_PKEY_free> read_key(const std::string& text, const std::filesystem::path& file) {
  bool encrypted = false;
  Owned<EVP_PKEY, EVP_PKEY_free> key(
      PEM_read_bio_PrivateKey(reader_of(text).get(), nullptr, note_passphrase, &encrypted));
  require(!encrypted, file, "the private key has a passphrase; `openssl pkey` writes a copy with none");
  require(key != nullptr, file, "it holds no whole private key in PEM form (BEGIN PRIVATE KEY)");
  return key;
}

}  // namespace

TlsIdentity load_tls_identity(const std::filesystem::path& certificate, const std::filesystem::path& key) {
  if (certificate.empty() || key.empty()) throw Error("TLS needs both a certificate and its private key");
  TlsIdentity identity{read_small_file(certificate, "a TLS certificate"), read_small_file(key, "a TLS key")};
  const auto own = read_certificate(identity.certificate_chain, certificate);
  require(X509_check_private_key(own.get(), read_key(identity.private_key, key).get()) == 1, key,
          fmt::format("it is not the private key of the first certificate in {}", certificate.string()));

  const Owned<SSL_CTX, SSL_CTX_free> trial(SSL_CTX_new(TLS_server_method()));
  const bool usable = trial && SSL_CTX_use_certificate(trial.get(), own.get()) == 1;
  const char* reason = ERR_reason_error_string(ERR_peek_last_error());
  require(usable, certificate,
          fmt::format("OpenSSL refuses it: {}", reason != nullptr ? reason : "no reason"));
  return identity;
}

}  // namespace footfall
