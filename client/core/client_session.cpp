#include "client/core/client_session.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/motion/step.h"
#include "shared/wire/plain.h"
#include "shared/wire/schema_message.h"
#include "shared/wire/state_delta.h"

namespace footfall {
namespace {

constexpr double kLongestHistorySeconds = 60.0;

void write_join(const JoinOptions& options, v1::Join& join) {
  join.set_protocol_version(kProtocolVersion);
  join.set_room(options.room);
  for (const std::string& character : options.characters) join.add_spawns()->set_character(character);
  join.set_pose(static_cast<v1::PoseMode>(options.pose));
  join.set_encoding(static_cast<v1::Encoding>(options.encoding));
  join.set_view(static_cast<v1::View>(options.view));
  join.set_predict(options.predict);
  join.set_snapshot_interval(options.snapshot_interval);
  join.set_byte_budget(options.byte_budget);
  join.set_token(options.token);
  join.set_player(options.player);
  join.mutable_bundles()->insert(options.bundles.begin(), options.bundles.end());
  if (options.characters.empty()) write_plain(options.focus, *join.mutable_focus());
}

bool parse(std::string_view bytes, v1::ServerMessage& message) {
  return bytes.size() <= kMaxServerMessageBytes &&
         message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

/// Only a client that predicts is sent exact states, and its first snapshot has them all.
Status check_step_version(const v1::Snapshot& first) {
  for (const v1::OwnState& own : first.own_states()) {
    const std::uint64_t version = step_version_of(own.correction()).value_or(kStepVersion);
    if (version == kStepVersion) continue;
    return {StatusCode::kFailedPrecondition,
            fmt::format("the client predicts with step version {}, and this server runs version {}; "
                        "use the server's release, or join without prediction",
                        kStepVersion, version)};
  }
  return {};
}

}  // namespace

ClientSession::ClientSession(JoinOptions options, double now)
    : options_(std::move(options)), last_heard_(now), message_(std::make_unique<v1::ServerMessage>()) {
  if (!(options_.history_seconds >= 0.0 && options_.history_seconds <= kLongestHistorySeconds)) {
    throw Error(fmt::format("history_seconds must be from 0 to {}", kLongestHistorySeconds));
  }
}

ClientSession::~ClientSession() = default;

void ClientSession::end(Status status) {
  if (!ended_) ended_ = std::move(status);
}

void ClientSession::receive(std::string_view bytes, double now) {
  if (ended_) return;
  last_heard_ = now;
  if (!handle(bytes, now)) end({StatusCode::kInvalidArgument, "the server sent a malformed message"});
}

bool ClientSession::handle(std::string_view bytes, double now) {
  if (!parse(bytes, *message_)) return false;
  std::size_t size = bytes.size();
  if (message_->has_fragment()) {
    fragments_ += message_->fragment().data();
    if (!message_->fragment().last()) return fragments_.size() < kMaxServerMessageBytes;
    size = fragments_.size();
    if (!parse(std::exchange(fragments_, {}), *message_)) return false;
  }
  if (message_->has_welcome()) return handle_welcome(message_->welcome());
  if (message_->has_snapshot()) return handle_snapshot(message_->snapshot(), size, now);
  return true;  // A kind that a newer server knows.
}

bool ClientSession::handle_welcome(const v1::Welcome& welcome) {
  if (world_ || welcome.tick_rate() < kMinTickRate || welcome.tick_rate() > kMaxTickRate) return false;
  std::vector<EntityId> own(welcome.entities().begin(), welcome.entities().end());
  if (!welcome.resumed() && own.size() != options_.characters.size()) return false;
  if (!std::ranges::is_sorted(own)) return false;

  std::vector<Schema> characters;
  for (const v1::CharacterInfo& info : welcome.characters()) {
    if (!read_schema(info, characters.emplace_back())) return false;
    if (options_.pose == PoseMode::kJoints && characters.back().skeleton.size() != info.joint_count())
      return false;
  }
  tick_rate_ = static_cast<int>(welcome.tick_rate());
  const StreamTerms terms{options_.pose, options_.encoding, tick_rate_, welcome.snapshot_interval(),
                          welcome.byte_budget()};
  if (terms.interval == 0 || terms.interval > terms.longest_interval()) return false;
  clock_ = RenderClock(tick_rate_, terms.interval);
  const double history = options_.history_seconds * tick_rate_;
  const std::size_t history_ticks = history > 0.0 ? static_cast<std::size_t>(history) + 2 : 0;
  world_.emplace(std::move(characters), terms, history_ticks);
  own_.emplace(std::move(own), *world_, tick_rate_, options_.predict);
  level_hash_ = welcome.level_hash();
  resumed_ = welcome.resumed();
  return true;
}

bool ClientSession::handle_snapshot(const v1::Snapshot& snapshot, std::size_t bytes, double now) {
  if (Status mismatch = joined() ? Status{} : check_step_version(snapshot); !mismatch.ok()) {
    end(std::move(mismatch));
    return true;
  }
  const std::optional<std::size_t> records = world_ ? world_->apply(snapshot) : std::nullopt;
  if (!records || !own_->apply(snapshot)) return false;
  clock_.observe(snapshot.tick(), now);
  if (options_.on_snapshot) {
    options_.on_snapshot({snapshot.tick(), bytes, *records, snapshot.tick_microseconds() * 1e-6});
  }
  return true;
}

void ClientSession::check_silence(double now) {
  if (now - last_heard_ > kSilenceLimitSeconds) {
    end({StatusCode::kDeadlineExceeded,
         fmt::format("the server said nothing for {} s", kSilenceLimitSeconds)});
  }
}

bool ClientSession::needs_assets() const {
  const bool wanted = options_.pose == PoseMode::kRecipe || options_.predict || options_.needs_bundles;
  return joined() && wanted && assets() == nullptr;
}

void ClientSession::equip(RoomAssets assets) {
  const auto fits = [](const Schema& schema, const auto& bundle) {
    return describes(schema, bundle->character());
  };
  if (std::ranges::equal(world_->characters(), assets.characters, fits))
    return own_->equip(std::move(assets));
  end({StatusCode::kFailedPrecondition, "a character does not fit the bundle that it names"});
}

void ClientSession::advance(double now) {
  hits_.clear();
  events_.clear();
  view_changes_.clear();
  if (!joined()) return;
  clock_.advance(now);
  world_->advance(clock_.tick(), ended_.has_value(), events_, view_changes_, hits_);
  if (ended_) own_->stop();
  own_->advance(now, clock_.tick(), events_);
}

bool ClientSession::sample(EntityId entity, EntityView& view) const {
  const EntityView* predicted = own_->predicted(entity);
  if (predicted == nullptr) return world_->draw(entity, view);
  view = *predicted;
  return true;
}

const PosableCharacter& ClientSession::posable(EntityId entity) const {
  if (assets() == nullptr) throw Error("this client has no bundles: they come with recipes or prediction");
  if (world_->schema_of(entity) == nullptr) throw Error(fmt::format("entity {} is not in view", entity));
  return *assets()->characters[world_->character_of(entity)];
}

std::span<const JointPose> ClientSession::pose(EntityId entity, const EntityView& view) {
  const bool is_only_streamed = options_.pose == PoseMode::kJoints && assets() == nullptr;
  if (!view.joints.empty() || is_only_streamed) return view.joints;  // A character may have no joints.
  const PosableCharacter& character = posable(entity);
  const Posture& posture = view.posture;
  joints_.resize(character.poser().joint_count());
  character.poser().pose(posture.recipe, pose_scratch_, joints_);
  character.planter().plant(assets()->level, posture.root, posture.scale, joints_);
  return joints_;
}

std::uint64_t ClientSession::send_input(EntityId entity, const Input& input) {
  if (!own_) throw Error("this client has not joined yet");
  return own_->set_input(entity, input);
}

bool ClientSession::take_outgoing(std::string& bytes) {
  const Tick newest = world_ ? world_->newest_tick() : 0;
  // An acknowledgement waits for the next input, if there is one in every tick.
  const bool has_news = own_ && (own_->sending() ? own_->has_unsent() : acknowledged_ != newest);
  if (ended_ || (join_sent_ && !has_news)) return false;

  v1::ClientMessage message;
  if (!std::exchange(join_sent_, true)) write_join(options_, *message.mutable_join());
  message.set_acknowledged_tick(acknowledged_ = newest);
  if (own_) own_->take_unsent(message);
  return message.SerializeToString(&bytes);
}

}  // namespace footfall
