#include "client/grpc/client.h"

#include <fmt/core.h>

#include "shared/asset/error.h"

namespace footfall {
namespace {

constexpr double kJoinPollSeconds = 0.01;

}  // namespace

Client::Client(const std::string& server, JoinOptions options)
    : own_network_(std::make_unique<Network>()),
      network_(*own_network_),
      server_(server),
      wants_bundles_(options.pose == PoseMode::kRecipe || options.predict),
      session_(std::move(options), Network::now()) {
  open();
  while (!ready()) {
    network_.poll(kJoinPollSeconds);
    keep_up();
    flush();
    if (ended()) throw Error(fmt::format("cannot join {}: {}", server_, ended()->message));
  }
}

Client::Client(Network& network, std::string server, JoinOptions options)
    : network_(network),
      server_(std::move(server)),
      wants_bundles_(options.pose == PoseMode::kRecipe || options.predict),
      session_(std::move(options), Network::now()) {
  open();
}

void Client::open() {
  Call::Handlers handlers;
  handlers.on_message = [this](std::string_view message) { receive(message); };
  handlers.on_writable = [this] { flush(); };
  handlers.on_end = [this](Status status) { session_.end(std::move(status)); };
  call_.emplace(network_.queue_, server_, "/footfall.v1.Game/Play", std::move(handlers));
}

void Client::worsen_link(const LinkFaults& faults, std::uint64_t seed) {
  if (bad_link_) throw Error("this client's link has been worsened already");
  bad_link_.emplace(faults, seed, Network::now());
  on_arrival_ = std::make_shared<std::function<void()>>([this] { deliver(); });
}

bool Client::update() {
  if (own_network_) network_.poll();
  keep_up();
  if (ready()) session_.advance(Network::now());
  flush();
  return !ended();
}

void Client::keep_up() {
  check_downloads();
  session_.check_silence(Network::now());
  if (ended()) call_.reset();
}

/// Only one write may be in flight. What must wait for that follows as soon as it can.
void Client::flush() {
  while (bad_link_ && session_.take_outgoing(outgoing_)) carry(BadLink::kToServer, outgoing_);
  if (!call_ || !call_->writable()) return;
  const bool has_message = bad_link_ ? bad_link_->receive(BadLink::kToServer, outgoing_, Network::now())
                                     : session_.take_outgoing(outgoing_);
  if (has_message) call_->write(outgoing_);
}

void Client::receive(std::string_view message) {
  if (bad_link_) {
    carry(BadLink::kToClient, std::string(message));
  } else {
    session_.receive(message, Network::now());
  }
}

void Client::carry(BadLink::Way way, std::string message) {
  network_.alarms_.emplace(bad_link_->send(way, std::move(message), Network::now()), on_arrival_);
}

void Client::deliver() {
  const double now = Network::now();
  for (std::string message; bad_link_->receive(BadLink::kToClient, message, now);)
    session_.receive(message, now);
  flush();
}

void Client::check_downloads() {
  if (equipped_ || !session_.joined()) return;
  equipped_ = !wants_bundles_;
  if (equipped_) return;

  const std::span<const Schema> characters = session_.world().characters();
  if (!level_) {
    level_ = network_.fetch_level(server_, session_.level_hash());
    for (const Schema& schema : characters) bundles_.push_back(network_.fetch_character(server_, schema));
  }
  if (const std::optional<Status> fault = level_->fault()) session_.end(*fault);
  RoomAssets assets;
  for (std::size_t i = 0; i < bundles_.size(); ++i) {
    const Network::Download& download = *bundles_[i];
    if (const std::optional<Status> fault = download.fault()) session_.end(*fault);
    if (!download.character) continue;
    if (describes(characters[i], download.character->character())) {
      assets.characters.push_back(download.character);
    } else {
      session_.end({StatusCode::kFailedPrecondition, "a character does not fit the bundle that it names"});
    }
  }
  if (!level_->level || assets.characters.size() < bundles_.size()) return;
  assets.level = *level_->level;
  session_.equip(std::move(assets));
  equipped_ = true;
}

EntityId Client::player() const {
  if (!session_.joined() || session_.own_entities().empty()) throw Error("this client drives no entity");
  return session_.own_entities().front();
}

std::uint32_t Client::button(std::string_view name) const {
  const EntityId entity = player();
  const Schema* schema = session_.world().schema_of(entity);
  if (schema == nullptr) throw Error("the server has not described this client's player");
  return schema->button(name);
}

const PosableCharacter& Client::posable(EntityId entity) const {
  if (!wants_bundles_) throw Error("this client has no bundles: it asked for neither recipes nor prediction");
  const Schema* schema = equipped_ ? session_.world().schema_of(entity) : nullptr;
  if (schema == nullptr) throw Error(fmt::format("entity {} is not in view", entity));
  return *bundles_[static_cast<std::size_t>(schema - session_.world().characters().data())]->character;
}

std::span<const JointPose> Client::pose(EntityId entity, const EntityView& view) {
  if (!view.joints.empty()) return view.joints;
  const PosableCharacter& character = posable(entity);
  const Posture& posture = view.posture;
  joints_.resize(character.poser().joint_count());
  character.poser().pose(posture.recipe, pose_scratch_, joints_);
  character.planter().plant(*level_->level, posture.root, posture.scale, joints_);
  return joints_;
}

}  // namespace footfall
