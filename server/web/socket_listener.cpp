#include "server/web/socket_listener.h"

#include <algorithm>
#include <array>
#include <thread>
#include <tuple>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/web/limits.h"
#include "server/web/socket.h"
#include "shared/asset/error.h"

namespace footfall::web {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

constexpr std::chrono::milliseconds kAcceptRetry{100};  // Out of descriptors, accept fails at once and again.

std::string join_address(const std::string& host, std::uint16_t port) {
  return (host.find(':') == std::string::npos ? host : '[' + host + ']') + ':' + std::to_string(port);
}

std::optional<asio::ssl::context> make_tls_context(const std::optional<TlsIdentity>& identity) {
  if (!identity) return std::nullopt;
  asio::ssl::context context(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  context.use_certificate_chain(asio::buffer(identity->certificate_chain));
  context.use_private_key(asio::buffer(identity->private_key), asio::ssl::context::pem);
  return context;
}

/// The sockets that exist. It outlives them.
struct Census {
  std::size_t open = 0;
  std::size_t kept = 0;
  std::function<void()> none_kept;  ///< Set while the listener is stopping.
};

class TcpSocket final : public Socket, public std::enable_shared_from_this<TcpSocket> {
 public:
  TcpSocket(asio::io_context& context, Tcp::socket socket, Census& census)
      : context_(context), tcp_(std::move(socket)), census_(census) {
    ++census_.open;
    error_code ignored;  // The first read will find that the client has gone.
    std::ignore = tcp_.set_option(Tcp::no_delay(true), ignored);
    const Tcp::endpoint client = tcp_.remote_endpoint(ignored);
    address_ = join_address(client.address().to_string(), client.port());
  }

  ~TcpSocket() override {
    --census_.open;
    if (kept_ && --census_.kept == 0 && census_.none_kept) census_.none_kept();
  }

  void start_tls(asio::ssl::context& tls, const SocketListener::Accept& accept) {
    cut_after(kRequestLimit);
    tls_.emplace(tcp_, tls);
    tls_->async_handshake(asio::ssl::stream_base::server,
                          [self = shared_from_this(), &accept](error_code fault) {
                            if (!fault) accept(self);
                          });
  }

  Executor executor() override { return context_.get_executor(); }
  [[nodiscard]] const std::string& address() const override { return address_; }

  void read_some(asio::mutable_buffer room, Done done) override {
    tls_ ? tls_->async_read_some(room, std::move(done)) : tcp_.async_read_some(room, std::move(done));
  }

  void write_some(std::span<const asio::const_buffer, kMaxPieces> pieces, Done done) override {
    std::array<asio::const_buffer, kMaxPieces> copy;
    std::ranges::copy(pieces, copy.begin());
    tls_ ? tls_->async_write_some(copy, std::move(done)) : tcp_.async_write_some(copy, std::move(done));
  }

  void finish(Done done) override {
    cut_after(kFinishGrace);
    if (!tls_) {
      finish_tcp(std::move(done));
      return;
    }
    // The client's own close_notify is of no use, so OpenSSL is told not to wait for it.
    SSL_set_shutdown(tls_->native_handle(), SSL_RECEIVED_SHUTDOWN);
    tls_->async_shutdown([this, done = std::move(done)](error_code) mutable { finish_tcp(std::move(done)); });
  }

  void cut() override {
    error_code ignored;
    std::ignore = tcp_.close(ignored);
  }

  void cut_after(std::chrono::steady_clock::duration limit) override {
    deadline_.expires_after(limit);
    deadline_.async_wait([weak = weak_from_this()](error_code) {
      // A wait that has just expired can no longer be cancelled, so only the clock can tell.
      const std::shared_ptr<TcpSocket> self = weak.lock();
      if (self && self->deadline_.expiry() <= std::chrono::steady_clock::now()) self->cut();
    });
  }

  void keep_open() override {
    deadline_.expires_at(std::chrono::steady_clock::time_point::max());
    if (!std::exchange(kept_, true)) ++census_.kept;
  }

 private:
  void finish_tcp(Done done) {
    error_code ignored;
    std::ignore = tcp_.shutdown(Tcp::socket::shutdown_send, ignored);
    discard(std::move(done));
  }

  void discard(Done done) {
    tcp_.async_read_some(asio::buffer(discarded_),
                         Done([this, done = std::move(done)](error_code fault, std::size_t) mutable {
                           if (!fault) {
                             discard(std::move(done));
                             return;
                           }
                           cut();
                           done({}, 0);
                         }));
  }

  asio::io_context& context_;
  Tcp::socket tcp_;
  std::optional<asio::ssl::stream<Tcp::socket&>> tls_;
  asio::steady_timer deadline_{context_};
  Census& census_;
  bool kept_ = false;
  std::string address_;
  std::array<char, 2048> discarded_{};
};

}  // namespace

class SocketListener::Acceptor {
 public:
  Acceptor(const std::string& host, std::uint16_t port, const std::optional<TlsIdentity>& tls, Accept accept)
      : accept_(std::move(accept)),
        tls_(make_tls_context(tls)),
        acceptor_(context_, *Tcp::resolver(context_).resolve(host, std::to_string(port)).begin()),
        port_(acceptor_.local_endpoint().port()) {
    accept_next();
    thread_ = std::thread([this] { context_.run(); });
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): a listener that cannot be stopped must end the process.
  ~Acceptor() {
    asio::post(context_, [this] { stop(); });
    thread_.join();
    census_.none_kept = nullptr;
  }

  [[nodiscard]] std::uint16_t port() const { return port_; }

 private:
  void accept_next() {
    if (census_.open >= kMaxConnections) {
      accept_later();
      return;
    }
    acceptor_.async_accept([this](error_code fault, Tcp::socket tcp) {
      if (fault) {
        accept_later();
        return;
      }
      const auto socket = std::make_shared<TcpSocket>(context_, std::move(tcp), census_);
      tls_ ? socket->start_tls(*tls_, accept_) : accept_(socket);
      accept_next();
    });
  }

  void accept_later() {
    if (!acceptor_.is_open()) return;
    retry_.expires_after(kAcceptRetry);
    retry_.async_wait([this](error_code) { accept_next(); });
  }

  void stop() {
    error_code ignored;
    std::ignore = acceptor_.close(ignored);
    census_.none_kept = [this] { context_.stop(); };
    if (census_.kept == 0) context_.stop();
    grace_.expires_after(kFinishGrace);
    grace_.async_wait([this](error_code) { context_.stop(); });
  }

  // The context destroys the sockets that remain, which need the three before it.
  Accept accept_;
  Census census_;
  std::optional<asio::ssl::context> tls_;
  asio::io_context context_{1};
  Tcp::acceptor acceptor_;
  std::uint16_t port_;
  asio::steady_timer retry_{context_};
  asio::steady_timer grace_{context_};
  std::thread thread_;
};

SocketListener::SocketListener(const std::string& host, std::uint16_t port,
                               const std::optional<TlsIdentity>& tls, Accept accept) try
    : acceptor_(std::make_unique<Acceptor>(host, port, tls, std::move(accept))) {
} catch (const boost::system::system_error& error) {
  throw Error("cannot listen for HTTP on " + join_address(host, port) + ": " + error.code().message());
}

SocketListener::~SocketListener() = default;

std::uint16_t SocketListener::port() const {
  return acceptor_->port();
}

}  // namespace footfall::web
