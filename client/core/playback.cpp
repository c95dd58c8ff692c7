#include "client/core/playback.h"

#include <algorithm>
#include <utility>

#include <glm/common.hpp>

#include "client/core/carry_on.h"
#include "client/core/render_clock.h"
#include "shared/math/elementary.h"
#include "shared/wire/joint_space.h"

namespace footfall {
namespace {

/// An error is eased out over twice as long as the guess lasted, up to a limit. A short guess is seldom far
/// wrong, and feet slide for as long as it is blended in.
constexpr double kEaseRatio = 2.0;
constexpr double kLongestEaseSeconds = 0.3;

constexpr double kLagDrift = 0.25;  // An entity plays this much slower or faster while its lag changes.

/// How long to carry on with what soon ends or turns back: a rise, a fall or the swing of a limb.
constexpr double kBriefCarrySeconds = 0.1;

/// `truth`, with each joint off by a `share` of how far `shown` was off from `truth_then`.
void add_joint_errors(const Skeleton& skeleton, std::span<const JointPose> shown,
                      std::span<const JointPose> truth_then, float share, std::span<const JointPose> truth,
                      std::span<JointPose> result) {
  for (std::size_t i = 0; i < result.size(); ++i) {
    const JointPose wrong = relative_joint(skeleton, shown, i);
    const JointPose right = relative_joint(skeleton, truth_then, i);
    JointPose joint = relative_joint(skeleton, truth, i);
    joint.rotation =
        nlerp(joint.rotation, wrong.rotation * glm::conjugate(right.rotation) * joint.rotation, share);
    joint.position += (wrong.position - right.position) * share;
    result[i] = placed_on(parent_in(result, skeleton[i]), joint);
  }
}

}  // namespace

double Playback::tick_at(double render) const {
  const double drift = std::max(render - lag_since_, 0.0) * kLagDrift;
  return render - std::clamp(wanted_lag_, lag_ - drift, lag_ + drift);
}

void Playback::fall_behind(double render, double ticks) {
  lag_ = render - tick_at(render);
  lag_since_ = render;
  wanted_lag_ = ticks;
}

void Playback::sample(double tick, EntityView& view) const {
  const std::size_t age = timeline_.age_at(tick);
  const auto& from = timeline_.back(age);
  const auto& to = timeline_.back(age == 0 ? 0 : age - 1);
  const auto span = static_cast<double>(std::max<Tick>(to.tick - from.tick, 1));
  const double elapsed = age == 0 ? 0.0 : std::max(tick - static_cast<double>(from.tick), 0.0);
  interpolate(*schema_, from.value, to.value, elapsed / span, view, span);
}

/// Like `sample`, but it carries on where that would hold still: past the newest record, and up to a
/// teleport.
void Playback::follow(double tick, EntityView& view) const {
  const std::size_t age = timeline_.age_at(tick);
  const auto& last = timeline_.back(age);
  const double elapsed = tick - static_cast<double>(last.tick);
  const bool leads_on =
      age > 0 && timeline_.back(age - 1).value.posture.teleports == last.value.posture.teleports;
  if (elapsed <= 0.0 || leads_on || age + 1 == timeline_.size()) return sample(tick, view);

  const auto& before = timeline_.back(age + 1);
  const double ticks = std::min(elapsed, kLongestCarrySeconds * tick_rate_ + wanted_lag_);
  const auto span = static_cast<double>(last.tick - before.tick);
  carry_on(*schema_, before.value, last.value, span, ticks, view);
  const double briefly = std::min(ticks, kBriefCarrySeconds * tick_rate_);
  view.posture.root.position.y = last.value.posture.root.position.y + last.value.displacement.y * briefly;
  interpolate(schema_->skeleton, before.value.joints, last.value.joints, 1.0 + briefly / span, view.joints);
}

void Playback::draw(double render, EntityView& view) const {
  follow(tick_at(render), view);
  if (!guess_ || view.posture.teleports != guess_->shown.posture.teleports) return;
  const double elapsed = render - guess_->render;
  const double eased = glm::smoothstep(0.0, guess_->ease_ticks, elapsed);
  if (eased >= 1.0) return;

  // The recipe fades from the guess, which plays on. Errors of the root and of joints only shrink.
  auto& [since, ease_ticks, before, shown, truth_then, carried, truth] = *guess_;
  truth = view;
  carry_on(*schema_, before, shown, 1.0, elapsed, carried);
  interpolate(*schema_, carried.posture, truth.posture, eased, view.posture);
  const double left = 1.0 - eased;
  add_joint_errors(schema_->skeleton, shown.joints, truth_then.joints, static_cast<float>(left), truth.joints,
                   view.joints);
  const Root& wrong = shown.posture.root;
  const Root& right = truth_then.posture.root;
  view.posture.root = {truth.posture.root.position + (wrong.position - right.position) * left,
                       wrap_angle(truth.posture.root.yaw + wrap_angle(wrong.yaw - right.yaw) * left)};
}

void Playback::keep_guess(double render) {
  if (guess_ && guess_->render == render) return;  // A burst of records ends one guess.
  EntityView before;
  EntityView shown;
  draw(render - 1.0, before);
  draw(render, shown);
  if (!guess_) guess_ = std::make_unique<Guess>();
  const double guessed_ticks = tick_at(render) - static_cast<double>(timeline_.back(0).tick);
  const double still_easing = guess_->render + guess_->ease_ticks - render;
  guess_->ease_ticks =
      std::clamp(std::max(kEaseRatio * guessed_ticks, still_easing), 1.0, kLongestEaseSeconds * tick_rate_);
  guess_->before = std::move(before);
  guess_->shown = std::move(shown);
}

void Playback::ease_from(double render) {
  follow(tick_at(render), guess_->truth_then);
  guess_->render = render;
}

void Playback::skip(double from_render, double to_render) {
  if (!guess_ || guess_->render != from_render) return;
  guess_->ease_ticks = kLongestEaseSeconds * tick_rate_;
  ease_from(to_render);
}

}  // namespace footfall
