// The functions of footfall.h. Each checks its arguments, and turns any exception into footfall_error.

#include <algorithm>
#include <array>
#include <exception>
#include <memory>

#include <fmt/core.h>
#include <footfall/footfall.h>

#include "client/c/arguments.h"
#include "client/c/scene.h"
#include "shared/asset/error.h"
#include "shared/asset/suggest.h"

using footfall::Error;
using footfall::sdk::Presence;
namespace sdk = footfall::sdk;

struct footfall_client {  // NOLINT(readability-identifier-naming)
  explicit footfall_client(const footfall_options* options) : presence(sdk::read_settings(options)) {}

  Presence presence;
  sdk::Scene scene;
  std::string address;
  std::unique_ptr<sdk::Transport> transport;  ///< Null on the host's own.

  // What the caller has been lent.
  footfall_status status{};
  footfall_request request{};
  std::string request_token;
  std::string message;
};

namespace {

constexpr double kWaitPollSeconds = 0.01;

/// Of a fixed size, so that reporting a failure cannot fail.
thread_local std::array<char, 1024> last_error;

void set_error(std::string_view text) {
  last_error[text.copy(last_error.data(), last_error.size() - 1)] = '\0';
}

template <typename Body, typename Result = std::invoke_result_t<Body>>
Result guarded(Body body) noexcept {
  try {
    return body();
  } catch (const std::exception& error) {
    set_error(error.what());
  } catch (...) {
    set_error("an unknown failure");
  }
  if constexpr (std::is_pointer_v<Result>) {
    return nullptr;
  } else {
    return -1;
  }
}

/// 0, or -1 if it throws.
template <typename Body>
int attempted(Body body) noexcept {
  return guarded([&] {
    body();
    return 0;
  });
}

footfall_client& any(footfall_client* client) {
  if (client == nullptr) throw Error("the client is NULL");
  return *client;
}

footfall_client& connected(footfall_client* client) {
  if (!any(client).transport) throw Error("this client runs on the host's transport: use footfall_update_at");
  return *client;
}

footfall_client& hosted(footfall_client* client) {
  if (any(client).transport)
    throw Error("this client has a transport already: use footfall_create for your own");
  return *client;
}

const footfall_frame* advance(footfall_client& client, double now) {
  client.presence.keep_up(now);
  if (client.presence.session()) client.presence.session()->advance(now);
  if (client.transport) client.transport->flush();
  return &client.scene.capture(client.presence);
}

}  // namespace

footfall_client* footfall_connect(const char* address, const footfall_options* options) {
  return guarded([&] {
    const sdk::ServerAddress server = sdk::read_address(address, options);
    auto client = std::make_unique<footfall_client>(options);
    client->address = server.address;
    client->transport = sdk::make_transport(client->presence, server);
    return client.release();
  });
}

int footfall_wait(footfall_client* client) {
  return attempted([&] {
    Presence& presence = connected(client).presence;
    for (const std::uint32_t failures = presence.failures(); presence.state() != Presence::State::kPlaying;) {
      if (presence.state() == Presence::State::kEnded || presence.failures() != failures) {
        throw Error(fmt::format("cannot join {}: {}", client->address, presence.cause().message));
      }
      presence.keep_up(client->transport->poll(kWaitPollSeconds));
      client->transport->flush();
    }
  });
}

int footfall_set_token(footfall_client* client, const char* token) {
  return attempted([&] { any(client).presence.set_token(sdk::read_utf8(token, "token")); });
}

int footfall_leave(footfall_client* client) {
  return attempted([&] {
    any(client).presence.leave();
    if (client->transport) client->transport->flush();
  });
}

void footfall_destroy(footfall_client* client) {
  if (client != nullptr) footfall_leave(client);
  delete client;
}

int32_t footfall_find(const footfall_names* names, const char* name) {
  return guarded([&] {
    if (names == nullptr || name == nullptr) throw Error("the names, or the name, is NULL");
    const std::span items(names->items, names->count);
    const auto found = std::ranges::find(items, std::string_view(name));
    if (found != items.end()) return static_cast<int32_t>(found - items.begin());
    throw Error(footfall::unknown_name("name", name, std::vector<std::string>(items.begin(), items.end())));
  });
}

const footfall_status* footfall_get_status(footfall_client* client) {
  return guarded([&] {
    const Presence& presence = any(client).presence;
    footfall_status& status = client->status;
    status = {.state = static_cast<uint32_t>(presence.state()),
              .reason = static_cast<uint32_t>(presence.cause().code),
              .message = presence.cause().message.c_str(),
              .failures = presence.failures(),
              .entity = presence.player()};
    if (const footfall::ClientSession* session = presence.session().get()) {
      status.resumed = session->resumed();
      status.tick_rate = static_cast<uint32_t>(session->tick_rate());
      const footfall::Schema* schema = session->world().schema_of(status.entity);
      if (schema != nullptr) status.character = &client->scene.names_of(*session, *schema).get();
    }
    return &status;
  });
}

int footfall_send_input(footfall_client* client, const footfall_input* input) {
  return attempted([&] { any(client).presence.send_input(sdk::read_input(input)); });
}

const footfall_frame* footfall_update(footfall_client* client) {
  return guarded([&] {
    const double now = connected(client).transport->poll(0.0);
    return advance(*client, now);
  });
}

int32_t footfall_pose(footfall_client* client, uint32_t entity, uint32_t space, footfall_joint* joints,
                      size_t capacity) {
  return guarded([&] {
    return static_cast<int32_t>(
        any(client).scene.pose(entity, space, {joints, joints == nullptr ? 0 : capacity}));
  });
}

footfall_client* footfall_create(const footfall_options* options) {
  return guarded([&] { return new footfall_client(options); });
}

const footfall_frame* footfall_update_at(footfall_client* client, double now) {
  return guarded([&] { return advance(hosted(client), sdk::read_time(now)); });
}

const footfall_request* footfall_next_request(footfall_client* client) {
  return guarded([&] {
    Presence::Request request = hosted(client).presence.next_request();
    client->request_token = std::move(request.token);
    client->request = {request.kind, request.hash, client->request_token.c_str()};
    return &client->request;
  });
}

int footfall_next_message(footfall_client* client, const void** bytes, size_t* size) {
  return guarded([&] {
    if (bytes == nullptr || size == nullptr) throw Error("there is nowhere to put the message");
    Presence& presence = hosted(client).presence;
    if (!presence.next_message(client->message)) return 0;
    *bytes = client->message.data();
    *size = client->message.size();
    return 1;
  });
}

int footfall_receive(footfall_client* client, const void* bytes, size_t size, double now) {
  return attempted(
      [&] { hosted(client).presence.receive(sdk::read_bytes(bytes, size), sdk::read_time(now)); });
}

int footfall_stream_ended(footfall_client* client, uint32_t code, const char* message) {
  return attempted([&] { hosted(client).presence.stream_ended(sdk::read_status(code, message)); });
}

int footfall_fetched(footfall_client* client, uint64_t hash, const void* bytes, size_t size) {
  return attempted([&] { hosted(client).presence.fetch_ended(hash, {}, sdk::read_bytes(bytes, size)); });
}

int footfall_fetch_failed(footfall_client* client, uint64_t hash, uint32_t code, const char* message) {
  return attempted([&] {
    if (code == FOOTFALL_REASON_NONE) throw Error("a failure needs a code other than 0");
    hosted(client).presence.fetch_ended(hash, sdk::read_status(code, message), {});
  });
}

const char* footfall_error() {
  return last_error.data();
}

const char* footfall_version() {
  return FOOTFALL_VERSION;
}
