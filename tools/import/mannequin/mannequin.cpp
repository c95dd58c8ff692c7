#include "tools/import/mannequin/mannequin.h"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "tools/import/mannequin/crouch.h"
#include "tools/import/mannequin/gait.h"
#include "tools/import/mannequin/moves.h"
#include "tools/import/mannequin/weapon.h"

namespace footfall::mannequin {
namespace {

/// Keys are blended in straight lines, and at 30 a second a running foot would slip between them.
constexpr double kFrameRate = 60.0;
constexpr double kSlowFrameRate = 10.0;

constexpr double kSeamDegrees = 112.5;

struct Performance {
  std::string name;
  double seconds = 0.0;
  std::function<Body(double)> body;
  double frame_rate = kFrameRate;
};

/// Every take. A new one needs only a function from seconds to a Body, and a line here.
std::vector<Performance> repertoire() {
  std::vector<Performance> all{
      {"Idle", kIdleSeconds, idle, kSlowFrameRate},
      {"Stand", kWalk.seconds, [](double) { return stand(); }, kSlowFrameRate},
      {"Duck", kDuckSeconds, duck},
      {"CrouchIdle", kCrouchIdleSeconds, crouch_idle, kSlowFrameRate},
      {"Crouch", kWalk.seconds, [](double) { return crouch(); }, kSlowFrameRate},
      {"TakeOff", kTakeOffSeconds, take_off},
      {"FreeFall", kFreeFallSeconds, free_fall},
      {"Land", kLandSeconds, land},
      {"Attack", kLungeSeconds, lunge},
      {"Draw", kDrawSeconds, draw},
      {"Aim", kAimSeconds, aim, kSlowFrameRate},
      {"AimCrouched", kAimSeconds, aim_crouched, kSlowFrameRate},
      {"Holster", kDrawSeconds, holster},
      {"Fire", kFireSeconds, fire},
      {"FireCrouched", kFireSeconds, fire_crouched},
      {"Flinch", kFlinchSeconds, flinch},
  };

  // Diagonals have takes of their own: half a step forward and half a step sideways is too short a step.
  const std::pair<const char*, double> directions[] = {
      {"", 0.0},       {"ForwardLeft", 45.0}, {"Left", 90.0},   {"BackLeft", 135.0},
      {"Back", 180.0}, {"BackRight", -135.0}, {"Right", -90.0}, {"ForwardRight", -45.0}};
  const auto add_gaits = [&](const std::string& suffix, double degrees, Stepping stepping) {
    const GaitStyle& run = stepping == Stepping::kBackward ? kBackpedal : kRun;
    all.push_back({"Walk" + suffix, kWalk.seconds, Gait(kWalk, degrees, stepping)});
    all.push_back({"Run" + suffix, run.seconds, Gait(run, degrees, stepping)});
  };
  for (const auto& [suffix, degrees] : directions) {
    add_gaits(suffix, degrees, std::abs(degrees) > 90.0 ? Stepping::kBackward : Stepping::kForward);
    const Sneak sneak(degrees);
    all.push_back({std::string("Sneak") + suffix, sneak.seconds(), sneak});
  }

  for (const Side side : kSides) {
    const std::string name = side == kLeft ? "Left" : "Right";
    // Steps forward do not blend with steps backward. Where the two meet, each has a take.
    add_gaits("Far" + name, outward(side) * kSeamDegrees, Stepping::kForward);
    add_gaits("BackFar" + name, outward(side) * kSeamDegrees, Stepping::kBackward);
    for (const int degrees : {60, 180}) {
      all.push_back(
          {"Turn" + name + std::to_string(degrees), kTurnSeconds,
           [leftward = outward(side) * degrees](double seconds) { return turn(seconds, leftward); }});
    }
  }

  const std::pair<const char*, glm::dvec3> leaps[] = {{"Jump", {0, 0, 0}},
                                                      {"JumpForward", {0, 0, 1}},
                                                      {"JumpLeft", {1, 0, 0}},
                                                      {"JumpBack", {0, 0, -1}},
                                                      {"JumpRight", {-1, 0, 0}}};
  for (const auto& [name, direction] : leaps) {
    all.push_back({name, kLeapSeconds, [way = direction](double seconds) { return leap(seconds, way); }});
  }
  return all;
}

std::vector<AnimatedChannels> animated_channels(const Skeleton& skeleton) {
  std::vector<AnimatedChannels> channels(skeleton.size());
  for (const Joint& joint : skeleton) {
    if (joint.parent != kNone) channels[joint.parent].rotation = true;
  }
  for (const Side side : kSides) channels[kShoulder[side] + 3U].rotation = true;  // Hands end their chains.
  channels[kHips].translation = true;
  return channels;
}

class MannequinSource final : public SourceFile {
 public:
  MannequinSource() {
    skeleton = make_skeleton();
    for (const Performance& performance : performances_) {
      takes.push_back({.name = performance.name,
                       .end = performance.seconds,
                       .frame_rate = performance.frame_rate,
                       .animated = animated_channels(skeleton)});
    }
  }

  void sample(std::size_t take, double seconds, std::span<Transform> locals) const override {
    const Performance& performance = performances_.at(take);
    std::ranges::transform(skeleton, locals.begin(), &Joint::rest);
    solve(performance.body(std::clamp(seconds, 0.0, performance.seconds)), locals);
  }

 private:
  std::vector<Performance> performances_ = repertoire();
};

}  // namespace
}  // namespace footfall::mannequin

namespace footfall {

std::unique_ptr<SourceFile> make_mannequin_source() {
  return std::make_unique<mannequin::MannequinSource>();
}

}  // namespace footfall
