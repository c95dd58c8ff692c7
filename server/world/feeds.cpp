#include "server/world/feeds.h"

#include <algorithm>
#include <utility>

namespace footfall {
namespace {

constexpr float kChangeSmoothing = 1.0f / 32.0f;  // The share of the latest tick.
constexpr float kLeastChange = 1.0f;              // Even a loop that is predicted moves the pose.
constexpr Tick kPoseKeptTicks = 256;              // Longer than any period.

}  // namespace

Feeds::Feeds(const ServedCharacter& character)
    : character_(&character), every_tick_{EntityEncoder(character.schema)} {}

void Feeds::Feed::advance(Tick now, const EntitySteps& steps, EncoderScratch& scratch) {
  encoder.advance(steps, scratch);
  tick = now;
  taken = false;
  if (!std::exchange(joints_taken, false)) joints.reset();
}

void Feeds::advance(Tick tick, const EntitySteps& steps, EncoderScratch& scratch) {
  every_tick_.advance(tick, steps, scratch);
  change_ += (every_tick_.encoder.update_bytes() + kLeastChange - change_) * kChangeSmoothing;

  // Whoever missed a record needs a resync, which a new feed gives as well as an old one.
  std::erase_if(slower_, [](const Feed& feed) { return !feed.taken; });
  for (Feed& feed : slower_) {
    if (feed.tick + feed.encoder.track().period() == tick) feed.advance(tick, steps, scratch);
  }
  if (tick == posed_ + kPoseKeptTicks) pose_ = std::vector<JointPose>();
}

Feeds::Feed& Feeds::slow_feed(std::uint32_t period) {
  for (Feed& feed : slower_) {
    if (feed.tick != every_tick_.tick || feed.encoder.track().period() != period) continue;
    if (!feed.taken) feed.taken = true;
    return feed;
  }
  return slower_.emplace_back(
      Feed{.encoder = every_tick_.encoder.slowed_to(period), .tick = every_tick_.tick});
}

JointEncoder& Feeds::joints(std::uint32_t period, PoseContext& context) {
  Feed& feed = period == 1 ? every_tick_ : slow_feed(period);
  if (feed.joints_taken) return *feed.joints;
  feed.joints_taken = true;
  if (std::exchange(posed_, feed.tick) != feed.tick) pose(context);
  if (!feed.joints) feed.joints = std::make_unique<JointEncoder>(character_->schema);
  feed.joints->advance(pose_);
  return *feed.joints;
}

/// From the quantised recipe, as a `recipe` client or a hit test would.
void Feeds::pose(PoseContext& context) {
  every_tick_.encoder.track().read(context.posture);
  pose_.resize(character_->poser.joint_count());
  character_->poser.pose(context.posture.recipe, context.scratch, pose_);
  character_->planter.plant(*context.level, context.posture.root, context.posture.scale, pose_);
}

std::size_t Feeds::encoder_count() const {
  std::size_t count = every_tick_.joints ? 2 : 1;
  for (const Feed& feed : slower_) count += feed.joints ? 2U : 1U;
  return count;
}

}  // namespace footfall
