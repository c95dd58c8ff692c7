#include <cmath>

#include <gmock/gmock.h>

#include "server/hits/view_clock.h"
#include "tests/server/hits/arena.h"
#include "tests/support/error_text.h"

namespace footfall {
namespace {

using ::testing::HasSubstr;

constexpr Index kHead = 0;
constexpr Index kTrunk = 1;
constexpr double kClose = 2e-3;  // Metres: positions are quantised.

constexpr std::string_view kDummy = R"(
joints:
  Base:
  Head: {parent: Base, position: [0, 1.7, 0]}
clips:
  Still: {length: 1, loop: true}
  Duck: {length: 0.2, loop: false, joints: {Head: {position: [[0, [0, 1.7, 0]], [0.2, [0, 1.1, 0]]]}}}
  Slide: {length: 1, loop: false, root: Base, joints: {Base: {position: [[0, [0, 0, 0]], [1, [60, 0, 0]]]}}}
states:
  Stand: {clip: Still}
  Duck: {clip: Duck}
  Slide: {clip: Slide}
  Shield: {clip: Still, tag: Shield}
  Roll: {clip: Still, tag: Roll}
hitboxes:
  Head: {radius: 0.1}
  Trunk: {joint: Base, from: [0, 0.3, 0], to: [0, 0.7, 0], radius: 0.2}
guards: {Shield: {block: 90}, Roll: invulnerable}
)";

constexpr Ray kAtHead{{0, 1.7, 0}, {0, 0, 2}};

EntityId victim_of(const std::optional<Contact>& contact) {
  return contact ? contact->entity : 0;
}

TEST(HitQuery, ARayStopsAtTheNearestHitbox) {
  Arena arena(room_of_yaml(kDummy));
  const EntityId far = arena.add({0, 0, 9});
  const EntityId near = arena.add({0, 0, 5});
  const Contact hit = arena.room().cast_ray(arena.present(), kAtHead).value();
  EXPECT_EQ(hit.entity, near);
  EXPECT_EQ(hit.hitbox, kHead);
  EXPECT_NEAR(hit.distance, 4.9, kClose);
  EXPECT_LT(glm::distance(hit.point, {0, 1.7, 4.9}), kClose);
  EXPECT_LT(glm::distance(hit.normal, {0, 0, -1}), 0.02);

  EXPECT_EQ(victim_of(arena.room().cast_ray(arena.room().view_of(near), kAtHead)), far);
  EXPECT_FALSE(arena.room().cast_ray(arena.present(), {kAtHead.origin, kAtHead.direction, 4.8}));
  EXPECT_FALSE(arena.room().cast_ray(arena.present(), {{0, 1.3, 0}}));
  EXPECT_NEAR(arena.room().cast_ray(arena.present(), {{0, 9, 5}, {0, -1, 0}}).value().distance, 7.2, kClose);
  EXPECT_EQ(arena.room().cast_ray(arena.present(), {{0, 0.5, 5.1}}).value().distance, 0.0);
}

TEST(HitQuery, ASphereTouchesWhatARayPasses) {
  Arena arena(room_of_yaml(kDummy));
  arena.add({0.3, 0, 5});
  EXPECT_FALSE(arena.room().sweep_sphere(arena.present(), kAtHead, 0.19));
  const Contact hit = arena.room().sweep_sphere(arena.present(), kAtHead, 0.4).value();
  EXPECT_NEAR(hit.distance, 4.6, kClose);  // A triangle of 0.3, 0.4 and 0.5.
  EXPECT_LT(glm::distance(hit.point, {0.24, 1.7, 4.92}), kClose);
}

TEST(HitQuery, HitboxesGrowWithTheEntity) {
  Arena arena(room_of_yaml(kDummy));
  Entity& giant = arena.entity(arena.add({0, 0, 5}));
  giant.character().archetype.animator().set_scale(giant.state().animator(), 4.0);
  arena.run_ticks(1);
  EXPECT_NEAR(arena.room().cast_ray(arena.present(), {{0, 6.8, 0}}).value().distance, 4.6, kClose);
}

TEST(HitQuery, AShotAtThePastMeetsThePoseOfThePast) {
  Arena arena(room_of_yaml(kDummy));
  const EntityId target = arena.add({0, 0, 5});
  const Viewpoint standing = arena.present();
  arena.play(target, "Duck");
  arena.run_ticks(6);
  const std::uint64_t hash = arena.entity(target).state().hash();
  EXPECT_EQ(arena.room().cast_ray(standing, kAtHead).value().hitbox, kHead);
  EXPECT_FALSE(arena.room().cast_ray(arena.present(), kAtHead));
  EXPECT_EQ(arena.entity(target).state().hash(), hash);

  arena.run_ticks(24);  // A second has passed.
  EXPECT_EQ(victim_of(arena.room().cast_ray(standing, kAtHead)), target);
  arena.run_ticks(6);
  EXPECT_FALSE(arena.room().cast_ray(standing, kAtHead));
}

TEST(HitQuery, FindsAFastEntityBetweenTwoTicks) {
  Arena arena(room_of_yaml(kDummy));
  const EntityId target = arena.add({0, 0, 5});
  arena.play(target, "Slide");
  arena.run_ticks(5);
  const double x = arena.entity(target).state().root().position.x;
  ASSERT_GT(x, 7.0);
  for (const double back : {0.1, 0.5, 0.9, 1.25}) {
    const Viewpoint then{arena.present().tick - back};
    EXPECT_EQ(victim_of(arena.room().cast_ray(then, {{x - 2.0 * back, 1.7, 0}})), target) << back;
    EXPECT_FALSE(arena.room().cast_ray(then, {{x, 1.7, 0}})) << back;
  }
}

TEST(HitQuery, NothingIsRewoundAcrossATeleport) {
  Arena arena(room_of_yaml(kDummy));
  const EntityId target = arena.add({0, 0, 5});
  arena.run_ticks(3);
  const Viewpoint before = arena.present();
  arena.entity(target).state().teleport({{1, 0, 5}});
  EXPECT_FALSE(arena.room().cast_ray(before, kAtHead));
  arena.run_ticks(2);
  for (const double tick : {before.tick, before.tick + 0.5}) {
    EXPECT_TRUE(arena.room().overlap({tick}, {0, 1, 5}, {0, 1, 5}, 10.0).empty());
  }
  EXPECT_EQ(victim_of(arena.room().cast_ray({before.tick + 1.0}, {{1, 1.7, 0}})), target);
}

TEST(HitQuery, OneThatHasLeftIsNotHit) {
  Arena arena(room_of_yaml(kDummy));
  SimulatedClient& client = arena.join({}, {.round_trip = 0.0});
  arena.move(client.player(), {0, 0, 5});
  const Viewpoint before = arena.present();
  client.link->client_left = true;
  arena.run_ticks(2);
  EXPECT_FALSE(arena.room().cast_ray(before, kAtHead));
}

TEST(HitQuery, TheLevelBlocks) {
  Arena arena(with_wall(room_of_yaml(kDummy), 3.0, 1.2));
  const EntityId target = arena.add({0, 0, 5});
  EXPECT_EQ(victim_of(arena.room().cast_ray(arena.present(), kAtHead)), target);
  const Contact wall = arena.room().cast_ray(arena.present(), {{0, 0.5, 0}}).value();
  EXPECT_EQ(wall.entity, 0U);
  EXPECT_NEAR(wall.distance, 2.99, 1e-9);
  EXPECT_EQ(arena.room().sweep_sphere(arena.present(), kAtHead, 0.6).value().entity, 0U);

  const auto blast = [&](const glm::dvec3& at) { return arena.room().overlap(arena.present(), at, at, 6.0); };
  EXPECT_TRUE(blast({0, 0, 2.5}).empty());
  EXPECT_EQ(blast({0, 0, 3.5}).at(0).hitbox, kTrunk);
  EXPECT_EQ(blast({0, 1.1, 1}).at(0).hitbox, kHead);  // The trunk is nearer, but behind the wall.
}

TEST(HitQuery, FlatGroundBlocksToo) {
  Arena arena(room_of_yaml(kDummy));
  const Contact ground = arena.room().cast_ray(arena.present(), {{0, 3, 0}, {0, -3, 4}}).value();
  EXPECT_NEAR(ground.distance, 5.0, 1e-9);
  EXPECT_NEAR(arena.room().sweep_sphere({}, {{0, 3, 0}, {0, -3, 4}}, 0.6).value().distance, 4.0, 1e-9);
}

TEST(HitQuery, AnOverlapListsEachEntityOnceNearestFirst) {
  Arena arena(room_of_yaml(kDummy));
  const EntityId second = arena.add({2, 0, 0});
  const EntityId first = arena.add({-1, 0, 8});
  arena.add({3.3, 0, 4});
  const std::vector<Contact> found = arena.room().overlap(arena.present(), {0, 0.5, 0}, {0, 0.5, 8}, 3.0);
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0].entity, first);
  EXPECT_NEAR(found[0].distance, 0.8, kClose);
  EXPECT_EQ(found[1].entity, second);
  EXPECT_EQ(found[1].hitbox, kTrunk);
}

