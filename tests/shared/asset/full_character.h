#pragma once

#include <limits>

#include "shared/asset/character.h"
#include "shared/asset/op.h"

namespace footfall {

/// A valid character in which every field of every struct somewhere differs from its default.
inline Character full_character() {
  constexpr Index kSpeed = 0;
  constexpr Index kWeapon = 1;
  constexpr Index kLeft = 2;
  constexpr Index kJump = 3;
  constexpr Index kReach = 4;
  const glm::quat turned(0.8f, 0.2f, 0.4f, -0.4f);

  Character character{.name = "Zoë 走", .root_motion = RootMotionMode::kReport, .precision = {14, 9}};
  character.skeleton = {{"Shoulder", kNone, {{1, 2, 3}, turned, {4, 5, 6}}}, {"Elbow", 0}, {"Wrist", 1}};
  character.curves = {{"Reach", 0.25f, kReach}, {"Smile"}};
  character.clips = {
      {.name = "Walk",
       .seconds = 0.1,
       .loop = true,
       .cycle_offset = 0.3,
       .key_count = 3,
       .tracks = {{0, {{1, 2, 3}}}, {2, {}, {turned, turned, {1, 0, 0, 0}}, {{7, 8, 9}}}},
       .curves = {{1, {{0.1f, 2, 3, std::numeric_limits<float>::infinity(), 0.4f, 0.6f}, {0.9f, 1}}}},
       .events = {{"Step", 0.25, 1.5f, -7, "left", "Dust"}, {"Step", 0.75}},
       .root = {{}, {{0.1, 0.2, 0.3}, 0.4}, {{0.5, 0.6, 0.7}, 0.8}},
       .height_baked = false,
       .mirrored = 1,
       .reference_clip = 0,
       .reference_phase = 0.7},
      {.name = "Pose", .seconds = 0.0}};

  Controller& controller = character.controller;
  controller.parameters = {{"Speed", ParameterType::kFloat, 1.5},
                           {"Weapon", ParameterType::kInt, -2},
                           {"Left", ParameterType::kBool, 1},
                           {"Jump", ParameterType::kTrigger},
                           {"Reach"}};
  controller.motions = {
      {.clip = 0},
      {.clip = 1},
      {.kind = MotionKind::kLinear, .x_parameter = kSpeed, .children = {{0, {0, 0}}, {1, {2, 0}}}},
      {.kind = MotionKind::kFreeformCartesian,
       .x_parameter = kSpeed,
       .y_parameter = kReach,
       .children = {{2, {1, 2}, kNone, -1.5f, 0.5f, true}, {kNone, {1, 3}}}},
      {.kind = MotionKind::kDirect,
       .normalise = true,
       .children = {{.motion = 1, .weight_parameter = kReach}}}};

  const Route to_air{TargetKind::kMachine, 1, {{kJump}, {kWeapon, Comparison::kNotEqual, 3}}};
  const Transition leap{to_air, 0.0, 0.2, false, 0.1, Interruption::kNextThenCurrent, false, false};
  controller.layers = {
      {.name = "Base",
       .machines = {{.default_state = 0},
                    {"Air", 0, 1, {{TargetKind::kState, 1, {{kLeft}}}}, {{TargetKind::kState, 0}}}},
       .states = {{"Move",
                   "Free",
                   0,
                   3,
                   -2,
                   0.4f,
                   true,
                   false,
                   kSpeed,
                   kReach,
                   kWeapon,
                   kLeft,
                   {leap},
                   {"Footsteps"}},
                  {.name = "Fall", .machine = 1, .transitions = {{{TargetKind::kExit}, 0.9}}}},
       .any_state = {{.route = to_air}}},
      {.name = "Arm",
       .blend = LayerBlend::kAdditive,
       .weight = 0.5f,
       .mask = Mask{{1, 2}, true},
       .sync = LayerSync{0, true, {4, kNone}, {{}, {"Sway", "Dust"}}}},
      {.name = "Empty", .mask = Mask{}},
      {.name = "Echo", .sync = LayerSync{.source = 2}}};
  controller.overrides = {{"Still", {1, 1}}};
  controller.initial_override = 0;

  character.ik_chains = {
      {"Arm", 0, 1, 2, {0, {1, 2, 3}, turned, {4, 5, 6}}, {0.5f, kSpeed, 0}, {0.25f}, {0.75f}}};
  character.controls = {
      .buttons = {"run", "jump"},
      .variables = {{"pace", RuleType::kVector, {1, -2}}},
      .state_sets = {{1, {0, 1}}},
      .rules = {{{{Op::kHeld, 1}, {Op::kRequire}, {Op::kConstant, 0, 4.2}, {Op::kSetParameter, kSpeed}}}},
      .axes = {"lean"},
      .event_flags = {{0, {{0, 1}}}}};
  character.skeleton.push_back({"Finger", 2});
  character.capsule = {0.4, 1.5, 0.2, 50.0};
  character.foot_ik = {0, {{1, 2, 3}}, 0.25f};
  character.hitboxes = {{"Forearm", 1, {1, 2, 3}, {4, 5, 6}, 0.5f}};
  character.attachments = {{"Sword", kWeapon, {0, 2}, {{{0, 1}, 1}}}};
  character.weapons = {{{"Blade", 2, {1, 2, 3}, {4, 5, 6}, 0.25f},
                        {{0, 1, 0.25, 0.5}},
                        {{1, 0.75, 1.25}},
                        1,
                        0.75f,
                        {kJump, "Flinch"},
                        {kNone, "Parry"}}};
  character.guards = {{"Free", GuardKind::kInvulnerable, 90.0f}};
  return character;
}

}  // namespace footfall
