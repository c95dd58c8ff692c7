#include "client/grpc/connection.h"

#include <fmt/core.h>

#include "shared/asset/error.h"

namespace footfall {
namespace {

constexpr double kJoinPollSeconds = 0.01;

}  // namespace

Connection::Connection(const Endpoint& server, JoinOptions options)
    : own_network_(std::make_unique<Network>()),
      network_(*own_network_),
      server_(server),
      session_(std::move(options), Network::now()) {
  open();
  while (!ready()) {
    network_.poll(kJoinPollSeconds);
    keep_up();
    flush();
    if (ended()) throw Error(fmt::format("cannot join {}: {}", server_.address, ended()->message));
  }
}

Connection::Connection(Network& network, Endpoint server, JoinOptions options)
    : network_(network), server_(std::move(server)), session_(std::move(options), Network::now()) {
  open();
}

// NOLINTNEXTLINE(bugprone-exception-escape): a stream is always shared, so `shared_from_this` cannot throw.
Connection::~Connection() {
  if (call_) call_->finish();
}

void Connection::open() {
  Call::Handlers handlers;
  handlers.on_message = [this](std::string_view message) { receive(message); };
  handlers.on_writable = [this] { flush(); };
  handlers.on_end = [this](Status status) { session_.end(std::move(status)); };
  call_.emplace(network_.queue_, server_, "/footfall.v1.Game/Play", std::move(handlers));
}

void Connection::worsen_link(const LinkFaults& faults, std::uint64_t seed) {
  if (bad_link_) throw Error("this client's link has been worsened already");
  bad_link_.emplace(faults, seed, Network::now());
  on_arrival_ = std::make_shared<std::function<void()>>([this] { deliver(); });
}

bool Connection::update() {
  if (own_network_) network_.poll();
  keep_up();
  if (ready()) session_.advance(Network::now());
  flush();
  return !ended();
}

void Connection::keep_up() {
  check_downloads();
  session_.check_silence(Network::now());
  if (ended()) call_.reset();
}

/// Only one write may be in flight. What must wait for that follows as soon as it can.
void Connection::flush() {
  while (bad_link_ && session_.take_outgoing(outgoing_)) carry(BadLink::kToServer, outgoing_);
  if (!call_ || !call_->writable()) return;
  const bool has_message = bad_link_ ? bad_link_->receive(BadLink::kToServer, outgoing_, Network::now())
                                     : session_.take_outgoing(outgoing_);
  if (has_message) call_->write(outgoing_);
}

void Connection::receive(std::string_view message) {
  if (bad_link_) {
    carry(BadLink::kToClient, std::string(message));
  } else {
    session_.receive(message, Network::now());
  }
}

void Connection::carry(BadLink::Way way, std::string message) {
  network_.alarms_.emplace(bad_link_->send(way, std::move(message), Network::now()), on_arrival_);
}

void Connection::deliver() {
  const double now = Network::now();
  for (std::string message; bad_link_->receive(BadLink::kToClient, message, now);)
    session_.receive(message, now);
  flush();
}

void Connection::check_downloads() {
  if (!session_.needs_assets()) return;
  if (!level_) {
    const std::string& token = session_.options().token;
    level_ = network_.fetch_level(server_, token, session_.level_hash());
    for (const Schema& schema : session_.world().characters()) {
      bundles_.push_back(network_.fetch_character(server_, token, schema));
    }
  }
  const auto check = [&](Network::Download& download) {
    download.call->check_silence();
    if (download.failure) session_.end(*download.failure);
  };
  check(*level_);
  RoomAssets assets;
  for (const auto& download : bundles_) {
    check(*download);
    if (download->character) assets.characters.push_back(download->character);
  }
  if (!level_->level || assets.characters.size() < bundles_.size()) return;
  assets.level = *level_->level;
  session_.equip(std::move(assets));
}

EntityId Connection::player() const {
  if (!session_.joined() || session_.own_entities().empty()) throw Error("this client drives no entity");
  return session_.own_entities().front();
}

std::uint32_t Connection::button(std::string_view name) const {
  const EntityId entity = player();
  const Schema* schema = session_.world().schema_of(entity);
  if (schema == nullptr) throw Error("the server has not described this client's player");
  return schema->button(name);
}

}  // namespace footfall