TEST(HitQuery, AGuardCountsIfItWasUpThenOrIsUpNow) {
  Arena arena(room_of_yaml(kDummy));
  const EntityId target = arena.add({0, 0, 5}, 140.0);
  const auto after = [&](std::string_view state) {
    arena.play(target, state);
    arena.run_ticks(2);
    return arena.present();
  };
  const Viewpoint open = after("Stand");
  const Viewpoint shielded = after("Shield");
  EXPECT_TRUE(arena.room().cast_ray(open, kAtHead).value().blocked);
  EXPECT_FALSE(arena.room().cast_ray(open, {{-5, 1.7, 5}, {1, 0, 0}}).value().blocked);
  const Viewpoint rolling = after("Roll");
  EXPECT_FALSE(arena.room().cast_ray(open, kAtHead));
  after("Stand");
  EXPECT_FALSE(arena.room().cast_ray(open, kAtHead).value().blocked);
  EXPECT_TRUE(arena.room().cast_ray(shielded, kAtHead).value().blocked);
  EXPECT_FALSE(arena.room().cast_ray(rolling, kAtHead));
}

TEST(HitQuery, FindsWhatPosingEveryoneFinds) {
  RoomSettings settings = room_of("mannequin");
  settings.spawn_spacing = 1.5;
  Room room(std::move(settings));
  Random random(1);
  const auto anyone = [&] { return room.entities()[random.below(room.entities().size())].id(); };
  const auto around = [&](double low, double high) {
    return glm::dvec3(random.between(-5, 5), random.between(low, high), random.between(-5, 5));
  };
  for (int tick = 0; tick < 45; ++tick) {
    const auto look = static_cast<float>(random.between(-180, 180));
    ASSERT_TRUE(
        room.apply({command::Spawn{}, command::SetInput{.move = {0, 0.5f}, .look = look}}).status.ok());
    if (tick % 4 == 3) room.apply({command::Remove{anyone()}});
    if (tick % 5 == 4) room.apply({command::Teleport{anyone(), around(0, 0)}});
    room.tick();
  }

  Posture posture;
  HitRigScratch scratch;
  std::vector<WorldCapsule> hitboxes;
  int hits = 0;
  for (int shot = 0; shot < 600; ++shot) {
    const double moment = random.between(static_cast<double>(room.oldest()), static_cast<double>(room.now()));
    const double tick = shot % 3 == 0 ? std::round(moment) : moment;
    const glm::dvec3 origin = around(1, 3);
    const glm::dvec3 path = around(0.3, 1.8) - origin;
    const Ray ray{origin, path / glm::length(path), glm::length(path)};
    const double radius = shot % 2 == 0 ? 0.0 : 0.2;

    std::optional<Contact> expected;
    for (const EntityId id : room.entity_ids()) {
      const Entity& entity = *room.entities().find(id);
      if (tick < entity.arrival()) continue;
      entity.rewind(tick, posture);
      entity.character().hitboxes.place(posture, Level::flat(), scratch, hitboxes);
      for (const WorldCapsule& hitbox : hitboxes) {
        const std::optional<Contact> contact = touch(ray, radius, hitbox);
        if (contact && (!expected || contact->distance < expected->distance))
          expected = Contact{.entity = id, .distance = contact->distance};
      }
    }
    const std::optional<Contact> found = room.sweep_sphere({tick}, ray, radius);
    ASSERT_EQ(found.has_value(), expected.has_value()) << shot;
    if (!found) continue;
    ++hits;
    EXPECT_EQ(found->entity, expected->entity) << shot;
    EXPECT_NEAR(found->distance, expected->distance, 1e-9) << shot;
  }
  EXPECT_GT(hits, 100);
}

