// What the service forgets, which would take minutes to reach over a connection.

#include <gtest/gtest.h>

#include "server/backend/event_log.h"
#include "server/backend/limits.h"
#include "server/backend/request_ledger.h"

namespace footfall {
namespace {

TEST(EventLog, KeepsTheLastMinuteAndSomeOfAnyAge) {
  EventLog log(kDefaultKeptEvents, 10);
  log.append(1, std::vector<RoomEvent>(5000, {.tick = 1}));
  log.append(2, std::vector<RoomEvent>(3000, {.tick = 2}));
  log.append(601, {});
  EXPECT_EQ(log.read(0, 1).forgotten, 0U);
  log.append(602, {});
  EXPECT_EQ(log.read(0, 1).forgotten, 5000U);
  EXPECT_TRUE(log.read(4999, 1).events.empty());
  EXPECT_EQ(log.read(5000, 1).events.at(0).tick, 2U);
  log.append(100000, {});
  EXPECT_EQ(log.read(0, 1).forgotten, 8000U - kLeastKeptEvents);
}

/// Whether a request with this id is carried out.
bool is_new(RequestLedger& ledger, std::size_t id, std::size_t answer_bytes = 1) {
  bool carried_out = false;
  const std::string answer = ledger.once(std::to_string(id), "body", [&] {
    carried_out = true;
    return std::string(answer_bytes, 'x');
  });
  EXPECT_EQ(answer.size(), answer_bytes);
  return carried_out;
}

TEST(RequestLedger, ForgetsTheOldestBeyondItsCount) {
  RequestLedger ledger;
  for (std::size_t id = 0; id <= kRememberedRequests; ++id) ASSERT_TRUE(is_new(ledger, id));
  EXPECT_FALSE(is_new(ledger, 1));
  EXPECT_TRUE(is_new(ledger, 0));
}

TEST(RequestLedger, ForgetsTheOldestBeyondItsBytes) {
  RequestLedger ledger;
  const std::size_t third = kRememberedBytes / 3;
  for (std::size_t id = 0; id < 3; ++id) ASSERT_TRUE(is_new(ledger, id, third));
  EXPECT_FALSE(is_new(ledger, 1, third));
  EXPECT_TRUE(is_new(ledger, 0, third));
}

}  // namespace
}  // namespace footfall
