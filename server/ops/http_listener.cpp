#include "server/ops/http_listener.h"

#include <chrono>
#include <thread>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include "shared/asset/error.h"

namespace footfall {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

constexpr std::chrono::seconds kExchangeLimit{5};
constexpr std::chrono::milliseconds kAcceptRetry{100};  // Out of descriptors, accept fails at once and again.

/// One request and its reply, after which the connection closes. Beast bounds the request's size.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Tcp::socket socket, const HttpListener::Handler& handler)
      : stream_(std::move(socket)), handler_(handler) {}

  void start() {
    stream_.expires_after(kExchangeLimit);
    http::async_read(stream_, buffer_, request_, [self = shared_from_this()](error_code fault, std::size_t) {
      if (!fault) self->reply();
    });
  }

 private:
  void reply() {
    const std::string_view target = request_.target();
    const bool is_head = request_.method() == http::verb::head;
    HttpReply reply = is_head || request_.method() == http::verb::get
                          ? handler_(target.substr(0, target.find('?')))
                          : HttpReply{405, "only GET and HEAD\n"};
    response_.result(reply.status);
    response_.set(http::field::content_type, "text/plain; charset=utf-8");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.keep_alive(false);
    response_.content_length(reply.text.size());
    if (!is_head) response_.body() = std::move(reply.text);
    http::async_write(stream_, response_, [self = shared_from_this()](error_code, std::size_t) {});
  }

  boost::beast::tcp_stream stream_;
  const HttpListener::Handler& handler_;
  boost::beast::flat_buffer buffer_;
  http::request<http::empty_body> request_;
  http::response<http::string_body> response_;
};

}  // namespace

class HttpListener::Acceptor {
 public:
  Acceptor(const Address& address, Handler handler)
      : handler_(std::move(handler)),
        acceptor_(context_,
                  *Tcp::resolver(context_).resolve(address.host, std::to_string(address.port)).begin()),
        port_(acceptor_.local_endpoint().port()) {
    accept();
    thread_ = std::thread([this] { context_.run(); });
  }

  ~Acceptor() {
    context_.stop();
    thread_.join();
  }

  [[nodiscard]] std::uint16_t port() const { return port_; }

 private:
  void accept() {
    acceptor_.async_accept([this](error_code fault, Tcp::socket socket) {
      if (fault) {
        retry_.expires_after(kAcceptRetry);
        retry_.async_wait([this](error_code) { accept(); });
        return;
      }
      std::make_shared<Exchange>(std::move(socket), handler_)->start();
      accept();
    });
  }

  Handler handler_;
  asio::io_context context_;
  Tcp::acceptor acceptor_;
  std::uint16_t port_;
  asio::steady_timer retry_{context_};
  std::thread thread_;
};

HttpListener::HttpListener(const Address& address, Handler handler) try
    : acceptor_(std::make_unique<Acceptor>(address, std::move(handler))) {
} catch (const boost::system::system_error& error) {
  throw Error("cannot listen for HTTP on " + to_string(address) + ": " + error.code().message());
}

HttpListener::~HttpListener() = default;

std::uint16_t HttpListener::port() const {
  return acceptor_->port();
}

}  // namespace footfall