TEST(HitQuery, NonsenseIsRefused) {
  Arena arena(room_of_yaml(kDummy));
  Room& room = arena.room();
  EXPECT_THAT(error_text([&] { return room.cast_ray({NAN}, {}); }), HasSubstr("tick"));
  EXPECT_THAT(error_text([&] { return room.cast_ray({}, {{NAN, 0, 0}}); }), HasSubstr("points"));
  EXPECT_THAT(error_text([&] { return room.cast_ray({}, {{}, {0, 0, 0}}); }), HasSubstr("direction"));
  EXPECT_THAT(error_text([&] { return room.cast_ray({}, {.length = NAN}); }), HasSubstr("length"));
  EXPECT_THAT(error_text([&] { return room.sweep_sphere({}, {}, -1.0); }), HasSubstr("radius"));
  EXPECT_THAT(error_text([&] { return room.view_of(7); }), HasSubstr("no entity 7"));
  EXPECT_FALSE(room.cast_ray({1e300}, {.length = INFINITY}));
}

TEST(ViewClock, BelievesOnlyWhatLatencyBearsOut) {
  ViewClock clock(40, 1);  // A client may draw up to 11 ticks behind its newest snapshot.
  clock.hear(100, 1, 92.5, 94);
  EXPECT_EQ(clock.lag(), 7.5);
  clock.hear(101, 1, 92.5, 94);  // No new input: the picture moves on.
  EXPECT_EQ(clock.lag(), 7.5);
  clock.hear(102, 2, 90.0, 96);  // Never backwards.
  EXPECT_EQ(clock.lag(), 9.5);
  clock.hear(130, 3, 100.0, 128);
  EXPECT_EQ(clock.lag(), 13.0);
  clock.hear(131, 4, 1e9, 129);
  EXPECT_EQ(clock.lag(), 0.0);
}

}  // namespace
}  // namespace footfall
