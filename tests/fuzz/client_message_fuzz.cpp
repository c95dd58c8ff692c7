// What a client sends, from its join on, to a room in which another plays.

#include "footfall/v1/play.pb.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/target.h"
#include "tests/support/simulated_room.h"

namespace footfall::fuzz {
namespace {

constexpr std::size_t kMostMessages = 40;

bool run_client_message(std::string_view input) {
  RoomSettings settings = hero_room();
  settings.max_entities = 8;
  settings.spawn_spacing = 0.8;
  settings.clients_set_parameters = settings.keep_events = true;
  SimulatedRoom sim(settings);
  const SimulatedClient& bystander = sim.join({}, {.round_trip = 0.0});

  const std::shared_ptr<SimulatedLink> link = sim.connect();
  Inputs messages = split(input);
  messages.resize(std::min(messages.size(), kMostMessages));
  for (const std::string& message : messages) {
    if (link->closed) break;
    link->client_send(message);
    sim.run_ticks(1);
  }
  sim.run_ticks(2);
  require(!bystander.session->ended(), "one client has ended another's stream");
  return !link->closed;
}

std::string session_of(v1::PoseMode pose, v1::Encoding encoding, int entities) {
  v1::ClientMessage message;
  v1::Join& join = *message.mutable_join();
  join.set_protocol_version(kProtocolVersion);
  join.set_room("main");
  join.set_player("ada");
  join.set_pose(pose);
  join.set_encoding(encoding);
  join.set_predict(entities == 1);
  join.set_snapshot_interval(1);
  join.set_byte_budget(2000);
  (*join.mutable_bundles())["Other"] = 7;
  for (int i = 0; i < entities; ++i) join.add_spawns()->set_character("Hero");
  if (entities == 0) join.mutable_focus()->set_x(1.0);

  Inputs messages{message.SerializeAsString()};
  for (std::uint32_t tick = 1; tick <= 8; ++tick) {
    message.Clear();
    message.set_acknowledged_tick(tick);
    message.set_inspect(1);
    if (entities > 0) {
      v1::PlayerInput& input = *message.add_inputs();
      input.set_entity(2);
      input.set_sequence(tick);
      input.set_move_y(1.0f);
      input.set_look(-90.0f);
      input.set_pitch(10.0f);
      input.set_buttons(tick);
      input.add_axes(0.5f);
      input.set_target(1);
      input.set_view_tick(tick + 0.5);
      input.set_predicted_hash(tick);
      input.set_hold(tick == 6);
      v1::ParameterChange& change = *message.add_parameters();
      change.set_entity(2);
      change.set_parameter(tick % 6);
      change.set_value(1.0);
    }
    messages.push_back(message.SerializeAsString());
  }
  return joined(messages);
}

Inputs client_message_seeds() {
  return {session_of(v1::POSE_MODE_RECIPE, v1::ENCODING_PACKED, 1),
          session_of(v1::POSE_MODE_JOINTS, v1::ENCODING_PLAIN, 2),
          session_of(v1::POSE_MODE_NONE, v1::ENCODING_PACKED, 0)};
}

}  // namespace

const Target kClientMessage{"client_message", run_client_message, client_message_seeds};

}  // namespace footfall::fuzz
