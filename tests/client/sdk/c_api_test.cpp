// The C library on the host's own transport, against a real room on a simulated clock.

#include <cmath>
#include <filesystem>
#include <span>

#include <gmock/gmock.h>

#include "tests/client/sdk/host.h"
#include "tests/support/character_builder.h"
#include "tests/support/temp_folder.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

glm::dvec3 position_of(const footfall_entity& entity) {
  return {entity.position.x, entity.position.y, entity.position.z};
}

glm::dvec3 position_of(const footfall_joint& joint) {
  return {joint.position[0], joint.position[1], joint.position[2]};
}

glm::dquat rotation_of(const footfall_joint& joint) {
  return {joint.rotation[3], joint.rotation[0], joint.rotation[1], joint.rotation[2]};
}

std::vector<footfall_joint> pose_of(const Host& host, uint32_t space) {
  std::vector<footfall_joint> joints(host.frame->player->character->joints.count);
  EXPECT_EQ(footfall_pose(host.client.get(), host.frame->player->id, space, joints.data(), joints.size()),
            std::ssize(joints));
  return joints;
}

std::size_t index_of(const footfall_names& names, const char* name) {
  return static_cast<std::size_t>(footfall_find(&names, name));
}

class CApi : public testing::Test {
 protected:
  static const RoomSettings& mannequin() {
    static const RoomSettings kRoom = room_of("mannequin");
    return kRoom;
  }

  SimulatedRoom sim{mannequin()};
  Room& room = sim.room();
};

TEST_F(CApi, JoinsWalksAndSeesWhatTheServerHas) {
  Host host(sim, {.player = "Zoë"});
  EXPECT_EQ(host.status().state, FOOTFALL_CONNECTING);
  host.hold({.move_y = 1.0f, .look = 90.0f});  // Before it has joined.
  std::vector<std::string> feet;
  host.on_frame = [&] {
    for (const footfall_event* event : std::span(host.frame->events, host.frame->event_count)) {
      if (event->name == std::string("Footstep")) feet.emplace_back(event->string_value);
    }
  };
  host.run(4.0);

  ASSERT_EQ(host.status().state, FOOTFALL_PLAYING);
  const footfall_entity& me = *host.frame->player;
  const footfall_character& names = *me.character;
  EXPECT_STREQ(me.player, "Zoë");
  EXPECT_EQ(host.status().character, &names);
  EXPECT_NEAR(me.yaw, 90.0, 0.1);
  EXPECT_NEAR(me.velocity.x, 1.5, 0.1);  // The mannequin's walk.
  EXPECT_GT(me.position.x, 4.0);
  EXPECT_EQ(me.parameters[index_of(names.parameters, "Moving")], 1.0);
  EXPECT_EQ(names.parameter_types[index_of(names.parameters, "Moving")], FOOTFALL_BOOL);
  EXPECT_THAT(names.states[0].items[me.layers[0].state], testing::EndsWith("Move"));
  EXPECT_EQ(me.layers[0].next, -1);
  EXPECT_THAT(feet, testing::IsSupersetOf({"left", "right", "left", "right"}));
}

TEST_F(CApi, GivesPosesInEachSpaceThatAgreeWithTheServers) {
  for (const uint32_t mode : {uint32_t{FOOTFALL_POSE_RECIPE}, uint32_t{FOOTFALL_POSE_JOINTS}}) {
    Host host(sim, {.pose = mode});
    host.hold({.move_y = 1.0f, .look = 50.0f});
    host.run(2.0);
    const footfall_entity& me = *host.frame->player;
    const std::vector<WorldJoint> truth = room.joints(me.id, host.frame->tick);
    const std::vector world = pose_of(host, FOOTFALL_SPACE_WORLD);
    const std::vector model = pose_of(host, FOOTFALL_SPACE_MODEL);
    const std::vector local = pose_of(host, FOOTFALL_SPACE_LOCAL);
    const glm::dquat facing = glm::angleAxis(glm::radians(me.yaw), glm::dvec3(0.0, 1.0, 0.0));
    ASSERT_EQ(world.size(), truth.size());
    for (std::size_t i = 0; i < world.size(); ++i) {
      EXPECT_LT(glm::distance(position_of(world[i]), truth[i].position), 0.01);
      EXPECT_LT(glm::distance(position_of(world[i]), position_of(me) + facing * position_of(model[i])), 1e-4);
      if (me.character->parents[i] < 0) continue;
      const footfall_joint& parent = world[static_cast<std::size_t>(me.character->parents[i])];
      EXPECT_LT(glm::distance(position_of(world[i]),
                              position_of(parent) + rotation_of(parent) * position_of(local[i])),
                1e-4);
      EXPECT_NEAR(std::abs(glm::dot(rotation_of(world[i]), rotation_of(parent) * rotation_of(local[i]))), 1.0,
                  1e-5);
    }
    EXPECT_EQ(host.fetch_tokens.size(), mode == FOOTFALL_POSE_RECIPE ? 2U : 0U);
  }
}

