#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "server/world/peer.h"

namespace footfall::web {

/// The messages of one Play stream over WebSocket. Its room's thread and its socket's thread meet here.
class SocketPeer final : public Peer {
 public:
  /// What the socket sends next.
  struct Outgoing {
    enum class Kind : std::uint8_t { kBinary, kText, kClose };

    Kind kind = Kind::kBinary;
    std::string bytes;  ///< For kClose, a reason that fits the frame.
    std::uint16_t close_code = 0;
  };

  /// `wake` is called, on any thread, when the socket may have something new to do. It must not block.
  /// `all_unread` counts the bytes that this and the port's other streams hold.
  SocketPeer(const std::string& address, std::function<void()> wake,
             std::shared_ptr<std::atomic<std::size_t>> all_unread);
  ~SocketPeer() override;

  Inbox receive(std::string& message) override;
  void send(std::string_view message) override;
  [[nodiscard]] std::size_t unsent() const override;
  void close(const Status& status) override;

  // The socket's side.

  /// False while the inbox is full, so that a flood backs up to its sender.
  [[nodiscard]] bool has_room() const;

  /// The stream has its status, and takes in no more.
  [[nodiscard]] bool is_closing() const;

  /// Counts part of a message, as it comes. That may end the stream.
  void hold(std::size_t bytes);

  /// A whole message, all of which has been counted.
  void deliver(std::string message, bool is_binary);

  /// Null if there is nothing. It stays untouched until `sent`.
  [[nodiscard]] const Outgoing* next() const;
  void sent();

  /// The socket is done, and `wake` is not called again. `close_code` is the client's, if it gave one.
  void end(std::uint16_t close_code);

 private:
  [[nodiscard]] bool is_full() const;

  std::string address_;
  std::shared_ptr<std::atomic<std::size_t>> all_unread_;
  std::atomic<std::size_t> unread_ = 0;
  mutable std::mutex mutex_;
  std::function<void()> wake_;
  std::optional<Inbox> ending_;  ///< How the client's side ended.
  bool closing_ = false;
  std::deque<std::string> inbox_;
  std::size_t inbox_bytes_ = 0;
  std::deque<Outgoing> outbox_;
};

}  // namespace footfall::web
