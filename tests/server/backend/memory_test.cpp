// What the service forgets or has no space for, which would take minutes to reach over a connection.

#include <gtest/gtest.h>

#include "server/backend/bundle_store.h"
#include "server/backend/event_log.h"
#include "server/backend/limits.h"
#include "server/backend/refusal.h"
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

/// Stores a level that counts as so many bytes.
StatusCode put(BundleStore& store, std::size_t name, std::size_t size) {
  StoredBundle bundle(std::to_string(name), Level::flat());
  bundle.size = size;
  return status_of([&] { store.put(bundle); }).code;
}

TEST(BundleStore, HoldsOnlySoManyAndCanStillReplaceOne) {
  BundleStore store;
  for (std::size_t name = 0; name < kMaxStoredBundles; ++name)
    ASSERT_EQ(put(store, name, 1), StatusCode::kOk);
  EXPECT_EQ(put(store, kMaxStoredBundles, 1), StatusCode::kResourceExhausted);
  EXPECT_EQ(put(store, 0, 2), StatusCode::kOk);
  EXPECT_EQ(status_of([&] { store.remove(BundleKind::kLevel, "0x"); }).message, "unknown level '0x'");
  store.remove(BundleKind::kLevel, "0");
  EXPECT_EQ(put(store, kMaxStoredBundles, 1), StatusCode::kOk);
}

TEST(BundleStore, HoldsOnlySoManyBytesAndKeepsWhatARefusedOneWouldReplace) {
  BundleStore store;
  ASSERT_EQ(put(store, 0, kMaxStoredBytes - 10), StatusCode::kOk);
  EXPECT_EQ(put(store, 1, 5), StatusCode::kOk);
  EXPECT_EQ(put(store, 1, 10), StatusCode::kOk);
  EXPECT_EQ(put(store, 1, 11), StatusCode::kResourceExhausted);
  EXPECT_EQ(store.list().at(1).size, 10U);
  store.remove(BundleKind::kLevel, "0");
  EXPECT_EQ(put(store, 2, kMaxStoredBytes - 10), StatusCode::kOk);
}

}  // namespace
}  // namespace footfall
