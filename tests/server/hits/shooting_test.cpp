// A client shoots at what it draws, and the server judges each shot when its input is played.

#include <array>
#include <map>

#include <gtest/gtest.h>

#include "client/core/posable_character.h"
#include "tests/server/hits/arena.h"
#include "tests/support/rewound_pose.h"

namespace footfall {
namespace {

constexpr int kShots = 10000;
constexpr int kShotsInAFrame = 10;
constexpr double kRange = 8.0;       // Metres from a muzzle to its mark.
constexpr double kTolerance = 0.01;  // Metres.

/// A frame of the client's, from the whole skeleton.
struct Picture {
  Posture posture;
  std::vector<JointPose> joints;

  [[nodiscard]] Segment axis_of(const Hitbox& hitbox) const {
    const JointPose& joint = joints[hitbox.joint];
    return {posture.to_world(joint.position + joint.rotation * hitbox.from),
            posture.to_world(joint.position + joint.rotation * hitbox.to)};
  }
};

/// The mannequin on a slope, where its feet are planted.
RoomSettings hillside() {
  RoomSettings settings = room_of("mannequin");
  const glm::dquat tilt = glm::angleAxis(0.15, glm::dvec3(1, 0, 0));
  settings.level = Level({.boxes = {{{0, -0.5, 0}, {200, 1, 200}, tilt}}, .spawns = {{}, {{3, 0, 0}}}});
  return settings;
}

TEST(Shooting, TenThousandShotsOverASlowLinkHitWhatWasDrawn) {
  Arena arena(hillside());
  Room& room = arena.room();
  SimulatedClient& shooter = arena.join({}, {.round_trip = 0.15, .frame_rate = 72.0});
  SimulatedClient& runner = arena.join();
  const Entity& target = arena.entity(runner.player());
  const PosableCharacter posable(target.character().bundle.bytes, target.character().schema);
  const std::vector<Hitbox>& hitboxes = posable.character().hitboxes;
  shooter.hold({});
  arena.run(1.0);

  std::map<std::int64_t, Picture> pictures;  // By the input that was made in that frame.
  PoseScratch scratch;
  std::uint64_t next_input = 0;
  shooter.before_frame = [&] { next_input = shooter.session->send_input(shooter.player(), {}); };
  shooter.on_frame = [&] {
    if (shooter.session->send_input(shooter.player(), {}) == next_input) return;
    Picture& picture = pictures[static_cast<std::int64_t>(next_input)];
    picture = {shooter.drawn(target.id()).posture, std::vector<JointPose>(posable.poser().joint_count())};
    posable.poser().pose(picture.posture.recipe, scratch, picture.joints);
    posable.planter().plant(room.settings().level, picture.posture.root, 1.0, picture.joints);
  };
  arena.run(0.5);

  Random random(1);
  RewoundPose rewound;
  int on_the_mark = 0;
  int in_the_ground = 0;
  double worst_joint = 0.0;
  for (int shot = 0; shot < kShots;) {
    if (room.now() % 12 == 0) {  // It runs, aims, jumps, punches and crouches, and keeps near.
      const glm::dvec3 home = -target.state().root().position;
      runner.hold({{random.between(-1, 1), random.between(-0.3, 1)},
                   static_cast<float>(to_degrees(arc_tangent(home.x, home.z))),
                   static_cast<std::uint32_t>(random.below(2) | 1U << random.below(8))});
    }
    arena.run_ticks(1);
    const Picture& picture = pictures.at(arena.entity(shooter.player()).inputs().applied().sequence);
    const Viewpoint view = room.view_of(shooter.player());
    ASSERT_GT(arena.present().tick - view.tick, 4.5);
    rewound.rewind(target, view.tick, room.settings().level);

    for (int i = 0; i < kShotsInAFrame; ++i, ++shot) {
      constexpr std::array kMarks{"Head", "LeftHand", "RightHand", "LeftFoot", "RightFoot"};
      const Index mark = index_by_name(hitboxes, kMarks[random.below(kMarks.size())]);
      const Index joint = hitboxes.at(mark).joint;
      worst_joint =
          std::max(worst_joint, glm::distance(rewound.posture().to_world(rewound.joints()[joint].position),
                                              picture.posture.to_world(picture.joints[joint].position)));

      const Segment axis = picture.axis_of(hitboxes[mark]);
      const glm::dvec3 back = rotate_by_yaw({0.0, 0.28, 0.96}, random.between(-kPi, kPi));
      const Contact hit = room.cast_ray(view, {0.5 * (axis.from + axis.to) + back * kRange, -back}).value();
      // It is on the drawn surface of the mark, or of something that was drawn in front of that.
      ASSERT_LE(hit.distance, kRange - hitboxes[mark].radius + kTolerance) << shot;
      if (hit.entity == 0) {  // A foot may dip into the hill, in a jump.
        ASSERT_GT(glm::length(nearest({hit.point, hit.point}, axis).offset),
                  hitboxes[mark].radius - kTolerance);
        ++in_the_ground;
        continue;
      }
      ASSERT_EQ(hit.entity, target.id()) << shot;
      const Hitbox& struck = hitboxes[hit.hitbox];
      const glm::dvec3 offset = nearest({hit.point, hit.point}, picture.axis_of(struck)).offset;
      ASSERT_NEAR(glm::length(offset), struck.radius, kTolerance) << shot;
      on_the_mark += hit.hitbox == mark ? 1 : 0;
    }
  }
  EXPECT_LT(worst_joint, kTolerance);
  EXPECT_GT(on_the_mark, kShots / 2);
  EXPECT_LT(in_the_ground, kShots / 100);
  RecordProperty("in_the_ground", in_the_ground);
  RecordProperty("on_the_mark", on_the_mark);
  RecordProperty("worst_joint_micrometres", static_cast<int>(std::ceil(worst_joint * 1e6)));
}

}  // namespace
}  // namespace footfall
