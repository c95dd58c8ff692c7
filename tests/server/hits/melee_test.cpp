#include <gmock/gmock.h>

#include "tests/server/hits/arena.h"

namespace footfall {
namespace {

using ::testing::IsEmpty;
using ::testing::SizeIs;

// An axe head goes through 160 degrees in the sixteenth tick of Slash, a metre out. The straight line between
// its two ends comes nowhere near what stands ahead, which is a wire 1 cm thick.
RoomSettings fencers(const std::string& during,
                     const std::string& wire = "{joint: Base, to: [0, 2, 0], radius: 0.005}") {
  return room_of_yaml(R"(
joints:
  Base:
  Arm: {parent: Base, position: [0, 1, 0]}
clips:
  Still: {length: 1, loop: true}
  Slash: &slash
    length: 1
    loop: false
    rate: 240
    joints: {Arm: {rotation: [[0, [0, -80, 0]], [0.5, [0, -80, 0]], [0.5333333, [0, 80, 0]], [1, [0, 80, 0]]]}}
    curves: {Edge: [[0.4, 0], [0.45, 1], [0.6, 1], [0.65, 0]]}
    events:
      - {name: Trail, time: 0.1, int: 2}
      - {name: Trail, time: 0.2, int: 0}
      - {name: Trail, time: 0.505, int: 1}
      - {name: Trail, time: 0.53, int: 0}
      - {name: Impact, time: 0.55}
  Thrust: {length: 1, loop: true, events: [{name: Poke, time: 0.02}]}
  Slide: {length: 9, loop: false, root: Base, joints: {Base: {position: [[0, [0, 0, 0]], [9, [27, 0, 0]]]}}}
parameters: {Landed: trigger, Hurt: trigger, Recoil: trigger, Parry: trigger}
states:
  Stand: {clip: Still}
  Slash: {clip: Slash, tag: Cut}
  Thrust: {clip: Thrust}
  Slide: {clip: Slide}
  Shield: {clip: Still, tag: Shield}
  Roll: {clip: Still, tag: Roll}
hitboxes:
  Wire: )" + wire + R"(
guards: {Shield: block, Roll: invulnerable}
weapons:
  Axe:
    joint: Arm
    from: [0, 0, 0.95]
    to: [0, 0, 1.05]
    radius: 0.005
    on_hit: {attacker: Landed, victim: Hurt}
    on_block: {attacker: Recoil, victim: Parry}
    during: )" + during);
}

struct Duel : Arena {
  explicit Duel(RoomSettings settings, double victim_degrees = 180.0)
      : Arena(std::move(settings)), attacker(add({0, 0, 0})), victim(add({0, 0, 1}, victim_degrees)) {}

  std::vector<MeleeHit> slash() {
    play(attacker, "Slash");
    return hits_over(35);
  }

