#include "tests/controllers/predicted_vault.h"

#include <gtest/gtest.h>

#include "tests/controllers/player.h"
#include "tests/support/simulated_room.h"

namespace footfall {

void expect_predicted_vault(const Character& character, std::string_view state) {
  SimulatedRoom sim({.characters = {std::make_shared<ServedCharacter>(character)},
                     .level = level_with({{0, 0.5, 5.25}, {4, 1, 0.5}})});
  SimulatedClient& client = sim.join({.predict = true}, jittery_link());
  sim.run(1.0);
  client.corrections.clear();

  const EntityId player = client.player();
  const std::uint32_t jump = client.world().schema_of(player)->button("jump");
  client.before_frame = [&] {
    client.hold({.move = {0, 1}, .buttons = client.drawn(player).posture.root.position.z > 3.6 ? jump : 0u});
  };
  const auto vaults = [&] { return client.count(player, EventKind::kStateEnter, state); };
  for (int tick = 0; tick < 150 && vaults() == 0; ++tick) sim.run_ticks(1);
  const Animator& animator = sim.entity(player).character().archetype.animator();
  const LayerStatus on_server = animator.layer(sim.entity(player).state().animator(), 0);
  EXPECT_NE(on_server.next, animator.find_state(state).state);
  EXPECT_NE(on_server.state, animator.find_state(state).state);

  sim.run(2.0);
  EXPECT_EQ(vaults(), 1);
  EXPECT_GT(sim.entity(player).state().root().position.z, 7.0);
  ASSERT_GT(client.corrections.size(), 60);
  for (const Correction& correction : client.corrections) EXPECT_LT(correction.metres, 0.001);
}

}  // namespace footfall
