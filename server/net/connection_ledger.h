#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace footfall::net {

/// Keeps count of the connections that gRPC has been given, and of what it holds for them.
///
/// gRPC 1.51 gathers a whole message before it checks the size, so one client could make it hold gigabytes.
/// The kernel knows how much each connection has received, and calls say how much they have read. When the
/// rest passes a limit, those that hold the most are cut. Any thread may call this.
class ConnectionLedger {
 public:
  class Account {
   public:
    /// A call on this connection has started, or has read a message of this size.
    void credit_call() { credit_ += kCallBytes; }
    void credit_trusted_call() { credit_ += kTrustedCallBytes; }
    void credit_message(std::size_t bytes) { credit_ += bytes + kFramingBytes + bytes / kFramingDivisor; }

   private:
    friend class ConnectionLedger;

    // What gRPC, HTTP/2 and TLS add. Any more could be earned with small messages, and spent on a large one.
    static constexpr std::uint64_t kCallBytes = 128;
    static constexpr std::uint64_t kTrustedCallBytes = 8192;  ///< A backend's may have any metadata.
    static constexpr std::uint64_t kFramingBytes = 64;
    static constexpr std::uint64_t kFramingDivisor = 64;

    std::atomic<std::uint64_t> credit_ = 0;  ///< Since the last audit.
  };

  explicit ConnectionLedger(std::size_t most_unread_bytes) : most_unread_bytes_(most_unread_bytes) {}

  /// Call it before gRPC is given the socket, which it may then close at any time.
  void add(int socket);

  /// `peer` is as a call's context gives it. Never null.
  [[nodiscard]] std::shared_ptr<Account> account_of(std::string_view peer) const;

  /// Forgets the connections that have closed, and cuts any that must be. Call it several times in a second.
  void audit();

  /// Those that were open at the last audit, or have been added since.
  [[nodiscard]] std::size_t size() const;

 private:
  struct Connection {
    int socket = -1;
    std::uint64_t cookie = 0;  ///< Tells it from a later socket with the same descriptor.
    std::uint64_t received = 0;
    std::uint64_t unread = 0;
    std::shared_ptr<Account> account = std::make_shared<Account>();

    /// False if it has closed.
    [[nodiscard]] bool update();
    void cut() const;
  };

  std::size_t most_unread_bytes_;
  mutable std::mutex mutex_;
  std::multimap<std::string, Connection, std::less<>> connections_;  ///< By the client's address.
};

}  // namespace footfall::net
