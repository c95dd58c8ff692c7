#include "server/net/tcp_acceptor.h"

#include <cerrno>
#include <chrono>
#include <memory>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <linux/tcp.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <spdlog/spdlog.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/net/limits.h"
#include "shared/asset/error.h"

namespace footfall::net {
namespace {

constexpr std::chrono::milliseconds kAcceptRetry{100};  // Out of descriptors, accept fails at once and again.
constexpr std::chrono::milliseconds kAuditInterval{200};  // A gigabit link brings 25 MB.
constexpr std::string_view kNotThisMachine = "the host is not this machine";

using Addresses = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

[[noreturn]] void fail(const std::string& address, std::string_view cause) {
  throw Error(fmt::format("cannot listen for gRPC on {}: {}", address, cause));
}

Addresses resolve(const std::string& address) {
  const std::size_t colon = address.rfind(':');
  const std::string host = address.starts_with('[') ? address.substr(1, colon - 2) : address.substr(0, colon);
  const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), address.substr(colon + 1).c_str(), &wanted, &found) != 0) {
    fail(address, kNotThisMachine);
  }
  return {found, freeaddrinfo};
}

/// In network order.
in_port_t& port_of(const addrinfo& place) {
  return place.ai_family == AF_INET6 ? reinterpret_cast<sockaddr_in6*>(place.ai_addr)->sin6_port
                                     : reinterpret_cast<sockaddr_in*>(place.ai_addr)->sin_port;
}

/// A listening socket, or -1 with errno set. It writes the port that it took into `place`.
int listen_at(addrinfo& place) {
  const int listener = socket(place.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (listener < 0) return -1;
  // Connections inherit these.
  const auto set = [&](int level, int name, int value) {
    setsockopt(listener, level, name, &value, sizeof value);
  };
  set(SOL_SOCKET, SO_REUSEADDR, 1);
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  set(IPPROTO_TCP, TCP_USER_TIMEOUT, static_cast<int>(kKeepalive.count()));
  if (bind(listener, place.ai_addr, place.ai_addrlen) == 0 && listen(listener, SOMAXCONN) == 0 &&
      getsockname(listener, place.ai_addr, &place.ai_addrlen) == 0) {
    return listener;
  }
  const int cause = errno;
  close(listener);
  errno = cause;
  return -1;
}

/// Whether an earlier entry is the same, as when /etc/hosts names an address twice.
bool is_repeated(const addrinfo* first, const addrinfo& place) {
  const auto bytes_of = [](const addrinfo& each) {
    return std::string_view(reinterpret_cast<const char*>(each.ai_addr), each.ai_addrlen);
  };
  while (bytes_of(*first) != bytes_of(place)) first = first->ai_next;
  return first != &place;
}

}  // namespace

TcpAcceptor::Listeners::~Listeners() {
  for (const int listener : descriptors) close(listener);
}

TcpAcceptor::TcpAcceptor(const std::string& address, ConnectionLedger& ledger, std::size_t most_connections)
    : ledger_(ledger), most_connections_(most_connections) {
  const Addresses places = resolve(address);
  for (addrinfo* place = places.get(); place != nullptr; place = place->ai_next) {
    if (port_ != 0) port_of(*place) = htons(static_cast<in_port_t>(port_));
    if (is_repeated(places.get(), *place)) continue;
    if (const int listener = listen_at(*place); listener >= 0) {
      listeners_.descriptors.push_back(listener);
      port_ = ntohs(port_of(*place));
    } else if (errno != EADDRNOTAVAIL && errno != EAFNOSUPPORT) {  // localhost names ::1 even with no IPv6.
      fail(address, errno == EADDRINUSE ? "the port is in use" : std::generic_category().message(errno));
    }
  }
  if (listeners_.descriptors.empty()) fail(address, kNotThisMachine);
}

void TcpAcceptor::start(Accept accept) {
  thread_ =
      std::jthread([this, accept = std::move(accept)](const std::stop_token& stop) { run(stop, accept); });
}

void TcpAcceptor::run(const std::stop_token& stop, const Accept& accept) const {
  std::vector<pollfd> waits;
  for (const int listener : listeners_.descriptors) waits.push_back({.fd = listener, .events = POLLIN});
  const std::stop_callback wake(stop, [this] {
    for (const int listener : listeners_.descriptors) shutdown(listener, SHUT_RDWR);
  });

  bool starved = false;
  const auto starve = [&](const std::string& cause) {
    if (!std::exchange(starved, true)) spdlog::warn("gRPC connections must wait: {}", cause);
    std::this_thread::sleep_for(kAcceptRetry);
  };
  for (auto next_audit = std::chrono::steady_clock::now(); !stop.stop_requested();) {
    if (const auto now = std::chrono::steady_clock::now(); now >= next_audit) {
      ledger_.audit();
      next_audit = now + kAuditInterval;
    }
    if (ledger_.size() >= most_connections_) {
      starve(fmt::format("{} are open, which is the limit", most_connections_));
      continue;
    }
    if (poll(waits.data(), waits.size(), static_cast<int>(kAuditInterval.count())) <= 0) continue;
    for (const pollfd& wait : waits) {
      if (wait.revents == 0) continue;
      if (const int connection = accept4(wait.fd, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
          connection >= 0) {
        starved = false;
        ledger_.add(connection);
        accept(wait.fd, connection);
      } else if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
        starve(std::generic_category().message(errno));
      }
    }
  }
}

}  // namespace footfall::net
