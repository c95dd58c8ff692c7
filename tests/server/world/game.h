#pragma once

#include <deque>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "footfall/v1/play.pb.h"
#include "tests/support/served.h"

// What the tests of commands, hooks, players and journals share.

namespace footfall {

/// Walks at the stick's length times 3 m/s. Its `swing` sweeps a club through whatever stands a metre ahead.
inline constexpr std::string_view kPawn = R"yaml(
name: pawn
joints:
  Hips:
  Arm: { parent: Hips, position: [0, 1, 0] }
  Thigh: { parent: Hips, position: [0, 1, 0] }
  Shin: { parent: Thigh, position: [0, -0.5, 0.05] }
  Foot: { parent: Shin, position: [0, -0.5, -0.05] }
clips:
  Idle: { length: 1, loop: true, events: [{ name: Breath, time: 0.5, int: 7 }] }
  Walk: { length: 1, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 0, 0]], [1, [0, 0, 3]]] } } }
  Limp: { length: 1, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 0, 0]], [1, [0, 0, 1]]] } } }
  Swing:
    length: 0.5
    loop: false
    joints: { Arm: { rotation: [[0, [0, -80, 0]], [0.5, [0, 80, 0]]] } }
    curves: { Effort: 1 }
parameters: { Speed: float, Mood: float, Effort: float, Swings: int, Releases: int, Lean: float, Brave: bool, Swing: trigger, Hurt: trigger }
states:
  Move: { blend: Speed, children: { Idle: 0, Walk: 1 }, transitions: [{ to: Swing, when: Swing }] }
  Swing: { clip: Swing, tag: Busy, transitions: [{ to: Move, exit_time: 1 }] }
  March: { clip: Walk }
layers:
  Face: { weight: 0, states: { Calm: } }
overrides: { Injured: { Walk: Limp } }
ik: { Leg: { joints: [Thigh, Shin, Foot] } }
hitboxes: { Body: { joint: Hips, to: [0, 2, 0], radius: 0.1 } }
weapons: { Club: { joint: Arm, to: [0, 0, 1.1], radius: 0.02, during: { state: Swing }, on_hit: { victim: Hurt } } }
buttons: [swing, fire]
axes: [lean]
variables: { stamina: 1, alert: false, wind: "vec(0, 0)", home: place() }
controls:
  - { Speed: length(move), Lean: axis(lean) }
  - { when: pressed(swing) && stamina > 0, Swing: true, Swings: Swings + 1 }
  - { when: released(fire), Releases: Releases + 1 }
  - { when: has_target, face: target }
)yaml";

inline RoomSettings pawn_room() {
  static const RoomSettings settings = room_of_yaml(kPawn);
  return settings;
}

/// A stream with no delay, which acknowledges all that it is sent.
struct DirectPeer final : Peer {
  Inbox receive(std::string& message) override {
    if (inbox.empty()) return when_empty;
    message = inbox.front();
    inbox.pop_front();
    return Inbox::kMessage;
  }

  void send(std::string_view bytes) override {
    EXPECT_FALSE(closed);
    v1::ServerMessage message;
    EXPECT_TRUE(message.ParseFromString(std::string(bytes)));
    if (message.has_welcome()) welcome = message.welcome();
    if (!message.has_snapshot()) return;
    snapshot = message.snapshot();
    v1::ClientMessage answer;
    answer.set_acknowledged_tick(snapshot.tick());
    if (acknowledges) say(answer);
  }

  [[nodiscard]] std::size_t unsent() const override { return 0; }

  void close(const Status& status) override {
    EXPECT_FALSE(closed);
    closed = status;
  }

  void say(const v1::ClientMessage& message) { inbox.push_back(message.SerializeAsString()); }

  /// For its `place`th entity.
  void hold(const Input& input, int place = 0, double view_tick = 0.0) {
    v1::ClientMessage message;
    v1::PlayerInput& held = *message.add_inputs();
    held.set_entity(welcome.entities(place));
    held.set_sequence(++sequence);
    held.set_hold(true);
    held.set_move_y(input.move.y);
    held.set_look(input.look);
    held.set_pitch(input.pitch);
    held.set_buttons(input.buttons);
    held.set_target(input.target);
    held.set_view_tick(view_tick);
    say(message);
  }

  [[nodiscard]] EntityId entity() const { return welcome.entities(0); }

  std::deque<std::string> inbox;
  Inbox when_empty = Inbox::kEmpty;
  bool acknowledges = true;
  std::uint64_t sequence = 0;
  v1::Welcome welcome;
  v1::Snapshot snapshot;
  std::optional<Status> closed;
};

inline constexpr std::uint32_t kFire = 2;  ///< The second button.

/// A room, and every event that it has had.
struct Game : Room {
  explicit Game(RoomSettings given = pawn_room()) : Room(keeping_events(std::move(given))) {}

  static RoomSettings keeping_events(RoomSettings given) {
    given.keep_events = true;
    return given;
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      tick();
      history.insert(history.end(), events().begin(), events().end());
    }
  }

  /// The batch has to go through.
  Applied must(std::initializer_list<Command> batch) {
    Applied applied = apply(batch);
    EXPECT_TRUE(applied.status.ok()) << applied.status.message;
    return applied;
  }

  EntityId spawn(const glm::dvec3& position = {}) {
    return must({command::Spawn{.place = Root{position}}}).spawned.at(0);
  }

  std::shared_ptr<DirectPeer> enter(const JoinRequest& request = {.characters = {""}}) {
    auto peer = std::make_shared<DirectPeer>();
    join(request, peer);
    return peer;
  }

  std::shared_ptr<DirectPeer> enter_as(const std::string& player) {
    return enter({.characters = {""}, .player = player});
  }

  template <typename Kind>
  [[nodiscard]] std::vector<Kind> all() const {
    std::vector<Kind> found;
    for (const RoomEvent& each : history) {
      if (const Kind* kind = each.as<Kind>()) found.push_back(*kind);
    }
    return found;
  }

  /// The last tick's events, as "kind entity".
  [[nodiscard]] std::vector<std::string> summary() const {
    const char* const names[] = {"spawned", "removed",   "joined",  "dropped", "returned", "left",
                                 "pressed", "animation", "entered", "exited",  "hit"};
    std::vector<std::string> lines;
    for (const RoomEvent& each : events())
      lines.push_back(names[each.what.index()] + (" " + std::to_string(each.entity)));
    return lines;
  }

  std::vector<RoomEvent> history;
};

}  // namespace footfall
