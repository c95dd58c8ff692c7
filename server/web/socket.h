#pragma once

#include <chrono>
#include <cstddef>
#include <span>
#include <string>

#include <absl/functional/any_invocable.h>
#include <boost/asio/buffer.hpp>
#include <boost/asio/io_context.hpp>

namespace footfall::web {

/// A connection's bytes, with or without TLS, so that Beast is compiled once for both.
/// Use it on its listener's thread, and keep it until its operations have completed.
class Socket {
 public:
  using Executor = boost::asio::io_context::executor_type;
  using Done = absl::AnyInvocable<void(boost::system::error_code, std::size_t bytes)>;

  /// The pieces of one write. Beast needs no more for a frame, and writes the rest of a header afterwards.
  static constexpr std::size_t kMaxPieces = 16;

  virtual ~Socket() = default;

  [[nodiscard]] virtual Executor executor() = 0;

  /// The client's, for the log.
  [[nodiscard]] virtual const std::string& address() const = 0;

  virtual void read_some(boost::asio::mutable_buffer room, Done done) = 0;
  virtual void write_some(std::span<const boost::asio::const_buffer, kMaxPieces> pieces, Done done) = 0;

  /// Ends the sending side, and discards what comes until the client ends too. Closing with bytes unread
  /// would reset the connection, and the client might lose the last that it was sent.
  virtual void finish(Done done) = 0;

  /// Closes at once. Operations complete with an error.
  virtual void cut() = 0;

  /// Cuts it after this long, unless another call replaces this one.
  virtual void cut_after(std::chrono::steady_clock::duration limit) = 0;

  /// Lifts that limit, and has a listener that is stopping wait a moment for this socket.
  virtual void keep_open() = 0;
};

}  // namespace footfall::web
