#include "server/net/connection_ledger.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include <fcntl.h>
#include <linux/tcp.h>
#include <netdb.h>
#include <spdlog/spdlog.h>
#include <sys/socket.h>
#include <unistd.h>

namespace footfall::net {
namespace {

/// In each audit, for pings and window updates, which no call reads.
constexpr std::uint64_t kForgivenBytes = 32;

std::uint64_t cookie_of(int socket) {
  std::uint64_t cookie = 0;
  socklen_t size = sizeof cookie;
  return getsockopt(socket, SOL_SOCKET, SO_COOKIE, &cookie, &size) == 0 ? cookie : 0;
}

/// HOST:PORT, less an IPv6 host's zone, and with IPv4 as itself where it is mapped into IPv6.
std::string key_of(std::string_view host, std::string_view port) {
  constexpr std::string_view kMapped = "::ffff:";
  if (host.starts_with(kMapped) && host.find('.') != std::string_view::npos)
    host.remove_prefix(kMapped.size());
  return fmt::format("{}:{}", host.substr(0, host.find('%')), port);
}

std::string key_of_socket(int socket) {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  if (getpeername(socket, address, &size) == 0) {
    getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
                NI_NUMERICHOST | NI_NUMERICSERV);
  }
  return key_of(host.data(), port.data());
}

/// From ipv4:127.0.0.1:80 or ipv6:%5B::1%5D:80, where the brackets may also be plain.
std::string key_of_peer(std::string_view peer) {
  peer.remove_prefix(peer.find(':') + 1);
  const std::size_t colon = peer.rfind(':');
  std::string_view host = peer.substr(0, colon);
  if (host.starts_with("%5B")) host.remove_prefix(3);
  if (host.starts_with('[')) host = host.substr(1, host.size() - 2);
  return key_of(host, peer.substr(colon + 1));
}

}  // namespace

bool ConnectionLedger::Connection::update() {
  // First, so that the bytes which it pays for are among those received. What is left of it is not kept.
  const std::uint64_t credit = account->credit_.exchange(0) + kForgivenBytes;
  tcp_info info{};
  socklen_t size = sizeof info;
  const bool has_info = getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &size) == 0;
  if (!has_info || cookie_of(socket) != cookie) return false;  // Last, so that it vouches for the rest.

  unread += info.tcpi_bytes_received - std::exchange(received, info.tcpi_bytes_received);
  unread -= std::min(unread, credit);
  return true;
}

void ConnectionLedger::Connection::cut() const {
  // Through a copy, since gRPC may close the descriptor and the system reuse it.
  const int copy = fcntl(socket, F_DUPFD_CLOEXEC, 0);
  const int target = copy >= 0 ? copy : socket;
  if (cookie_of(target) == cookie) shutdown(target, SHUT_RDWR);
  if (copy >= 0) close(copy);
}

void ConnectionLedger::add(int socket) {
  std::string key = key_of_socket(socket);
  const std::lock_guard lock(mutex_);
  connections_.emplace(std::move(key), Connection{.socket = socket, .cookie = cookie_of(socket)});
}

std::shared_ptr<ConnectionLedger::Account> ConnectionLedger::account_of(std::string_view peer) const {
  const std::string key = key_of_peer(peer);
  const std::lock_guard lock(mutex_);
  const auto [first, end] = connections_.equal_range(key);  // An earlier one may have had the same port.
  return first == end ? std::make_shared<Account>() : std::prev(end)->second.account;
}

void ConnectionLedger::audit() {
  const std::lock_guard lock(mutex_);
  std::uint64_t unread = 0;
  for (auto entry = connections_.begin(); entry != connections_.end();) {
    const bool is_open = entry->second.update();
    if (is_open) unread += entry->second.unread;
    entry = is_open ? std::next(entry) : connections_.erase(entry);
  }
  while (unread > most_unread_bytes_) {
    auto& [address, worst] =
        *std::ranges::max_element(connections_, {}, [](const auto& entry) { return entry.second.unread; });
    spdlog::warn("{} is cut off: it has sent {} MiB that are not yet whole messages, or wait to be read",
                 address, worst.unread >> 20);
    worst.cut();
    unread -= std::exchange(worst.unread, 0);
  }
}

std::size_t ConnectionLedger::size() const {
  const std::lock_guard lock(mutex_);
  return connections_.size();
}

}  // namespace footfall::net