TEST_F(CApi, PlaysACharacterWithNoJoints) {
  CharacterBuilder bare;
  bare.character.skeleton.clear();
  bare.clip_state("Idle");
  SimulatedRoom bare_sim({.characters = {std::make_shared<ServedCharacter>(bare.character)}});
  for (const uint32_t mode : {uint32_t{FOOTFALL_POSE_RECIPE}, uint32_t{FOOTFALL_POSE_JOINTS}}) {
    Host host(bare_sim, {.pose = mode});
    host.run(1.0);
    ASSERT_EQ(host.status().state, FOOTFALL_PLAYING) << host.status().message;
    EXPECT_THAT(pose_of(host, FOOTFALL_SPACE_LOCAL), testing::IsEmpty());
  }
}

TEST_F(CApi, GivesAHitOnceAtItsRenderTime) {
  Host host(sim);
  host.run(1.0);
  const EntityId me = host.status().entity;
  const Hitbox& limb = room.character_of(me).hitboxes.back();
  const Applied applied = room.apply({command::ReportHit{me, 0, limb.name, {1.0, 2.0, 3.0}, "arrow", true}});
  int hits = 0;
  double last_tick = host.frame->tick;
  host.on_frame = [&] {
    for (const footfall_hit* hit : std::span(host.frame->hits, host.frame->hit_count)) {
      ++hits;
      EXPECT_LT(last_tick, static_cast<double>(applied.tick));
      EXPECT_GE(host.frame->tick, static_cast<double>(applied.tick));
      EXPECT_THAT(*hit, testing::FieldsAre(me, 0, testing::StrEq(limb.name), testing::StrEq("arrow"),
                                           testing::FieldsAre(1.0, 2.0, 3.0), limb.joint, 1));
    }
    last_tick = host.frame->tick;
  };
  host.run(1.0);
  EXPECT_EQ(hits, 1);
}

TEST_F(CApi, GetsItsCharacterBackAfterADropAndPredictsOn) {
  Host host(sim, {.flags = FOOTFALL_PREDICT});
  host.hold({.move_y = 1.0f});
  host.run(2.0);
  const EntityId me = host.status().entity;
  host.on_frame = [&] { EXPECT_EQ(host.frame->appeared_count + host.frame->vanished_count, 0U); };
  host.failure = {StatusCode::kUnavailable, "the cable is out"};
  host.cut();
  host.run(2.0);
  EXPECT_EQ(host.status().state, FOOTFALL_RECONNECTING);
  EXPECT_STREQ(host.status().message, "the cable is out");
  EXPECT_FALSE(pose_of(host, FOOTFALL_SPACE_LOCAL).empty());

  ASSERT_TRUE(room.apply({command::Teleport{me, {20.0, 0.0, 0.0}}}).status.ok());
  host.failure = {};
  host.run(6.0);
  EXPECT_THAT(host.status(), testing::FieldsAre(FOOTFALL_PLAYING, FOOTFALL_REASON_NONE, testing::StrEq(""), 0,
                                                1, 30, me, testing::NotNull()));
  EXPECT_THAT(room.entity_ids(), ElementsAre(me));
  EXPECT_GT(room.root_of(me).position.z, 1.5);                             // It still holds the stick,
  EXPECT_GT(host.frame->player->position.z, room.root_of(me).position.z);  // and runs ahead of the server.
  host.hold({});
  host.run(2.0);
  EXPECT_LT(glm::distance(position_of(*host.frame->player), room.root_of(me).position), 0.001);
  EXPECT_EQ(host.fetch_tokens.size(), 2U);  // The second stream's came from memory.
}

