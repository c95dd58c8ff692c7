#include "server/web/connection.h"

#include <array>
#include <optional>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/web/limits.h"
#include "server/web/socket.h"
#include "server/web/socket_peer.h"

// The one file that includes Beast, which is slow to compile. Whatever can be decided elsewhere is.

namespace footfall::web {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using boost::system::error_code;
using HttpRequest = http::request<http::empty_body>;

/// A Socket in the form that Beast takes.
struct Stream {
  using executor_type = Socket::Executor;

  std::shared_ptr<Socket> socket;

  [[nodiscard]] executor_type get_executor() const { return socket->executor(); }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) const {
    asio::mutable_buffer room;
    for (const asio::mutable_buffer piece : beast::buffers_range_ref(buffers)) {
      if (room.size() == 0) room = piece;
    }
    socket->read_some(room, std::forward<Handler>(handler));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) const {
    std::array<asio::const_buffer, Socket::kMaxPieces> pieces;
    std::size_t count = 0;
    for (const asio::const_buffer piece : beast::buffers_range_ref(buffers)) {
      if (count < pieces.size() && piece.size() > 0) pieces[count++] = piece;
    }
    socket->write_some(pieces, std::forward<Handler>(handler));
  }
};

// Beast finds these two by their arguments.

[[maybe_unused]] void beast_close_socket(Stream& stream) {
  stream.socket->cut();
}

template <typename Handler>
void async_teardown(beast::role_type /*role*/, Stream& stream, Handler&& handler) {
  stream.socket->finish(
      [done = std::forward<Handler>(handler)](error_code fault, std::size_t) mutable { done(fault); });
}

/// Carries a peer's messages, with at most one read and one write in flight.
class PlayConnection : public std::enable_shared_from_this<PlayConnection> {
 public:
  explicit PlayConnection(const std::shared_ptr<Socket>& socket) : socket_(*socket), stream_(Stream{socket}) {
    stream_.read_message_max(kMaxClientMessageBytes);
    stream_.auto_fragment(false);
  }

  ~PlayConnection() {
    if (peer_) peer_->end(0);
  }

  void start(const HttpRequest& request, const Handlers& handlers) {
    stream_.async_accept(request, [self = shared_from_this(), &handlers](error_code fault) {
      if (!fault) handlers.accept(self->open(handlers));
    });
  }

 private:
  std::shared_ptr<Peer> open(const Handlers& handlers) {
    socket_.keep_open();  // From here on, the lobby and the room have the time limits.
    peer_ = std::make_shared<SocketPeer>(
        socket_.address(),
        [weak = weak_from_this(), executor = socket_.executor()] {
          asio::post(executor, [weak] {
            if (const std::shared_ptr<PlayConnection> self = weak.lock()) self->pump();
          });
        },
        handlers.unread_bytes);
    // With a full inbox and nothing to write, no operation would hold this.
    hold_.async_wait([self = shared_from_this()](error_code) {});
    pump();
    return peer_;
  }

  void pump() {
    if (ended_) return;
    if (!closing_ && peer_->is_closing()) {
      closing_ = true;
      socket_.cut_after(kFinishGrace);
    }
    if (!reading_ && !closing_ && peer_->has_room()) read();
    if (write_failed_) {
      if (!reading_) end();  // A read may yet find that the client left on purpose.
    } else if (const SocketPeer::Outgoing* next = writing_ ? nullptr : peer_->next()) {
      write(*next);
    }
  }

  void read() {
    reading_ = true;
    stream_.async_read_some(incoming_, kModestUnreadBytes,
                            [self = shared_from_this()](error_code fault, std::size_t size) {
                              self->reading_ = false;
                              fault ? self->end() : self->take(size);
                            });
  }

  void take(std::size_t size) {
    peer_->hold(size);
    if (stream_.is_message_done()) {
      peer_->deliver({static_cast<const char*>(incoming_.data().data()), incoming_.size()},
                     stream_.got_binary());
      incoming_.clear();
      if (incoming_.capacity() > kModestUnreadBytes) incoming_.shrink_to_fit();
    }
    pump();
  }