  EntityId attacker;
  EntityId victim;
};

TEST(Melee, AFastSwingHitsAThinTargetBetweenTwoTicks) {
  for (const char* window :
       {"{state: Slash}", "{tag: Cut, from: 0.51, to: 0.52}", "{curve: Edge}", "{event: Impact}",
        "{open: {name: Trail, int: 1}, close: {name: Trail, int: 0}}", "{open: {name: Trail, int: 2}}"}) {
    Duel duel(fencers(window));
    const double start = duel.present().tick + 1.0;  // The next tick shows time 0.
    const std::vector<MeleeHit> hits = duel.slash();
    ASSERT_THAT(hits, SizeIs(1)) << window;
    EXPECT_EQ(hits[0].attacker, duel.attacker);
    EXPECT_EQ(hits[0].contact.entity, duel.victim);
    EXPECT_NEAR(hits[0].tick, start + 15.5, 0.02) << window;
    EXPECT_LT(glm::distance(hits[0].contact.point, {-0.005, 1, 1}), 0.005) << window;
    EXPECT_THAT(duel.slash(), SizeIs(1)) << window;
  }
}

TEST(Melee, AWeaponIsHarmlessOutsideItsWindow) {
  for (const char* window :
       {"{state: Slash, to: 0.51}", "{state: Slash, from: 0.52}", "{curve: Edge, above: 1}",
        "{event: Impact, before: 0.02}", "{open: {name: Trail, int: 2}, close: {name: Trail, int: 0}}"}) {
    EXPECT_THAT(Duel(fencers(window)).slash(), IsEmpty()) << window;
  }
}

TEST(Melee, AnAttackThatIsCutShortShutsItsWindow) {
  Duel duel(fencers("{open: {name: Trail, int: 2}}"));
  duel.play(duel.attacker, "Slash");
  EXPECT_THAT(duel.hits_over(10), IsEmpty());
  duel.play(duel.attacker, "Stand");  // Which rests the axe on the victim.
  EXPECT_THAT(duel.hits_over(10), IsEmpty());
}

TEST(Melee, EachVictimIsHitOnceInTheOrderOfTheSwing) {
  Duel duel(fencers("{state: Slash}"));
  const EntityId earlier = duel.add({-0.6, 0, 0.8});
  duel.add({0, 0, 0.8});
  const std::vector<MeleeHit> hits = duel.slash();
  ASSERT_THAT(hits, SizeIs(2));
  EXPECT_EQ(hits[0].contact.entity, earlier);
  EXPECT_EQ(hits[1].contact.entity, duel.victim);
}

TEST(Melee, EachLoopAndEachRestartIsANewSwing) {
  // The axe rests on the victim throughout. The event's window spans the loop's seam.
  for (const auto& [window, count] :
       {std::pair("{state: Thrust, from: 0.1, to: 0.6}", 3U), {"{event: Poke}", 4U}}) {
    Duel duel(fencers(window));
    duel.play(duel.attacker, "Thrust");
    EXPECT_THAT(duel.hits_over(89), SizeIs(count)) << window;
  }
  Duel duel(fencers("{state: Thrust}"));
  for (int i = 0; i < 3; ++i) {
    duel.play(duel.attacker, "Thrust");
    EXPECT_THAT(duel.hits_over(5), SizeIs(1));
  }
}

TEST(Melee, AHitSetsTriggersOnBothAndGuardsChangeWhich) {
  const auto outcome = [](std::string_view state, double degrees) {
    Duel duel(fencers("{state: Slash}"), degrees);
    duel.play(duel.victim, state);
    duel.slash();
    std::string set;
    for (const char* name : {"Landed", "Hurt", "Recoil", "Parry"}) {
      if (duel.parameter(duel.attacker, name) != 0.0) set += std::string(" attacker ") + name;
      if (duel.parameter(duel.victim, name) != 0.0) set += std::string(" victim ") + name;
    }
    return set;
  };
  EXPECT_EQ(outcome("Stand", 180.0), " attacker Landed victim Hurt");
  EXPECT_EQ(outcome("Shield", 100.0), " attacker Recoil victim Parry");
  EXPECT_EQ(outcome("Shield", 80.0), " attacker Landed victim Hurt");
  EXPECT_EQ(outcome("Roll", 180.0), "");
}

TEST(Melee, AnInterruptionRevivesNoWindowAndNoGuard) {
  const auto fade_most_of_the_way_and_interrupt = [](Duel& duel, EntityId id) {
    const Animator& animator = duel.entity(id).character().archetype.animator();
    const auto fade = [&](std::string_view state, double seconds) {
      animator.cross_fade(duel.entity(id).state().animator(), animator.find_state(state),
                          {.duration = seconds, .unit = TimeUnit::kSeconds});
    };
    fade("Stand", 0.3);
    duel.run_ticks(7);
    fade("Shield", 1.0);
  };
  Duel swung(fencers("{state: Thrust}"));
  swung.play(swung.attacker, "Thrust");
  EXPECT_THAT(swung.hits_over(3), SizeIs(1));
  fade_most_of_the_way_and_interrupt(swung, swung.attacker);
  EXPECT_THAT(swung.hits_over(5), IsEmpty());

  Duel rolled(fencers("{state: Thrust}"));
  rolled.play(rolled.victim, "Roll");
  rolled.run_ticks(1);
  fade_most_of_the_way_and_interrupt(rolled, rolled.victim);
  rolled.play(rolled.attacker, "Thrust");
  EXPECT_THAT(rolled.hits_over(5), SizeIs(1));
}

TEST(Melee, ASwingIntoAHeapReachesTheSixteenNearest) {
  Arena arena(fencers("{state: Thrust}"));
  const EntityId attacker = arena.add({0, 0, 0});
  std::vector<EntityId> heap(20);
  // All touch the axe, and each is nearer to its middle than the one before.
  for (std::size_t i = 0; i < heap.size(); ++i)
    heap[i] = arena.add({0, 0, 1.04 - 0.002 * static_cast<double>(i)});
  arena.play(attacker, "Thrust");
  std::vector<EntityId> struck;
  for (const MeleeHit& hit : arena.hits_over(5)) struck.push_back(hit.contact.entity);
  EXPECT_THAT(struck, ::testing::UnorderedElementsAreArray(heap.begin() + 4, heap.end()));
}

TEST(Melee, TheInvulnerableShieldNobody) {
  Arena arena(fencers("{state: Thrust}"));
  const EntityId attacker = arena.add({0, 0, 0});
  const EntityId victim = arena.add({0, 0, 1.04});
  for (int i = 0; i < 16; ++i) arena.play(arena.add({0, 0, 1}), "Roll");
  arena.run_ticks(2);
  arena.play(attacker, "Thrust");
  const std::vector<MeleeHit> hits = arena.hits_over(5);
  ASSERT_THAT(hits, SizeIs(1));
  EXPECT_EQ(hits[0].contact.entity, victim);
}

TEST(Melee, AVictimsLimbFollowsTheArcThatWasDrawn) {
  // The axe is still, and the limb is a ball that swings 160 degrees in one tick, a metre from its owner.
  // The straight line between the ends of that arc passes 0.17 m from them.
  for (const auto& [distance, count] : {std::pair(1.0, 1U), {0.17, 0U}}) {
    Arena arena(fencers("{state: Thrust}", "{joint: Arm, from: [0, 0, 1], to: [0, 0, 1], radius: 0.005}"));
    const EntityId attacker = arena.add({0, 0, 0});
    const EntityId victim = arena.add({0, 0, 1.0 + distance}, 180.0);
    arena.play(victim, "Slash");
    const double start = arena.present().tick + 1.0;
    arena.run_ticks(5);
    arena.play(attacker, "Thrust");
    const std::vector<MeleeHit> hits = arena.hits_over(20);
    ASSERT_THAT(hits, SizeIs(count)) << distance;
    for (const MeleeHit& hit : hits) EXPECT_NEAR(hit.view_tick, start + 15.5, 0.02);
  }
}

TEST(Melee, TwoMayHitEachOtherInOneTick) {
  Duel duel(fencers("{state: Slash}"));
  duel.play(duel.victim, "Slash");
  const std::vector<MeleeHit> hits = duel.slash();
  ASSERT_THAT(hits, SizeIs(2));
  EXPECT_NEAR(hits[0].tick, hits[1].tick, 0.01);
}

TEST(Melee, AWallStopsItAndALowOneDoesNot) {
  EXPECT_THAT(Duel(with_wall(fencers("{state: Slash}"), 0.5, 2.0)).slash(), IsEmpty());
  EXPECT_THAT(Duel(with_wall(fencers("{state: Slash}"), 0.5, 0.8)).slash(), SizeIs(1));
}

TEST(Melee, VictimsAreWhereTheAttackerSawThem) {
  Arena arena(fencers("{state: Thrust}"));
  SimulatedClient& attacker = arena.join({}, {.round_trip = 0.15});
  attacker.hold({});
  const EntityId victim = arena.add({-1, 0, 1});
  arena.run(2.0);
  const double lag = arena.present().tick - arena.room().view_of(attacker.player()).tick;
  ASSERT_GT(lag, 4.5);

  arena.play(attacker.player(), "Thrust");
  arena.play(victim, "Slide");  // At 0.1 m in a tick, it meets the axe 1 cm short of the tenth.
  const double start = arena.present().tick + 1.0;
  const std::vector<MeleeHit> hits = arena.hits_over(28);
  ASSERT_THAT(hits, SizeIs(1));
  EXPECT_NEAR(hits[0].view_tick, start + 9.9, 0.03);
  EXPECT_NEAR(hits[0].tick, hits[0].view_tick + lag, 0.3);
}

TEST(Melee, TheMannequinsPunchLands) {
  Arena arena(room_of("mannequin"));
  const EntityId attacker = arena.add({0, 0, 0});
  const EntityId victim = arena.add({0, 0, 2.2}, 180.0);
  arena.play(attacker, "Attack");
  const std::vector<MeleeHit> hits = arena.hits_over(45);
  ASSERT_THAT(hits, SizeIs(1));
  EXPECT_EQ(hits[0].contact.entity, victim);
  EXPECT_GT(hits[0].contact.point.y, 0.8);
}

}  // namespace
}  // namespace footfall
