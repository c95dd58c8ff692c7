#include <map>

#include <gtest/gtest.h>

#include "server/hits/cylinder_tree.h"
#include "server/world/hit_index.h"
#include "server/world/limb_paths.h"
#include "server/world/room.h"
#include "tests/support/random_character.h"
#include "tests/support/served.h"

namespace footfall {
namespace {

TEST(History, GivesBackWhatClientsDecodedWhoeverComesAndGoes) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto served = std::make_shared<const ServedCharacter>(random_character(seed));
    Room room({.characters = {served}, .tick_rate = 10});
    Random random(seed);
    std::map<std::pair<EntityId, Tick>, Posture> decoded;
    for (int tick = 0; tick < 40; ++tick) {
      // It grows past one page of history, and places shift.
      for (const double x : {-9000.0, -4194.0, 0.0, 4194.0}) {
        ASSERT_TRUE(room.apply({command::Spawn{.place = Root{{x, 0.0, 0.0}}}}).status.ok());
      }
      ASSERT_TRUE(room.apply({command::Remove{room.entities().id_at(random.below(room.entities().size()))}})
                      .status.ok());
      for (std::size_t i = 0; i < room.entities().size(); ++i) {
        command_at_random(random, served->archetype.character(), served->archetype.animator(),
                          room.entities()[i].state().animator(),
                          seed % 2 == 0 ? Manners::kTame : Manners::kHostile);
      }
      room.tick();

      for (std::size_t i = 0; i < room.entities().size(); ++i) {
        Entity& entity = room.entities()[i];
        entity.encoder().track().read(decoded[{entity.id(), room.now()}]);
        const Tick then = room.oldest() + random.below(room.now() - room.oldest() + 1);
        Posture rewound;
        entity.rewind(static_cast<double>(then), rewound);
        ASSERT_EQ(rewound, decoded.lower_bound({entity.id(), then})->second)
            << "seed " << seed << ", tick " << then;
      }
    }
  }
}

TEST(History, TheOldestTickIsTheSameWhetherOrNotItWasAskedAboutEarlier) {
  const RoomSettings settings = room_of("mannequin");
  Population population({}, 1.0, 30);
  History history(3);
  Entity& runner = population.spawn(*settings.characters[0], 0, Root{}, "");
  runner.hold({.move = {0.0f, 1.0f}}, 0);
  EntityScratch scratch;
  CylinderTree::Scratch leads;

  struct Asker {
    HitIndex index;
    LimbTracer tracer;
  };
  const auto ask = [&](Asker& asker, Tick tick) {
    double found = -1.0;
    asker.index.prepare(tick);
    asker.index.tree(tick).around({0.0, 1.0, 0.0}, 100.0, leads, [&](EntityId, double distance) {
      found = distance;
      return true;
    });
    return std::pair(found, asker.tracer.paths(runner, tick).ball(0).radius);
  };

  Asker early{{population, history}, LimbTracer(settings.level)};
  for (Tick tick = 1; tick <= 20; ++tick) {
    history.begin(population.ids());
    runner.take_input(tick);
    runner.tick(tick, settings.level, {}, 1.0 / 30.0, {}, scratch);
    runner.remember(history, 0, scratch);
    early.tracer.next_round(history.oldest());
    if (tick < 3) continue;
    Asker late{{population, history}, LimbTracer(settings.level)};
    EXPECT_EQ(ask(early, tick - 2), ask(late, tick - 2));
    EXPECT_GT(ask(early, tick - 1).first, 0.0);
  }
}

class Cylinders : public testing::Test {
 protected:
  using Found = std::vector<std::pair<double, EntityId>>;

  Cylinders() {
    for (EntityId id = 1; id <= 700; ++id) {
      const glm::vec3 place = id % 10 == 0 ? glm::dvec3(0.0) : somewhere();  // Some are heaped.
      all.push_back(
          {{place.x, place.z}, static_cast<float>(random.between(0.2, 3.0)), place.y, place.y + 2.0f, id});
    }
    tree.build(all, scratch);
  }

  glm::dvec3 somewhere() {
    return {random.between(-30.0, 30.0), random.between(-3.0, 3.0), random.between(-30.0, 30.0)};
  }

  static double from_axis(const Cylinder& cylinder, const glm::dvec3& point) {
    return glm::distance(glm::dvec2(cylinder.centre), glm::dvec2(point.x, point.z));
  }

  static bool holds(const Cylinder& cylinder, const glm::dvec3& point, double radius) {
    return from_axis(cylinder, point) <= cylinder.radius + radius && point.y + radius >= cylinder.low &&
           point.y - radius <= cylinder.high;
  }

  Random random{5};
  std::vector<Cylinder> all;
  CylinderTree tree;
  CylinderTree::Scratch scratch;
  Found found;
  CylinderTree::Visit note = [this](EntityId id, double distance) {
    found.emplace_back(distance, id);
    return true;
  };
};

TEST_F(Cylinders, ThoseAroundAPointComeNearestFirst) {
  for (int round = 0; round < 200; ++round) {
    const glm::dvec3 centre = somewhere() * (round % 2 == 0 ? 1.0 : 0.05);
    Found expected;
    for (const Cylinder& each : all) {
      if (holds(each, centre, 1.5)) expected.emplace_back(from_axis(each, centre), each.id);
    }
    std::ranges::sort(expected);
    found.clear();
    tree.around(centre, 1.5, scratch, note);
    ASSERT_EQ(found, expected);
  }
}

TEST_F(Cylinders, ARayIsGivenEachBeforeItGetsThere) {
  std::size_t touched = 0;
  for (int round = 0; round < 60; ++round) {
    const Ray ray{somewhere(), round % 6 == 0 ? glm::dvec3(0.0, 1.0, 0.0) : glm::normalize(somewhere()),
                  30.0};
    found.clear();
    tree.along(ray, 0.2, scratch, note);
    ASSERT_TRUE(std::ranges::is_sorted(found));
    for (const Cylinder& each : all) {
      int step = 0;
      while (step <= 300 && !holds(each, ray.origin + ray.direction * (0.1 * step), 0.2)) ++step;
      if (step > 300) continue;
      const auto given = std::ranges::find(found, each.id, &Found::value_type::second);
      ASSERT_NE(given, found.end());
      ASSERT_NEAR(given->first, 0.1 * step - 0.05, 0.0501);
      ++touched;
    }
  }
  EXPECT_GT(touched, 300U);
}

}  // namespace
}  // namespace footfall