TEST_F(CApi, StartsAfreshWhenTheGracePeriodHasRunOut) {
  Host host(sim);
  host.run(1.0);
  const EntityId before = host.status().entity;
  host.failure = {StatusCode::kUnavailable, ""};
  host.cut();
  host.run(room.settings().grace_seconds + 1.0);
  std::vector<EntityId> vanished;
  std::vector<EntityId> appeared;
  host.on_frame = [&] {
    vanished.insert(vanished.end(), host.frame->vanished, host.frame->vanished + host.frame->vanished_count);
    appeared.insert(appeared.end(), host.frame->appeared, host.frame->appeared + host.frame->appeared_count);
  };
  host.failure = {};
  host.run(6.0);
  EXPECT_EQ(host.status().resumed, 0U);
  EXPECT_THAT(vanished, ElementsAre(before));
  EXPECT_THAT(appeared, ElementsAre(before + 1));
}

TEST_F(CApi, StartsAfreshWhenItResumesAnotherCharacterWithTheSameId) {
  Host host(sim, {.player = "ann"});
  host.run(1.0);
  const footfall_character* before = host.frame->player->character;
  host.cut();

  CharacterBuilder other;
  other.clip_state("Idle");
  SimulatedRoom restarted({.characters = {std::make_shared<ServedCharacter>(other.character)}});
  restarted.join({.player = "ann"}).link->is_cut = true;  // As an attempt that failed before it played.
  restarted.run(1.0);
  host.sim = &restarted;
  std::size_t changes = 0;
  host.on_frame = [&] { changes += host.frame->vanished_count + host.frame->appeared_count; };
  host.run(2.0);
  ASSERT_EQ(host.status().resumed, 1U);
  EXPECT_NE(host.frame->player->character, before);
  EXPECT_EQ(changes, 2U);
}

TEST_F(CApi, SavesNoEventsFromASlowDownloadForTheFirstFrame) {
  sim.join().hold({.move = {0.0f, 1.0f}});
  Host host(sim);
  host.answers_fetches = false;
  host.run(12.0);  // Longer than a silent stream would last.
  EXPECT_EQ(host.status().state, FOOTFALL_CONNECTING);
  host.answer(room.level_bundle()->hash);
  host.answer(room.settings().characters[0]->bundle.hash);
  host.play_frame();
  EXPECT_EQ(host.status().state, FOOTFALL_PLAYING);
  EXPECT_EQ(host.frame->entity_count, 2U);
  EXPECT_LE(host.frame->event_count, 1U);  // The other has taken some twenty steps.
}

TEST_F(CApi, BacksOffWithJitterAndThenGivesUp) {
  Host host(sim);
  host.failure = {StatusCode::kUnavailable, "nobody is there"};
  host.run(80.0);
  EXPECT_EQ(host.status().state, FOOTFALL_ENDED);
  EXPECT_EQ(host.status().reason, FOOTFALL_REASON_UNREACHABLE);
  EXPECT_EQ(host.status().failures, host.opened_at.size());
  EXPECT_NEAR(host.opened_at.back(), 62.5, 2.7);  // The first try after a minute is the last.

  std::vector<double> longest_waits;
  for (std::size_t i = 1; i < host.opened_at.size(); ++i) {
    const double wait = host.opened_at[i] - host.opened_at[i - 1];
    const double most = std::min(0.125 * std::exp2(i), 5.0);
    EXPECT_GE(wait, most / 2.0);
    EXPECT_LE(wait, most + 0.07);  // And two frames.
    if (most == 5.0) longest_waits.push_back(wait);
  }
  EXPECT_GT(std::ranges::max(longest_waits) - std::ranges::min(longest_waits), 0.2);
}

