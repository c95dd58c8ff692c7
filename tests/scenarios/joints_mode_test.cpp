// Clients that have no clips, and are sent joints.

#include <iostream>

#include <gtest/gtest.h>

#include "shared/math/elementary.h"
#include "tests/support/corpus.h"
#include "tests/support/foot_slide.h"
#include "tests/support/temp_folder.h"

namespace footfall {
namespace {

struct JointsRun {
  float worst_metres = 0.0f;
  double bytes_per_update = 0.0;  ///< Of whole snapshots.
};

/// Ten characters play `input(seconds)`, each a little after the last, and a spectator checks one's joints.
JointsRun watch(RoomSettings room, const std::function<Input(double)>& input, double seconds) {
  const Poser poser(room.characters[0]->archetype.character());
  room.view_radius = 1e4;
  room.byte_budget = 0;
  SimulatedRoom sim(room);
  SimulatedClient& crowd = sim.join({.characters = std::vector<std::string>(10), .view = View::kOwn});
  crowd.before_frame = [&] {
    for (EntityId id = 1; id <= 10; ++id) crowd.session->send_input(id, input(sim.now() + 1.63 * id));
  };
  SimulatedClient& watcher = sim.join({.characters = {}, .pose = PoseMode::kJoints});
  sim.run(1.0);

  JointsRun run;
  PoseScratch scratch;
  std::vector<JointPose> exact(poser.joint_count());
  watcher.snapshots.clear();
  watcher.on_frame = [&] {
    poser.pose(sim.log().at(1, watcher.world().newest_tick()).sent.posture.recipe, scratch, exact);
    const std::vector<JointPose> joints = watcher.newest(1).joints;
    ASSERT_EQ(joints.size(), exact.size());
    for (std::size_t i = 0; i < joints.size(); ++i) {
      run.worst_metres = std::max(run.worst_metres, glm::distance(joints[i].position, exact[i].position));
      const glm::quat error = glm::conjugate(exact[i].rotation) * joints[i].rotation;
      ASSERT_LE(to_degrees(2.0 * std::asin(glm::length(glm::dvec3(error.x, error.y, error.z)))), 2.0);
    }
  };
  sim.run(seconds);
  double updates = 0.0;
  for (const SnapshotReport& snapshot : watcher.snapshots) {
    run.bytes_per_update += static_cast<double>(snapshot.bytes);
    updates += static_cast<double>(snapshot.entity_records);
  }
  run.bytes_per_update /= updates;
  std::cout << poser.joint_count() << " joints: " << run.bytes_per_update << " bytes an update, "
            << run.worst_metres * 1000.0f << " mm at worst\n";
  return run;
}

void expect_small_and_close(const RoomSettings& room) {
  const Schema& schema = room.characters[0]->schema;
  const auto on_the_course = [&](double seconds) { return course_input(seconds, schema); };
  const auto walking = [](double) { return Input{.move = {0.0f, 1.0f}}; };
  const auto running = [&](double) { return Input{.move = {0.0f, 1.0f}, .buttons = schema.button("run")}; };
  for (const JointsRun& run :
       {watch(room, on_the_course, 17.3), watch(room, walking, 4.0), watch(room, running, 4.0)}) {
    EXPECT_LE(run.worst_metres, 0.005f);
    EXPECT_LE(run.bytes_per_update, 64.0);
  }
}

TEST(JointsMode, TheMannequinTakesUnder64BytesWithinFiveMillimetres) {
  expect_small_and_close(room_of("mannequin"));
}

TEST(JointsMode, SoDoesARigOf67JointsWithFingers) {
  SKIP_WITHOUT_CORPUS();
  const TempFolder folder;
  std::filesystem::create_directory_symlink(
      corpus_folder() / "unity/mixamo-parkour/Assets/Dynamic Parkour System/Model/Animations",
      folder.path() / "clips");
  const RoomSettings room = room_of(folder.write("parkour.yaml", R"yaml(
clips: { Idle: clips/Idle.fbx, Walk: clips/Walk.fbx, Jog: clips/Jog Forward.fbx, Run: clips/Run.fbx }
parameters: { Pace: float }
states: { Move: { blend: Pace, children: { Idle: 0, Walk: 1, Jog: 2, Run: 3 } } }
controls:
  - Pace: "damp(Pace, length(move) * (held(run) ? 3 : 1), 0.1)"
  - { when: length(move) > 0.05, face: move, rate: 360 }
)yaml"));
  ASSERT_EQ(room.characters[0]->schema.joint_count, 67U);
  expect_small_and_close(room);
}

TEST(JointsMode, FeetAreSetOnTheLevelBeforeTheyAreSent) {
  RoomSettings room = room_of_yaml("{ model: mannequin, clips: { Stand: Stand }, foot_ik: true }");
  const Character& character = room.characters[0]->archetype.character();
  const double slope = to_radians(20.0);  // Across the body, so that one foot is higher.
  LevelPlan plan{.boxes = {{.centre = {0.0, -0.5 / std::cos(slope), 0.0},
                            .size = {10.0, 1.0, 10.0},
                            .rotation = glm::dquat(glm::dvec3(0.0, 0.0, slope))}},
                 .spawns = {{}}};
  room.level = Level(plan);
  SimulatedRoom sim(room);
  const SimulatedClient& client = sim.join({.pose = PoseMode::kJoints});
  sim.run(1.0);
  const std::vector<JointPose> joints = client.newest(1).joints;
  const glm::vec3 apart = joints[index_by_name(character.skeleton, "LeftFoot")].position -
                          joints[index_by_name(character.skeleton, "RightFoot")].position;
  EXPECT_NEAR(apart.y, apart.x * std::tan(slope), 0.01);
}

TEST(JointsMode, PlainPackedAndLateClientsAllGetTheSameJoints) {
  SimulatedRoom sim(room_of("mannequin"));
  const SimulatedClient& player = sim.join({.pose = PoseMode::kJoints});
  player.hold({.move = {0.6f, 0.8f}});
  sim.run(1.0);
  const SimulatedClient& plain =
      sim.join({.characters = {}, .pose = PoseMode::kJoints, .encoding = Encoding::kPlain});
  const SimulatedClient& stalled = sim.join({.characters = {}, .pose = PoseMode::kJoints});
  stalled.link->stall(1.0);
  sim.run(2.0);

  EXPECT_EQ(plain.world().characters()[0].skeleton, sim.room().settings().characters[0]->schema.skeleton);
  EXPECT_TRUE(player.newest(1).posture.recipe.entries.empty());
  EXPECT_FALSE(player.newest(1).joints.empty());
  EXPECT_EQ(plain.newest(1), player.newest(1));
  EXPECT_EQ(stalled.newest(1), player.newest(1));
}

TEST(JointsMode, InterpolatesToWithinACentimetreOfWhatARecipeClientDraws) {
  const RoomSettings room = room_of("mannequin");
  const Poser poser(room.characters[0]->archetype.character());
  SimulatedRoom sim(room);
  const SimulatedClient& player = sim.join();
  player.hold({.move = {0.0f, 1.0f}});
  SimulatedClient& watcher = sim.join({.characters = {}, .pose = PoseMode::kJoints}, jittery_link(144.0));
  sim.run(1.0);
  PoseScratch scratch;
  std::vector<JointPose> expected(poser.joint_count());
  watcher.on_frame = [&] {
    Posture rewound;
    sim.entity(1).rewind(watcher.session->render_tick(), rewound);
    poser.pose(rewound.recipe, scratch, expected);
    const std::vector<JointPose> joints = watcher.drawn(1).joints;
    for (std::size_t i = 0; i < expected.size(); ++i)
      ASSERT_LT(glm::distance(joints[i].position, expected[i].position), 0.01f);
  };
  sim.run(1.0);
}

TEST(JointsMode, IsEncodedOnceAndOnlyForWhatSuchAClientSees) {
  SimulatedRoom sim(room_of("mannequin"));
  sim.join({.characters = {"", ""}});
  sim.entity(2).state().teleport({{100.0, 0.0, 0.0}});
  const auto encoders = [&](EntityId id) { return sim.entity(id).feeds().encoder_count(); };
  EXPECT_EQ(encoders(1), 1U);

  const SimulatedClient& first = sim.join({.characters = {}, .pose = PoseMode::kJoints});
  const SimulatedClient& second = sim.join({.characters = {}, .pose = PoseMode::kJoints});
  sim.run(0.5);
  EXPECT_EQ(encoders(1), 2U);
  EXPECT_EQ(encoders(2), 1U);
  EXPECT_EQ(first.link->sent.back(), second.link->sent.back());

  first.link->client_left = second.link->client_left = true;
  sim.run(0.5);
  EXPECT_EQ(encoders(1), 1U);
}

TEST(JointsMode, ACharacterWithNoJointsHasAnEmptyPose) {
  RoomSettings settings = room_of_yaml("joints: {Base: }\nclips: {Wait: {length: 1}}");
  Character bare = settings.characters[0]->archetype.character();
  bare.skeleton.clear();
  settings.characters = {std::make_shared<ServedCharacter>(bare)};
  SimulatedRoom sim(settings);
  const SimulatedClient& client = sim.join({.pose = PoseMode::kJoints});
  EXPECT_TRUE(client.session->pose(client.player(), client.newest(client.player())).empty());
}

}  // namespace
}  // namespace footfall
