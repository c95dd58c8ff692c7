#include <cmath>

#include <gtest/gtest.h>

#include "shared/math/elementary.h"
#include "shared/math/random.h"
#include "shared/wire/interpolate.h"
#include "shared/wire/joint_encoder.h"
#include "shared/wire/plain.h"
#include "shared/wire/schema_message.h"
#include "tests/support/padded_bits.h"

namespace footfall {
namespace {

glm::vec3 random_vector(Random& random, double reach) {
  return {random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach)};
}

Schema schema_with(const Skeleton& skeleton) {
  return {.joint_count = skeleton.size(), .skeleton = skeleton, .joint_grids = joint_grids(skeleton)};
}

/// Long chains of bones up to `bone` metres along each axis, some of them scaled.
Schema random_rig(Random& random, double bone) {
  Skeleton skeleton(40);
  for (std::size_t i = 1; i < skeleton.size(); ++i) {
    skeleton[i].parent = static_cast<Index>(random.chance(0.9) ? i - 1 : random.below(i));
    skeleton[i].rest = {random_vector(random, bone), glm::quat(random_vector(random, 3.0)),
                        glm::vec3(random.chance(0.1) ? 0.5f : 1.0f)};
  }
  return schema_with(skeleton);
}

/// Every joint spins, and some slide and swell, down to nothing.
std::vector<JointPose> dance(const Skeleton& skeleton, std::uint64_t seed, float seconds) {
  Random random(seed);
  std::vector<JointPose> joints(skeleton.size());
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const JointPose parent = parent_in(joints, skeleton[i]);
    const Transform& rest = skeleton[i].rest;
    const glm::vec3 slide = random_vector(random, random.chance(0.2) ? 1.0 : 0.0) * std::sin(seconds);
    const float swell = random.chance(0.05) ? std::max(std::cos(seconds), 0.0f) : 1.0f;
    joints[i] = {
        glm::normalize(parent.rotation * rest.rotation * glm::quat(random_vector(random, 3.0) * seconds)),
        parent.position + parent.rotation * (rest.translation + slide) * parent.scale,
        parent.scale * rest.scale.x * swell};
  }
  return joints;
}

std::vector<JointPose> pose_of(const PoseTrack& track) {
  std::vector<JointPose> joints;
  track.read(joints);
  return joints;
}

/// Whether the decoder took exactly those bytes.
bool follow(PoseTrack& decoder, std::string_view record, bool resync) {
  BitReader reader(record);
  if (resync) {
    decoder.read_resync(reader);
  } else if (record.empty()) {
    decoder.coast();
  } else {
    decoder.read_update(reader);
  }
  reader.finish();
  return reader.ok() && reader.at_end();
}

TEST(Joints, AnyRigStaysWithinTheBoundsWheneverAClientJoins) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const Schema schema = random_rig(random, seed % 3 == 0 ? 5.0 : 0.2);
    JointEncoder encoder(schema);
    PoseTrack early(schema);
    PoseTrack late(schema);
    for (int tick = 0; tick < 90; ++tick) {
      const std::vector exact = dance(schema.skeleton, seed, static_cast<float>(tick) / 30.0f);
      encoder.advance(exact);
      ASSERT_TRUE(follow(early, padded(tick == 0 ? encoder.resync() : encoder.update()), tick == 0));
      ASSERT_TRUE(follow(late, padded(tick % 7 == 0 ? encoder.resync() : encoder.update()), tick % 7 == 0));
      const std::vector decoded = pose_of(early);
      ASSERT_EQ(decoded, pose_of(late));
      for (std::size_t i = 0; i < exact.size(); ++i) {
        ASSERT_LE(glm::distance(decoded[i].position, exact[i].position), 0.005f) << seed << " " << tick;
        ASSERT_GE(std::abs(glm::dot(decoded[i].rotation, exact[i].rotation)),
                  std::cos(glm::radians(2.0f) / 2.0f));
        ASSERT_NEAR(decoded[i].scale, exact[i].scale, 0.001f);
      }
    }
  }
}

TEST(Joints, AStillPoseSendsNothingAndStillJointsCostNothing) {
  Random random(1);
  const Schema schema = random_rig(random, 0.2);
  std::vector pose = dance(schema.skeleton, 1, 0.5f);
  JointEncoder encoder(schema);
  for (int tick = 0; tick < 5; ++tick) encoder.advance(pose);
  EXPECT_TRUE(encoder.update().empty());

  pose.back().rotation *= glm::quat(glm::vec3(0.1f, 0.0f, 0.0f));
  encoder.advance(pose);
  EXPECT_GT(encoder.update().size, 0U);
  EXPECT_LE(encoder.update().size, 32U);
}