TEST_F(CApi, RetriesASilentServer) {
  Host host(sim);
  host.run(1.0);
  host.link->stall(100.0);
  host.run(12.0);
  EXPECT_EQ(host.opened_at.size(), 2U);
  EXPECT_EQ(host.status().state, FOOTFALL_PLAYING);
  EXPECT_EQ(host.status().resumed, 1U);
}

TEST_F(CApi, RetriesNoRefusal) {
  const auto expect_end = [&](Host& host, uint32_t reason, const char* words) {
    host.run(8.0);
    EXPECT_EQ(host.status().state, FOOTFALL_ENDED);
    EXPECT_EQ(host.status().reason, reason);
    EXPECT_THAT(host.status().message, HasSubstr(words));
    EXPECT_EQ(host.opened_at.size(), 1U);
  };
  Host unknown(sim, {.character = "ogre"});
  expect_end(unknown, FOOTFALL_REASON_NOT_FOUND, "ogre");

  Host spoilt(sim);
  spoilt.spoils_bundles = true;
  expect_end(spoilt, FOOTFALL_REASON_MISMATCH, "cannot use bundle");
  EXPECT_THAT(room.entity_ids(), testing::IsEmpty());  // It left, so nothing waits out the grace period.

  Host kicked(sim, {.player = "ann"});
  kicked.run(1.0);
  room.apply({command::Kick{.player = "ann", .reason = "rude"}});
  expect_end(kicked, FOOTFALL_REASON_DENIED, "rude");

  Host removed(sim, {.flags = FOOTFALL_PREDICT});
  removed.run(1.0);
  room.apply({command::Remove{removed.status().entity}});
  expect_end(removed, FOOTFALL_REASON_NOT_FOUND, "removed");

  Host replaced(sim, {.player = "bo"});
  replaced.run(1.0);
  sim.join({.player = "bo"});
  expect_end(replaced, FOOTFALL_REASON_REPLACED, "joined again");
}

TEST_F(CApi, StartsAgainWithAFreshToken) {
  Host host(sim, {.token = "stale"});
  host.failure = {StatusCode::kUnauthenticated, "it has expired"};
  host.run(3.0);
  EXPECT_EQ(host.status().reason, FOOTFALL_REASON_TOKEN);
  EXPECT_EQ(host.opened_at.size(), 1U);

  host.failure = {};
  footfall_set_token(host.client.get(), "fresh");
  host.run(1.0);
  EXPECT_EQ(host.status().state, FOOTFALL_PLAYING);
  EXPECT_THAT(host.sent.front(), testing::AllOf(HasSubstr("fresh"), testing::Not(HasSubstr("guest"))));
  EXPECT_THAT(host.fetch_tokens, ElementsAre("fresh", "fresh"));
}

TEST_F(CApi, UsesATokenThatCameWhileAStaleOneWasOnItsWay) {
  Host host(sim, {.token = "stale"});
  host.play_frame();
  footfall_set_token(host.client.get(), "fresh");
  host.link->close({StatusCode::kUnauthenticated, "it has expired"});
  host.run(1.0);
  EXPECT_EQ(host.status().state, FOOTFALL_PLAYING);
  EXPECT_THAT(host.sent.front(), HasSubstr("fresh"));
}

TEST_F(CApi, LeavesWithNoGracePeriod) {
  Host host(sim);
  host.run(1.0);
  footfall_leave(host.client.get());
  host.run(1.0);
  EXPECT_EQ(host.status().state, FOOTFALL_ENDED);
  EXPECT_THAT(room.entity_ids(), testing::IsEmpty());
}