  void write(const SocketPeer::Outgoing& outgoing) {
    using Kind = SocketPeer::Outgoing::Kind;
    writing_ = true;
    if (outgoing.kind == Kind::kClose) {
      const websocket::close_reason reason(static_cast<websocket::close_code>(outgoing.close_code),
                                           outgoing.bytes);
      stream_.async_close(reason, [self = shared_from_this()](error_code) { self->end(); });
      return;
    }
    stream_.binary(outgoing.kind == Kind::kBinary);
    stream_.async_write(asio::buffer(outgoing.bytes),
                        [self = shared_from_this()](error_code fault, std::size_t) {
                          self->writing_ = false;
                          self->write_failed_ = fault.failed();
                          self->peer_->sent();
                          self->pump();
                        });
  }

  void end() {
    ended_ = true;
    peer_->end(stream_.reason().code);
    socket_.cut();
    hold_.cancel();
  }

  Socket& socket_;
  websocket::stream<Stream, false> stream_;  ///< With no compression: a small message could inflate.
  asio::steady_timer hold_{socket_.executor(), asio::steady_timer::time_point::max()};
  std::shared_ptr<SocketPeer> peer_;
  beast::flat_buffer incoming_;
  bool reading_ = false;
  bool writing_ = false;
  bool write_failed_ = false;
  bool closing_ = false;
  bool ended_ = false;
};

/// Requests and their replies, one at a time.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(std::shared_ptr<Socket> socket, const Handlers& handlers)
      : stream_{std::move(socket)}, handlers_(handlers) {}

  void read() {
    stream_.socket->cut_after(kRequestLimit);
    parser_.emplace().header_limit(kMaxHeaderBytes);
    http::async_read_header(
        stream_, buffer_, *parser_,
        [self = shared_from_this()](error_code fault, std::size_t) { self->answer(fault); });
  }

 private:
  void answer(error_code fault) {
    if (fault == http::error::header_limit) {
      write(text_reply(431, "the request's headers are too large"), false);
    } else if (!fault) {
      answer(parser_->get());
    } else if (fault != http::error::end_of_stream &&
               fault.category() == make_error_code(http::error::bad_method).category()) {
      write(text_reply(400, "this is not an HTTP/1.1 request: " + fault.message()), false);
    }
  }

  void answer(const HttpRequest& request) {
    const std::string_view target = request.target();
    Reply reply = handlers_.answer({.method = request.method_string(),
                                    .path = target.substr(0, target.find('?')),
                                    .host = request[http::field::host],
                                    .origin = request[http::field::origin],
                                    .authorization = request[http::field::authorization],
                                    .if_none_match = request[http::field::if_none_match],
                                    .wants_websocket = websocket::is_upgrade(request)});
    if (reply.status == Reply::kSwitchingProtocols) {
      std::make_shared<PlayConnection>(stream_.socket)->start(request, handlers_);
    } else {
      // No route takes a body, and one that is left unread would be taken for the next request.
      write(std::move(reply), request.keep_alive() && request.version() == 11 && parser_->is_done());
    }
  }

  void write(Reply reply, bool keep_alive) {
    response_ = {};
    response_.result(reply.status);
    response_.keep_alive(keep_alive);
    for (const auto& [name, value] : reply.headers) response_.set(name, value);
    body_ = std::move(reply.body);
    if (body_) response_.content_length(body_->size());
    if (body_ && parser_->get().method() != http::verb::head)
      response_.body() = {body_->data(), body_->size()};

    const auto seconds = static_cast<std::int64_t>(response_.body().size() / kSlowestBytesPerSecond);
    stream_.socket->cut_after(kRequestLimit + std::chrono::seconds(seconds));
    http::async_write(
        stream_, response_, [self = shared_from_this(), keep_alive](error_code fault, std::size_t) {
          if (fault) return;
          keep_alive ? self->read() : self->stream_.socket->finish([self](error_code, std::size_t) {});
        });
  }

  Stream stream_;
  const Handlers& handlers_;
  beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  http::response<http::span_body<const char>> response_;
  std::shared_ptr<const std::string> body_;
};

}  // namespace

void serve_connection(std::shared_ptr<Socket> socket, const Handlers& handlers) {
  std::make_shared<HttpConnection>(std::move(socket), handlers)->read();
}

}  // namespace footfall::web
