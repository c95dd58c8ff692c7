#include "server/web/web_listener.h"

#include <utility>

#include "server/web/connection.h"
#include "server/web/routes.h"
#include "server/web/socket_listener.h"

namespace footfall {

struct WebListener::Parts {
  explicit Parts(Settings& settings)
      : routes(settings),
        handlers{[this](const web::Request& request) { return routes.answer(request); }, settings.accept},
        sockets(settings.host, settings.port, settings.tls, [this](std::shared_ptr<web::Socket> socket) {
          serve_connection(std::move(socket), handlers);
        }) {}

  web::Routes routes;
  web::Handlers handlers;
  web::SocketListener sockets;
};

void WebListener::check(Settings settings) {
  const web::Routes routes(settings);
}

WebListener::WebListener(Settings settings) : parts_(std::make_unique<Parts>(settings)) {}

WebListener::~WebListener() = default;

std::uint16_t WebListener::port() const {
  return parts_->sockets.port();
}

}  // namespace footfall
