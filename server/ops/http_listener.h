#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/ops/address.h"

namespace footfall {

struct HttpReply {
  unsigned status = 200;
  std::string text;
};

/// Answers GET and HEAD requests with plain text, on a thread of its own.
class HttpListener {
 public:
  /// Given the path, less any query.
  using Handler = std::function<HttpReply(std::string_view path)>;

  /// Throws Error if the address cannot be bound.
  HttpListener(const Address& address, Handler handler);
  ~HttpListener();

  [[nodiscard]] std::uint16_t port() const;

 private:
  class Acceptor;
  std::unique_ptr<Acceptor> acceptor_;
};

}  // namespace footfall