TEST_F(CApi, CachesBundlesInAFolderAndFetchesADamagedOneAgain) {
  const TempFolder temp;
  const std::filesystem::path folder = temp.path() / "not yet" / "made";
  const auto fetches = [&] {
    Host host(sim, {.cache_folder = folder.c_str()});
    host.run(1.0);
    EXPECT_EQ(host.status().state, FOOTFALL_PLAYING);
    return host.fetch_tokens.size();
  };
  EXPECT_EQ(fetches(), 2U);
  EXPECT_EQ(fetches(), 0U);
  const std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
  ASSERT_EQ(files.size(), 2U);
  for (const std::filesystem::path& file : files) {
    for (const std::uintmax_t size : {std::filesystem::file_size(file) - 1, std::uintmax_t{0}}) {
      std::filesystem::resize_file(file, size);
      EXPECT_EQ(fetches(), 1U);
      EXPECT_EQ(fetches(), 0U);
    }
  }
  EXPECT_EQ(Host(sim, {.cache_folder = temp.write("file", "").c_str()}).client, nullptr);
  EXPECT_THAT(footfall_error(), HasSubstr("cannot make the cache folder"));
}

TEST_F(CApi, TakesALongerStructOnlyIfItsNewFieldsAreZero) {
  struct {
    footfall_options known;
    uint64_t newer;
  } options{};
  EXPECT_EQ(footfall_create(&options.known), nullptr);
  EXPECT_THAT(footfall_error(), HasSubstr("set it to sizeof(footfall_options)"));
  options.known.size = sizeof options;
  footfall_client* client = footfall_create(&options.known);
  EXPECT_NE(client, nullptr);
  footfall_destroy(client);
  options.newer = 1;
  EXPECT_EQ(footfall_create(&options.known), nullptr);
  EXPECT_THAT(footfall_error(), HasSubstr("does not know"));
}

TEST_F(CApi, SaysWhatWasWrongWithACall) {
  Host host(sim);
  footfall_client* client = host.client.get();
  footfall_joint joint;
  const auto why = [](bool failed) { return std::string(failed ? footfall_error() : "it did not fail"); };
  EXPECT_THAT(why(footfall_pose(client, 1, 0, &joint, 1) < 0), HasSubstr("not in this frame"));
  host.run(1.0);
  const footfall_input nan{.size = sizeof nan, .look = NAN};
  EXPECT_THAT(why(footfall_send_input(client, &nan) < 0), HasSubstr("NaN"));
  EXPECT_THAT(why(footfall_send_input(nullptr, &nan) < 0), HasSubstr("NULL"));
  EXPECT_THAT(why(footfall_pose(client, 1, 0, &joint, 1) < 0), HasSubstr("room for 1"));
  EXPECT_THAT(why(footfall_pose(client, 1, 7, &joint, 1) < 0), HasSubstr("FOOTFALL_SPACE"));
  EXPECT_THAT(why(footfall_find(&host.status().character->buttons, "rnu") < 0),
              HasSubstr("did you mean 'run'?"));
  EXPECT_THAT(why(!footfall_update_at(client, NAN)), HasSubstr("finite"));
  EXPECT_THAT(why(!footfall_update(client)), HasSubstr("footfall_update_at"));
  EXPECT_THAT(why(!footfall_connect("127.0.0.1:1", nullptr)), HasSubstr("no gRPC"));
  EXPECT_THAT(why(!Host(sim, {.flags = 64}).client), HasSubstr("0x40"));
  EXPECT_THAT(why(!Host(sim, {.player = "Zo\xeb"}).client), HasSubstr("player is not UTF-8"));

  footfall_receive(client, "\xff", 1, sim.now());
  host.run(0.1);
  EXPECT_EQ(host.status().reason, FOOTFALL_REASON_INVALID);
}

TEST_F(CApi, DrivesOnWhenTheGameRemovesOneOfSeveralEntities) {
  const SimulatedClient& client = sim.join({.characters = {"", ""}, .predict = true});
  const std::span own = client.session->own_entities();
  for (const EntityId id : own) client.session->send_input(id, {.move = {0.0f, 1.0f}});
  sim.run(0.5);
  ASSERT_TRUE(room.apply({command::Remove{own[0]}}).status.ok());
  const double before = client.drawn(own[1]).posture.root.position.z;
  sim.run(2.0);
  client.session->send_input(own[0], {});
  EXPECT_FALSE(client.session->ended());
  EXPECT_THAT(client.world().drawn_entities(), ElementsAre(own[1]));
  EXPECT_NEAR(client.drawn(own[1]).posture.root.position.z - before, 3.0, 0.2);
}

}  // namespace
}  // namespace footfall
