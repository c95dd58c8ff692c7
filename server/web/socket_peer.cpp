#include "server/web/socket_peer.h"

#include <utility>

#include <spdlog/spdlog.h>

#include "server/access/client_log.h"
#include "server/web/limits.h"
#include "server/world/limits.h"

namespace footfall::web {
namespace {

// RFC 6455 leaves close codes from 4000 to applications, and has room for this much of a reason.
constexpr std::uint16_t kNormalClosure = 1000;
constexpr int kFirstStatusCode = 4000;
constexpr std::size_t kMaxCloseReasonBytes = 123;

/// Cut between characters: a browser drops a connection whose text is not UTF-8.
std::string close_reason(const std::string& text) {
  if (text.size() <= kMaxCloseReasonBytes) return text;
  std::size_t size = kMaxCloseReasonBytes;
  while (size > 0 && (static_cast<unsigned char>(text[size]) & 0xc0U) == 0x80U) --size;
  return text.substr(0, size);
}

}  // namespace

SocketPeer::SocketPeer(const std::string& address, std::function<void()> wake,
                       std::shared_ptr<std::atomic<std::size_t>> all_unread)
    : address_("ws:" + address), all_unread_(std::move(all_unread)), wake_(std::move(wake)) {
  spdlog::debug("{} connected", address_);
}

SocketPeer::~SocketPeer() {
  *all_unread_ -= unread_;
}

Peer::Inbox SocketPeer::receive(std::string& message) {
  const std::lock_guard lock(mutex_);
  if (inbox_.empty()) return ending_.value_or(Inbox::kEmpty);
  const bool was_full = is_full();
  message = std::move(inbox_.front());
  inbox_.pop_front();
  inbox_bytes_ -= message.size();
  unread_ -= message.size();
  *all_unread_ -= message.size();
  if (was_full && wake_) wake_();
  return Inbox::kMessage;
}

void SocketPeer::send(std::string_view message) {
  Outgoing outgoing{.bytes = std::string(message)};
  const std::lock_guard lock(mutex_);
  if (closing_ || !wake_) return;
  outbox_.push_back(std::move(outgoing));
  if (outbox_.size() == 1) wake_();
}

std::size_t SocketPeer::unsent() const {
  const std::lock_guard lock(mutex_);
  return outbox_.size();
}

void SocketPeer::close(const Status& status) {
  {
    const std::lock_guard lock(mutex_);
    if (std::exchange(closing_, true)) return;
    ending_ = ending_.value_or(Inbox::kDropped);
    if (status.ok()) {
      outbox_.push_back({Outgoing::Kind::kClose, "", kNormalClosure});
    } else {
      outbox_.push_back({Outgoing::Kind::kText, status.message});
      outbox_.push_back({Outgoing::Kind::kClose, close_reason(status.message),
                         static_cast<std::uint16_t>(kFirstStatusCode + static_cast<int>(status.code))});
    }
    if (wake_) wake_();
  }
  log_leaving(address_, status);
}

bool SocketPeer::has_room() const {
  const std::lock_guard lock(mutex_);
  return !is_full();
}

bool SocketPeer::is_closing() const {
  const std::lock_guard lock(mutex_);
  return closing_;
}

void SocketPeer::hold(std::size_t bytes) {
  const std::size_t own = unread_ += bytes;
  const std::size_t all = *all_unread_ += bytes;
  if (all > kMaxUnreadBytes && own > kModestUnreadBytes)
    close({StatusCode::kResourceExhausted, "the server holds too many large messages; try again shortly"});
}

void SocketPeer::deliver(std::string message, bool is_binary) {
  if (!is_binary) {
    close({StatusCode::kInvalidArgument, "a text message came; send each ClientMessage as a binary one"});
    return;
  }
  const std::lock_guard lock(mutex_);
  if (closing_) return;
  inbox_bytes_ += inbox_.emplace_back(std::move(message)).size();
}

const SocketPeer::Outgoing* SocketPeer::next() const {
  const std::lock_guard lock(mutex_);
  return outbox_.empty() ? nullptr : &outbox_.front();
}

void SocketPeer::sent() {
  const std::lock_guard lock(mutex_);
  outbox_.pop_front();
}

void SocketPeer::end(std::uint16_t close_code) {
  const std::lock_guard lock(mutex_);
  wake_ = nullptr;
  ending_ = ending_.value_or(close_code == kNormalClosure ? Inbox::kEnded : Inbox::kDropped);
}

bool SocketPeer::is_full() const {
  return inbox_.size() >= kMaxMessagesPerTick || inbox_bytes_ >= kMaxClientMessageBytes;
}

}  // namespace footfall::web
