#include "tools/bench/character_cost.h"

#include <algorithm>
#include <vector>

#include "shared/motion/level.h"
#include "tools/bench/bot_room.h"
#include "tools/bench/gauges.h"
#include "tools/bench/snapshot_meter.h"

namespace footfall {
namespace {

constexpr std::size_t kMostPosed = 1000;
constexpr std::size_t kPoseRounds = 31;
constexpr int kCountedSeconds = 10;  // Each bot changes its mind about as many times.

void time_poses(BotRoom& bots, CharacterCost& cost) {
  const Population& entities = bots.room().entities();
  const Poser& poser = entities[0].character().poser;
  const std::size_t count = std::min(entities.size(), kMostPosed);
  const std::size_t joint_count = poser.joint_count();

  std::vector<Posture> postures(count);
  std::vector<const Recipe*> recipes;
  std::size_t clips = 0;
  for (std::size_t i = 0; i < count; ++i) {
    entities[i].rewind(static_cast<double>(bots.room().now()), postures[i]);
    recipes.push_back(&postures[i].recipe);
    clips += recipes.back()->entries.size();
  }

  PoseScratch scratch;
  std::vector<JointPose> joints(count * joint_count);
  std::vector<double> in_batch;
  std::vector<double> alone;
  for (std::size_t round = 0; round < kPoseRounds; ++round) {
    in_batch.push_back(thread_seconds_of([&] { poser.pose(recipes, scratch, joints); }));
    alone.push_back(thread_seconds_of([&] {
      for (std::size_t i = 0; i < count; ++i) {
        poser.pose(*recipes[i], scratch, std::span(joints).subspan(i * joint_count, joint_count));
      }
    }));
  }
  cost.clips_playing = static_cast<double>(clips) / static_cast<double>(count);
  cost.pose_in_batch = median(in_batch) / static_cast<double>(count);
  cost.pose_alone = median(alone) / static_cast<double>(count);
}

void time_ticks(const RoomSettings& settings, std::size_t entities, std::size_t ticks, CharacterCost& cost) {
  const std::optional<std::size_t> heap_before = heap_bytes();
  BotRoom bots(settings, entities, BotRoom::Play::kDefault);
  bots.warm_up();
  std::vector<double> seconds(ticks);
  for (double& each : seconds) each = bots.tick();

  const auto count = static_cast<double>(entities);
  cost.tick = median(seconds) / count;
  cost.share_moving = bots.share_moving();
  if (heap_before) {
    cost.memory = static_cast<double>(heap_bytes().value_or(0) - *heap_before - bots.own_bytes()) / count;
  }
  time_poses(bots, cost);
}

CharacterCost::Bytes count_bytes(RoomSettings settings, PoseMode pose) {
  settings.byte_budget = 0;
  settings.view_radius = kWorldExtent;
  BotRoom bots(settings, kEntitiesInView, BotRoom::Play::kDefault);
  SnapshotMeter meter(bots.room(), pose);
  bots.warm_up();
  meter.reset();
  for (int i = 0; i < kCountedSeconds * settings.tick_rate; ++i) bots.tick();
  return {meter.bytes_per_update(), meter.bytes_per_entity_tick()};
}

}  // namespace

CharacterCost measure_cost(const RoomSettings& settings, std::size_t entities, std::size_t ticks) {
  CharacterCost cost{.no_pose = count_bytes(settings, PoseMode::kNoPose),
                     .recipe = count_bytes(settings, PoseMode::kRecipe),
                     .joints = count_bytes(settings, PoseMode::kJoints)};
  time_ticks(settings, entities, ticks, cost);
  return cost;
}

}  // namespace footfall
