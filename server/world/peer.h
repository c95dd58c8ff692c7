#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "shared/wire/protocol.h"

namespace footfall {

/// A client's stream as the world sees it: whole messages, in order, over any transport. No call blocks,
/// throws, or calls the room. Calls come from any of its workers, one at a time for each peer.
class Peer {
 public:
  enum class Inbox : std::uint8_t {
    kMessage,
    kEmpty,
    kEnded,    ///< The client has closed its sending side, and so means to leave.
    kDropped,  ///< The connection has failed, or was cut. A named player may come back.
  };

  virtual ~Peer() = default;

  /// Takes the next serialised ClientMessage, if there is one.
  virtual Inbox receive(std::string& message) = 0;

  /// Queues a serialised ServerMessage.
  virtual void send(std::string_view message) = 0;

  /// Queued messages that the transport has not taken yet.
  [[nodiscard]] virtual std::size_t unsent() const = 0;

  /// Ends the stream. It is the last call that the world makes.
  virtual void close(const Status& status) = 0;
};

}  // namespace footfall
