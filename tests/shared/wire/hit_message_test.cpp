#include "shared/wire/hit_message.h"

#include <cmath>

#include <gtest/gtest.h>

#include "shared/asset/limits.h"
#include "shared/wire/schema_message.h"

namespace footfall {
namespace {

TEST(HitMessage, CrossesTheWireUnlessItIsOutOfRange) {
  const LimbHit sent{7, 2, 3, 4, {1.0, 1.5, -2.25}, "Rifle", true};
  v1::Hit message;
  write_hit(sent, message);
  LimbHit received;
  ASSERT_TRUE(read_hit(message, received));
  EXPECT_EQ(received, sent);

  message.set_hitbox(kMaxHitboxes);
  EXPECT_FALSE(read_hit(message, received));
  message.set_hitbox(0);
  message.mutable_point()->set_y(std::nan(""));
  EXPECT_FALSE(read_hit(message, received));
}

TEST(HitMessage, HitboxesComeWithTheSchemaAndSitOnItsJoints) {
  const Schema sent{.joint_count = 2,
                    .hitboxes = {{"Head", 1, {0.0f, 0.1f, 0.0f}, {0.0f, 0.2f, 0.1f}, 0.12f}}};
  v1::CharacterInfo message;
  write_schema(sent, message);
  Schema received;
  ASSERT_TRUE(read_schema(message, received));
  EXPECT_EQ(received.hitboxes, sent.hitboxes);

  message.mutable_hitboxes(0)->set_joint(2);
  EXPECT_FALSE(read_schema(message, received));
  message.mutable_hitboxes(0)->set_joint(0);
  message.mutable_hitboxes(0)->set_radius(-1.0f);
  EXPECT_FALSE(read_schema(message, received));
}

}  // namespace
}  // namespace footfall
