// The limits that are kept beneath gRPC, with small numbers.

#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <unistd.h>

#include "server/net/tcp_acceptor.h"

namespace footfall::net {
namespace {

class Connections : public testing::Test {
 protected:
  Connections() {
    acceptor_->start([this](int /*listener*/, int socket) {
      const std::lock_guard lock(mutex_);
      accepted_.push_back(socket);
    });
  }

  ~Connections() override {
    acceptor_.reset();
    for (const auto* sockets : {&accepted_, &clients_}) {
      for (const int socket : *sockets) close(socket);
    }
  }

  int dial() {
    const int client = clients_.emplace_back(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{AF_INET, htons(static_cast<in_port_t>(acceptor_->port())), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(client, reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    return client;
  }

  std::size_t accepted() {
    const std::lock_guard lock(mutex_);
    return accepted_.size();
  }

  void await(std::size_t count) {
    while (accepted() < count) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }

  void hang_up_first() {
    const std::lock_guard lock(mutex_);
    close(std::exchange(accepted_.front(), -1));
  }

  static std::string port_of(int client) {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getsockname(client, reinterpret_cast<sockaddr*>(&address), &size);
    return std::to_string(ntohs(address.sin_port));
  }

  static bool is_cut(int client, int patience_milliseconds) {
    pollfd wait{.fd = client, .events = POLLRDHUP};
    return poll(&wait, 1, patience_milliseconds) == 1;
  }

  ConnectionLedger ledger_{10'000};

 private:
  std::mutex mutex_;
  std::vector<int> accepted_;
  std::vector<int> clients_;
  std::optional<TcpAcceptor> acceptor_{std::in_place, "127.0.0.1:0", ledger_, 3};
};

TEST_F(Connections, PastTheLimitWaitUntilOneCloses) {
  for (int i = 0; i < 5; ++i) dial();
  await(3);
  std::this_thread::sleep_for(std::chrono::milliseconds(500));
  EXPECT_EQ(accepted(), 3U);
  hang_up_first();
  await(4);
  EXPECT_EQ(ledger_.size(), 3U);
}

TEST_F(Connections, OnlyTheOneThatHoldsMostIsCutWhenTogetherTheyHoldTooMuch) {
  const int modest = dial();
  const int greedy = dial();
  const int busy = dial();
  await(3);
  const auto write_bytes = [](int client, std::size_t count) {
    ASSERT_EQ(write(client, std::string(count, 'x').data(), count), static_cast<ssize_t>(count));
  };
  const auto account = ledger_.account_of("ipv4:127.0.0.1:" + port_of(busy));
  EXPECT_EQ(ledger_.account_of("ipv6:%5B::ffff:127.0.0.1%5D:" + port_of(busy)), account);
  write_bytes(busy, 9000);
  account->credit_message(9000);
  write_bytes(modest, 4000);
  write_bytes(greedy, 8000);
  EXPECT_TRUE(is_cut(greedy, -1));
  EXPECT_FALSE(is_cut(modest, 500));
  EXPECT_FALSE(is_cut(busy, 0));
}

}  // namespace
}  // namespace footfall::net
