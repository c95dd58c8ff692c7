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
      pose_mode_(options.pose),
      session_(std::move(options), Network::now()) {
  open();
  while (!ready_) {
    network_.poll(kJoinPollSeconds);
    keep_up();
    if (ended()) throw Error(fmt::format("cannot join {}: {}", server_, ended()->message));
  }
}

Client::Client(Network& network, std::string server, JoinOptions options)
    : network_(network),
      server_(std::move(server)),
      pose_mode_(options.pose),
      session_(std::move(options), Network::now()) {
  open();
}

void Client::open() {
  Call::Handlers handlers;
  handlers.on_message = [this](std::string_view message) { session_.receive(message, Network::now()); };
  handlers.on_writable = [this] {
    if (flush_wanted_) flush();
  };
  handlers.on_end = [this](Status status) { session_.end(std::move(status)); };
  call_.emplace(network_.queue_, server_, "/footfall.v1.Game/Play", std::move(handlers));
}

bool Client::update() {
  if (own_network_) network_.poll();
  keep_up();
  if (ready_) session_.advance(Network::now());
  return !ended();
}

void Client::keep_up() {
  check_bundles();
  session_.check_silence(Network::now());
  if (ended()) call_.reset();
  flush();
}

/// One message for each frame. If the last is still being written, this one follows as soon as it can.
void Client::flush() {
  flush_wanted_ = call_ && !call_->writable();
  if (call_ && call_->writable() && session_.take_outgoing(outgoing_)) call_->write(outgoing_);
}

void Client::check_bundles() {
  if (ready_ || !session_.joined()) return;
  const std::span<const Schema> characters = session_.world().characters();
  if (pose_mode_ == PoseMode::kRecipe && bundles_.empty()) {
    for (const Schema& schema : characters) bundles_.push_back(network_.fetch(server_, schema));
  }
  std::size_t usable = 0;
  for (std::size_t i = 0; i < bundles_.size(); ++i) {
    const Network::Download& download = *bundles_[i];
    if (const std::optional<Status> fault = download.fault()) session_.end(*fault);
    if (!download.character) continue;
    if (describes(characters[i], download.character->character())) {
      ++usable;
    } else {
      session_.end({StatusCode::kFailedPrecondition, "a character does not fit the bundle that it names"});
    }
  }
  ready_ = usable == bundles_.size();
}

EntityId Client::player() const {
  if (!session_.joined() || session_.own_entities().empty()) throw Error("this client drives no entity");
  return session_.own_entities().front();
}

std::uint32_t Client::button(std::string_view name) const {
  const EntityId entity = player();
  return session_.world().schema_of(entity)->button(name);
}

const PosableCharacter& Client::posable(EntityId entity) const {
  if (pose_mode_ != PoseMode::kRecipe) throw Error("this client joined with no pose, and so has no bundles");
  const Schema* schema = ready_ ? session_.world().schema_of(entity) : nullptr;
  if (schema == nullptr) throw Error(fmt::format("entity {} is not in view", entity));
  return *bundles_[static_cast<std::size_t>(schema - session_.world().characters().data())]->character;
}

std::span<const JointPose> Client::pose(EntityId entity, const EntityView& view) {
  const Poser& poser = posable(entity).poser();
  joints_.resize(poser.joint_count());
  poser.pose(view.posture.recipe, pose_scratch_, joints_);
  return joints_;
}

}  // namespace footfall