TEST(Joints, AHelmetStaysFixedOnItsHead) {
  const glm::quat tilt(glm::vec3(0.3f, 0.5f, 0.0f));
  const Schema schema = schema_with({{"Head"}, {"Helmet", 0, {{0.0f, 0.02f, 0.0f}, tilt}}});
  JointEncoder encoder(schema);
  for (int tick = 0; tick < 100; ++tick) {
    const glm::quat head(glm::vec3(0.011f, 0.017f, 0.005f) * static_cast<float>(tick));
    encoder.advance(std::vector<JointPose>{{head}, {head * tilt, head * glm::vec3(0.0f, 0.02f, 0.0f)}});
    const std::vector decoded = pose_of(encoder.track());
    const glm::vec3 crest{0.0f, 1.0f, 0.0f};
    ASSERT_LT(glm::distance(decoded[1].rotation * crest, decoded[0].rotation * tilt * crest), 1e-5f) << tick;
  }
}

TEST(Joints, TakeTheBitsThatTheProtocolGives) {
  Schema schema = schema_with({{"Door"}});
  schema.joint_grids[0].rotation_steps = 100;
  JointEncoder encoder(schema);
  encoder.advance(std::vector<JointPose>(1));
  EXPECT_EQ(padded(encoder.resync()), std::string(1, '\0'));  // Three groups at rest.

  encoder.advance(std::vector{JointPose{.position = {0.002f, 0.0f, -0.001f}}});
  // From the lowest bit: the second sleeper wakes, 1 01; then 2, 0 and -1 as 00010 0, 1 and 01; no more, 1
  // 00.
  EXPECT_EQ(padded(encoder.update()), "\x45\x1a");
}

TEST(Joints, DamagedRecordsAreRefusedOrGiveAFinitePose) {
  Random random(2);
  const Schema schema = random_rig(random, 0.2);
  JointEncoder encoder(schema);
  PoseTrack decoder(schema);
  std::size_t refused = 0;
  for (int tick = 0; tick < 600; ++tick) {
    encoder.advance(dance(schema.skeleton, 2, static_cast<float>(tick) / 30.0f));
    const bool resync = tick % 3 == 0;
    std::string bytes = padded(resync ? encoder.resync() : encoder.update());
    if (resync) {
      EXPECT_FALSE(follow(decoder, bytes.substr(0, random.below(bytes.size())), true));
    }
    std::fill_n(&bytes[random.below(bytes.size() - 4)], 1 + random.below(4),
                static_cast<char>(tick % 2 == 0 ? 0 : random.next()));
    refused += follow(decoder, bytes, resync) ? 0U : 1U;
    for (const JointPose& joint : pose_of(decoder)) {
      ASSERT_TRUE(std::isfinite(glm::length(joint.position) + joint.scale));
      ASSERT_NEAR(glm::length(joint.rotation), 1.0f, 1e-4f);
    }
  }
  EXPECT_GT(refused, 300U);
}

TEST(Joints, InterpolateAboutTheirParents) {
  const Skeleton arm{{"Shoulder"}, {"Hand", 0}};
  const glm::quat quarter = yaw_rotation(kPi / 2.0);
  const std::vector<JointPose> from{{}, {.position = {0.0f, 0.0f, 1.0f}}};
  const std::vector<JointPose> to{{quarter}, {quarter, {1.0f, 0.0f, 0.0f}, 2.0f}};
  std::vector<JointPose> halfway;
  interpolate(arm, from, to, 0.5, halfway);
  EXPECT_LT(glm::distance(halfway[1].position, glm::vec3(std::sqrt(0.5f), 0.0f, std::sqrt(0.5f))), 1e-6f);
  EXPECT_EQ(halfway[1].scale, 1.5f);
}

TEST(Joints, ASkeletonCrossesTheWireUnlessItIsUnsound) {
  Random random(3);
  const Schema sent = random_rig(random, 0.2);
  Schema schema;
  const auto accepts = [&](const std::function<void(v1::CharacterInfo&)>& change) {
    v1::CharacterInfo message;
    write_schema(sent, message);
    write_skeleton(sent, message);
    change(message);
    return read_schema(message, schema);
  };
  EXPECT_TRUE(accepts([](v1::CharacterInfo&) {}) && schema.skeleton == sent.skeleton);
  EXPECT_FALSE(accepts([](v1::CharacterInfo& info) { info.mutable_skeleton(5)->set_parent(5); }));
  EXPECT_FALSE(accepts([](v1::CharacterInfo& info) { info.mutable_skeleton(5)->set_rotation_steps(0); }));
  EXPECT_FALSE(accepts([](v1::CharacterInfo& info) { info.mutable_skeleton(5)->clear_rotation(); }));
  EXPECT_FALSE(
      accepts([](v1::CharacterInfo& info) { info.mutable_skeleton(5)->mutable_scale()->set_x(NAN); }));
  EXPECT_FALSE(accepts([](v1::CharacterInfo& info) { info.mutable_skeleton()->RemoveLast(); }));
  EXPECT_FALSE(accepts([](v1::CharacterInfo& info) { info.add_attachments(); }));
  EXPECT_FALSE(accepts([](v1::CharacterInfo& info) { info.add_layers()->add_behaviours(); }));
}

}  // namespace
}  // namespace footfall
