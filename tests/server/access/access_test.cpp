// What needs a chosen clock, or an address that no test may bind. The rest is tested on a real server.

#include <gmock/gmock.h>

#include "server/access/exposure.h"
#include "server/access/join_token.h"
#include "shared/asset/error.h"

namespace footfall {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Exposure, LoopbackIsKnownByNumberAndNotByPrefix) {
  for (const char* host : {"localhost", "127.0.0.1", "127.255.0.9", "::1", "0:0:0:0:0:0:0:1"}) {
    EXPECT_EQ(check_exposure("gRPC", host, {}), "") << host;
  }
  for (const char* host : {"0.0.0.0", "::", "", "192.0.2.1", "128.0.0.1", "1.0.0.127", "127.example",
                           "127.0.0.1.example", "localhost.example"}) {
    EXPECT_THROW(static_cast<void>(check_exposure("gRPC", host, {})), Error) << host;
  }
}

TEST(Exposure, OnlyKeysOrTheFlagOpenOtherHosts) {
  const auto check = [](const Protection& protection) {
    return check_exposure("gRPC", "0.0.0.0", protection);
  };
  EXPECT_THROW(check({.backend_secret = true, .tls = true}), Error);
  EXPECT_EQ(check({.keys = true, .tls = true}), "");
  EXPECT_THAT(check({.keys = true}), HasSubstr("in the clear"));
  EXPECT_THAT(check({.allow_anyone = true}), HasSubstr("lets anyone join"));
  EXPECT_THAT(check({.allow_anyone = true}), Not(HasSubstr("in the clear")));
  EXPECT_THAT(check({.backend_secret = true, .allow_anyone = true}), HasSubstr("in the clear"));
}

class Token : public testing::Test {
 protected:
  static constexpr double kExpiry = 2e9;

  Status verify(std::string_view token, double now) { return verify_token(token, keys, now, claims); }

  const std::vector<Secret> keys{{"old", make_secret()}, {"new", make_secret()}};
  const std::string good = sign_token({"ada", "yard", JoinRole::kSpectator, kExpiry}, keys[1]);
  JoinClaims claims;
};

TEST_F(Token, HoldsFromAnHourBeforeItsExpiryWithTenSecondsOfLeewayAtEachEnd) {
  EXPECT_THAT(verify(good, kExpiry - 3611).message, HasSubstr("lasts too long"));
  EXPECT_TRUE(verify(good, kExpiry - 3610).ok());
  EXPECT_TRUE(verify(good, kExpiry + 9.9).ok());
  EXPECT_THAT(verify(good, kExpiry + 10).message, HasSubstr("has expired"));
}

TEST_F(Token, AnyChangedOrMissingByteIsRefused) {
  ASSERT_TRUE(verify(good, kExpiry).ok());
  for (std::size_t i = 0; i < good.size(); ++i) {
    EXPECT_EQ(verify(good.substr(0, i), kExpiry).code, StatusCode::kUnauthenticated) << i;
    for (int byte = 0; byte < 256; ++byte) {
      std::string changed = good;
      changed[i] = static_cast<char>(byte);
      ASSERT_EQ(verify(changed, kExpiry).ok(), changed == good) << i << ' ' << byte;
    }
  }
}

}  // namespace
}  // namespace footfall
