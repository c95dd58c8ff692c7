#include "server/ops/sidecar.h"

#include <chrono>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

namespace footfall {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

constexpr std::chrono::seconds kPatience{1};
constexpr std::size_t kLongestQuote = 200;

}  // namespace

std::string call_sidecar(std::uint16_t port, const std::string& method, const std::string& path,
                         const std::string& json) {
  http::request<http::string_body> request;
  request.method_string(method);
  request.target(path);
  request.set(http::field::host, "localhost:" + std::to_string(port));
  request.set(http::field::content_type, "application/json");
  request.keep_alive(false);
  request.body() = json;
  request.prepare_payload();

  boost::beast::flat_buffer buffer;
  http::response<http::string_body> response;
  asio::io_context context;
  asio::ip::tcp::socket socket(context);
  error_code fault;

  // Asynchronous only for the sake of the time limit.
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  const auto note = [&](error_code result, std::size_t /*bytes*/ = 0) { fault = result; };
  const auto succeeds = [&] {
    fault = asio::error::timed_out;
    context.restart();
    context.run_until(deadline);
    return !fault;
  };
  socket.async_connect({asio::ip::address_v4::loopback(), port}, note);
  if (!succeeds()) return fault.message();
  http::async_write(socket, request, note);
  if (!succeeds()) return fault.message();
  http::async_read(socket, buffer, response, note);
  if (!succeeds()) return fault.message();

  if (http::to_status_class(response.result_int()) == http::status_class::successful) return "";
  return "HTTP " + std::to_string(response.result_int()) + ": " + response.body().substr(0, kLongestQuote);
}

}  // namespace footfall
