// Failures of animator synchronisation that are reported against other netcode.

#include <gtest/gtest.h>

#include "tests/support/simulated_room.h"

namespace footfall {
namespace {

constexpr std::string_view kSoldier = R"(
model: mannequin
clips:
  Walk: Walk
  Run: Run
  Aim: Aim
  Attack: { loop: false, events: [{ name: Hit, time: 0.6 }] }
parameters: { Running: bool, Aiming: bool, Attack: trigger, Blue: bool, Stamina: { type: float, initial: 1 } }
states:
  Walk: { clip: Walk, transitions: [{ to: Run, when: Running, duration: 1 }, { to: Attack, when: Attack, duration: 0.1 }] }
  Run: Run
  Attack: { clip: Attack, transitions: [{ to: Walk, exit_time: 0.9, duration: 0.1 }] }
layers:
  Upper:
    mask: [arms]
    states:
      Empty: { transitions: [{ to: Aim, when: Aiming, duration: 1 }] }
      Aim: Aim
  Colour:
    states:
      Red: { transitions: [{ to: Blue, when: Blue }] }
      Blue: { transitions: [{ to: Red, when: "!Blue" }] }
  Arms: { weight: 0, mask: [arms], states: { Aim: Aim } }
controls:
  - { when: pressed(attack), Attack: true }
  - Blue: held(blue)
)";

constexpr std::uint32_t kAttackButton = 1;
constexpr std::uint32_t kBlueButton = 2;

class AnimatorSync : public testing::TestWithParam<Encoding> {
 protected:
  /// A spectator that checks every snapshot against the server.
  SimulatedClient& join_observer() {
    SimulatedClient& observer = sim.join({.characters = {}, .encoding = GetParam()});
    observer.on_frame = [this, &observer] {
      ASSERT_EQ(observer.newest(hero), sim.log().at(hero, observer.world().newest_tick()).sent);
    };
    return observer;
  }

  [[nodiscard]] std::string state_name(const EntityView& view, std::size_t layer) const {
    return owner.world().schema_of(hero)->layers[layer].states[view.layers[layer].state];
  }

  SimulatedRoom sim{room_of_yaml(kSoldier)};
  SimulatedClient& owner = sim.join({.encoding = GetParam()});
  EntityId hero = owner.player();
};

TEST_P(AnimatorSync, ALateJoinerGetsBothTransitionsInItsFirstSnapshot) {
  // Each starts at the end of the next tick, and the join takes two to arrive.
  sim.set_parameter(hero, "Aiming", 1.0);
  sim.run_ticks(9);
  sim.set_parameter(hero, "Running", 1.0);
  sim.run_ticks(11);
  const SimulatedClient& late = join_observer();

  const Tick tick = late.snapshots[0].tick;
  EntityView first;
  ASSERT_TRUE(late.world().sample(hero, static_cast<double>(tick), first));
  EXPECT_EQ(first, sim.log().at(hero, tick).sent);
  EXPECT_NEAR(first.layers[0].progress, 0.4, 0.001);
  EXPECT_NEAR(first.layers[1].progress, 0.7, 0.001);
  const std::vector<Clip>& clips = sim.entity(hero).character().archetype.character().clips;
  for (const std::size_t layer : {0U, 1U}) {
    EXPECT_EQ(first.layers[layer].state, 0);
    EXPECT_EQ(first.layers[layer].next, 1);
    EXPECT_GT(first.layers[layer].time, 0.0);
    EXPECT_NEAR(first.layers[layer].next_time, first.layers[layer].progress / clips[layer + 1].seconds,
                0.002);
  }
  sim.run(2.0);
  EXPECT_EQ(state_name(late.newest(hero), 0), "Run");
  EXPECT_EQ(state_name(late.newest(hero), 1), "Aim");
}

TEST_P(AnimatorSync, OneTriggerIsOneAttackForEveryone) {
  SimulatedClient& observer = join_observer();
  owner.hold({.buttons = kAttackButton});
  sim.run(0.3);
  owner.link->stall(0.8);  // Long enough to force both to resync in mid-swing.
  observer.link->stall(0.8);
  sim.run(4.0);

  const Schema& schema = *owner.world().schema_of(hero);
  const std::vector<EntityEvent> events = sim.log().events_of(hero);
  EXPECT_EQ(std::ranges::count_if(
                events, [&](const EntityEvent& event) { return schema.name_of(event.event) == "Hit"; }),
            1);
  for (const SimulatedClient* client : {&owner, &observer}) {
    EXPECT_LT(client->snapshots.size(), client->snapshots.back().tick - client->snapshots.front().tick);
    EXPECT_EQ(client->count(hero, EventKind::kStateEnter, "Attack"), 1U);
    EXPECT_EQ(client->count(hero, EventKind::kClip, "Hit"), 1U);
    EXPECT_EQ(client->newest(hero).parameters[2], 0.0);
    EXPECT_EQ(state_name(client->newest(hero), 0), "Walk");
  }
}

TEST_P(AnimatorSync, FastTogglesEndOnTheLastValue) {
  const SimulatedClient& observer = join_observer();
  const SimulatedClient& slow = sim.join({.characters = {}, .encoding = GetParam()}, {.frame_rate = 10.0});
  bool blue = false;
  for (const bool in_one_burst : {false, true}) {
    for (int flip = 0; flip < 7; ++flip) {
      blue = !blue;
      owner.hold({.buttons = blue ? kBlueButton : 0});
      if (!in_one_burst) sim.run_ticks(1);
    }
    sim.run(1.0);
    for (const SimulatedClient* client : {static_cast<const SimulatedClient*>(&owner), &observer, &slow}) {
      EXPECT_EQ(client->newest(hero).parameters[3], blue ? 1.0 : 0.0);
      EXPECT_EQ(state_name(client->newest(hero), 2), blue ? "Blue" : "Red");
      EXPECT_EQ(client->count(hero, EventKind::kStateEnter, "Blue"), in_one_burst ? 7U : 4U);
    }
  }
}

TEST_P(AnimatorSync, AChangeBackToZeroIsSent) {
  const SimulatedClient& observer = join_observer();
  Entity& entity = sim.entity(hero);
  for (const double value : {1.0, 0.0}) {
    entity.character().archetype.animator().set_layer_weight(entity.state().animator(), 3, value);
    sim.run(0.3);
    EXPECT_EQ(observer.newest(hero).posture.recipe.layer_weights[3], value);
  }
  for (const double value : {0.0, 1.0}) {
    sim.set_parameter(hero, "Stamina", value);
    sim.run(0.3);
    EXPECT_EQ(observer.newest(hero).parameters[4], value);
  }
}

INSTANTIATE_TEST_SUITE_P(Scenario, AnimatorSync, testing::Values(Encoding::kPacked, Encoding::kPlain),
                         [](const auto& test) {
                           return test.param == Encoding::kPacked ? "Packed" : "Plain";
                         });

}  // namespace
}  // namespace footfall
