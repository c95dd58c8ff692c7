// Each of the animator's features, from Unity's fields to ours.

#include "tests/support/error_text.h"
#include "tests/tools/import/unity/graph/player.h"
#include "tests/tools/import/unity/graph/unity_fixture.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using UnityGraph = UnityFixture;

TEST_F(UnityGraph, KeepsParametersAndStateSettings) {
  write_clip("Walk");
  const Character hero = load(write_controller(
      machine(1, "Base", {10, 11}) + state(99, "Orphan", "m_Motion: " + clip_named("Gone")) +
      state(10, R"("\u8DD1")",
            "m_Tag: Move, m_Speed: -.5, m_CycleOffset: 0.25, m_Mirror: 1, m_WriteDefaultValues: 0, "
            "m_SpeedParameterActive: 1, m_SpeedParameter: X, m_TimeParameterActive: 1, m_TimeParameter: Y, "
            "m_MirrorParameterActive: 1, m_MirrorParameter: On, m_CycleOffsetParameterActive: 0, "
            "m_CycleOffsetParameter: X, m_Motion: " +
                clip_named("Walk")) +
      state(11, "Empty")));
  EXPECT_EQ(hero.name, "Hero");
  EXPECT_THAT(
      hero.controller.parameters,
      ElementsAre(Parameter{"X", ParameterType::kFloat, 0.1f}, Parameter{"Y", ParameterType::kFloat, 0},
                  Parameter{"Count", ParameterType::kInt, -2}, Parameter{"On", ParameterType::kBool, 1},
                  Parameter{"Go", ParameterType::kTrigger, 0}));
  const State run{.name = "跑",
                  .tag = "Move",
                  .motion = 0,
                  .speed = -0.5f,
                  .cycle_offset = 0.25f,
                  .mirror = true,
                  .write_defaults = false,
                  .speed_parameter = 0,
                  .time_parameter = 1,
                  .mirror_parameter = 3};
  EXPECT_THAT(hero.controller.layers[0].states, ElementsAre(run, State{.name = "Empty"}));
  EXPECT_THAT(notes_, testing::Not(has_note("missing", "")));
}

TEST_F(UnityGraph, KeepsTransitions) {
  const Character hero = load(write_controller(
      machine(1, "Base", {10, 11}, "m_AnyStateTransitions: [{fileID: 22}]") +
      state(10, "A", "m_Transitions: [{fileID: 21}, {fileID: 20}]") + state(11, "B") +
      transition(20, "m_DstState: {fileID: 11}, m_HasExitTime: 0, m_ExitTime: 0.9, " + when(3, "X", 0.1)) +
      transition(21,
                 "m_IsExit: 1, m_HasExitTime: 1, m_ExitTime: 0.75, m_TransitionDuration: 0.25, "
                 "m_HasFixedDuration: 1, "
                 "m_TransitionOffset: 0.5, m_InterruptionSource: 4, m_OrderedInterruption: 0, " +
                     when(7, "Count", 3)) +
      transition(22, "m_DstState: {fileID: 10}, m_CanTransitionToSelf: 0, " + when(1, "Go", 7))));
  const Layer& layer = hero.controller.layers[0];
  EXPECT_THAT(layer.states[0].transitions,
              ElementsAre(Transition{.route = {TargetKind::kExit, kNone, {{2, Comparison::kNotEqual, 3}}},
                                     .exit_time = 0.75,
                                     .duration = 0.25,
                                     .offset = 0.5,
                                     .interruption = Interruption::kNextThenCurrent,
                                     .ordered = false},
                          Transition{.route = {TargetKind::kState, 1, {{0, Comparison::kGreater, 0.1f}}},
                                     .fixed_duration = false}));
  EXPECT_THAT(layer.any_state,
              ElementsAre(Transition{.route = {TargetKind::kState, 0, {{4, Comparison::kIsTrue, 0}}},
                                     .fixed_duration = false,
                                     .to_self = false}));
}

TEST_F(UnityGraph, AppliesMuteAndThenSolo) {
  const Character hero = load(
      write_controller(machine(1, "Base", {10, 11}) +
                       state(10, "A", "m_Transitions: [{fileID: 20}, {fileID: 21}, {fileID: 22}]") +
                       state(11, "B", "m_Transitions: [{fileID: 21}, {fileID: 20}]") +
                       transition(20, "m_DstState: {fileID: 10}, " + when(1, "On")) +
                       transition(21, "m_DstState: {fileID: 11}, m_Solo: 1, m_Mute: 1, " + when(1, "On")) +
                       transition(22, "m_IsExit: 1, m_Solo: 1, " + when(1, "On"))));
  const std::vector<State>& states = hero.controller.layers[0].states;
  ASSERT_EQ(states[0].transitions.size(), 1u);
  EXPECT_EQ(states[0].transitions[0].route.kind, TargetKind::kExit);
  ASSERT_EQ(states[1].transitions.size(), 1u);
  EXPECT_EQ(states[1].transitions[0].route.target, 0);
  EXPECT_THAT(notes_, has_note("ignored", "state 'A': the transition to 'B' is muted"));
  EXPECT_THAT(notes_, has_note("ignored", "another is solo"));
}

TEST_F(UnityGraph, RoutesThroughNestedMachinesInEitherVersionsLayout) {
  const std::string pair = "{first: {fileID: 2}, second: [{fileID: 23}]}";
  for (const std::string& exits : {"[" + pair + "]", "{data: " + pair + "}", "[{data: " + pair + "}]"}) {
    Player player(load(write_controller(
        machine(1, "Base", {10, 11},
                "m_DefaultState: {fileID: 12}, m_ChildStateMachines: [{m_StateMachine: {fileID: 2}}], "
                "m_StateMachineTransitions: " +
                    exits) +
        machine(2, "Inner", {12, 13},
                "m_EntryTransitions: [{fileID: 21}], m_AnyStateTransitions: [{fileID: 20}]") +
        state(10, "A") + state(11, "After") + state(12, "First") +
        state(13, "Chosen", "m_Transitions: [{fileID: 22}]") +
        transition(20, "m_DstStateMachine: {fileID: 2}, " + when(1, "Go")) +
        object(1109, 21, "m_DstState: {fileID: 13}, " + when(6, "Count", -2)) +
        transition(22, "m_IsExit: 1, " + when(2, "On")) + object(1109, 23, "m_DstState: {fileID: 11}"))));
    player.run(1);
    EXPECT_EQ(player.state(), "First");
    player.set("Go", 1);
    player.run(1);
    EXPECT_EQ(player.state(), "Chosen");
    player.set("On", 0);
    player.run(1);
    EXPECT_EQ(player.state(), "After");
  }
}

TEST_F(UnityGraph, KeepsBlendTreesHereAndInOtherFiles) {
  write_clip("Walk");
  const std::string walk = "m_Motion: " + clip_named("Walk");
  write("Shared.asset", tree(20600000, 4, "{m_DirectBlendParameter: Y, m_Motion: {fileID: 5}}") +
                            tree(5, 0, "{m_Threshold: 2, m_Position: {x: 7, y: 7}, " + walk + "}"));
  for (const auto& [type, kind] :
       {std::pair(1, MotionKind::kSimpleDirectional), std::pair(2, MotionKind::kFreeformDirectional),
        std::pair(3, MotionKind::kFreeformCartesian)}) {
    const Character hero = load(write_controller(
        machine(1, "Base", {10}) + state(10, "Move", "m_Motion: {fileID: 5}") +
        tree(5, type,
             "{m_Position: {x: 1, y: -2}, m_TimeScale: -2, m_CycleOffset: 0.5, m_Mirror: 1, " + walk +
                 "}, {m_DirectBlendParameter: Stale, m_Motion: {fileID: 20600000, guid: shared, type: 2}}")));
    EXPECT_THAT(
        hero.controller.motions,
        ElementsAre(Motion{.clip = 0},
                    Motion{.kind = MotionKind::kLinear, .x_parameter = 0, .children = {{0, {2, 0}}}},
                    Motion{.kind = MotionKind::kDirect, .normalise = true, .children = {{1, {0, 0}, 1}}},
                    Motion{.kind = kind,
                           .x_parameter = 0,
                           .y_parameter = 1,
                           .children = {{0, {1, -2}, kNone, -2.0f, 0.5f, true}, {2}}}));
  }
}

TEST_F(UnityGraph, KeepsLayersMasksAndSyncing) {
  write_clip("Walk", 1, "Body");
  write_clip("Wave", 1, "Arm");
  write("Arms.mask",
        object(319, 31900000, "m_Elements: [{m_Path: Body, m_Weight: 0}, {m_Path: Arm, m_Weight: 1}]"));
  const Character hero = load(write_controller(
      machine(1, "Base", {10, 11}) + machine(2, "Unused", {12}) +
          state(10, "A", "m_Motion: " + clip_named("Walk")) + state(11, "B") + state(12, "Unused") +
          object(114, 30, "m_Name: Greet"),
      R"({m_Name: Base, m_StateMachine: {fileID: 1}, m_DefaultWeight: 0, m_SyncedLayerIndex: -1, m_IKPass: 1},
         {m_Name: Arms, m_StateMachine: {fileID: 2}, m_DefaultWeight: 0.5, m_SyncedLayerIndex: 0, m_BlendingMode: 1,
          m_SyncedLayerAffectsTiming: 1, m_Mask: {fileID: 31900000, guid: arms, type: 2},
          m_Behaviours: [{m_State: {fileID: 10}, m_StateMachineBehaviours: [{fileID: 30}]}],
          m_Motions: [{m_State: {fileID: 12}}, {m_State: {fileID: 11}, m_Motion: )" +
          clip_named("Wave") + "}]}"));
  const std::vector<Layer>& layers = hero.controller.layers;
  EXPECT_EQ(layers[0].weight, 1.0f);
  EXPECT_EQ(layers[1].weight, 0.5f);
  EXPECT_EQ(layers[1].blend, LayerBlend::kAdditive);
  EXPECT_EQ(layers[1].sync, (LayerSync{0, true, {kNone, 1}, {{"Greet"}, {}}}));
  EXPECT_THAT(layers[1].mask.value_or(Mask{}).joints, ElementsAre(index_by_name(hero.skeleton, "Arm")));
  EXPECT_THAT(layers[1].states, IsEmpty());
  EXPECT_THAT(notes_, has_note("ignored", "layer 'Base': its IK Pass"));
}

TEST_F(UnityGraph, NamesBehavioursAndSaysSoOnce) {
  write("Attack.cs", "");
  const Character hero = load(write_controller(
      machine(
          1, "Base", {},
          "m_ChildStateMachines: [{m_StateMachine: {fileID: 2}}], m_StateMachineBehaviours: [{fileID: 33}]") +
      machine(2, "Inner", {10}) +
      state(10, "A", "m_StateMachineBehaviours: [{fileID: 30}, {fileID: 31}, {fileID: 32}]") +
      object(114, 30, "m_Script: {fileID: 11500000, guid: attack, type: 3}") +
      object(114, 31,
             "m_Script: {fileID: 11500000, guid: 1f, type: 3}, m_EditorClassIdentifier: Game::Moves.Roll") +
      object(114, 32, "m_Script: {fileID: -2, guid: 67cc4cb7839cd374, type: 3}") +
      object(114, 33, "m_Name: Log")));
  EXPECT_THAT(hero.controller.layers[0].states[0].behaviours,
              ElementsAre("Attack", "Roll", "Script_67cc4cb7_fffffffe", "Log"));
  EXPECT_THAT(notes_, has_note("ignored", "C# does not run here").Times(1));
}

TEST_F(UnityGraph, ReadsTheLayoutOfUnity4) {
  write_clip("Walk");
  write_clip("Limp");
  write("Old.mask", object(1011, 101100000, "m_Elements: []"));
  const Character hero = load(write_controller(
      object(1107, 1,
             R"(m_States: [{fileID: 10}], m_ChildStateMachine: [{fileID: 2}], m_DefaultState: {fileID: 10},
          m_OrderedTransitions: {data: {first: {fileID: 0}, second: [{fileID: 21}]},
                                 data: {first: {fileID: 11}, second: [{fileID: 20}]}})") +
          object(1107, 2, "m_Name: Inner, m_States: [{fileID: 11}], m_DefaultState: {fileID: 11}") +
          state(10, "A") +
          state(11, "B", "m_Motions: [" + clip_named("Walk") + ", " + clip_named("Limp") + "]") +
          transition(20,
                     "m_DstState: {fileID: 10}, m_TransitionDuration: .25, m_Atomic: 0, "
                     "m_Conditions: [{m_ConditionMode: 5, m_ExitTime: .75}]") +
          transition(21, "m_DstState: {fileID: 11}, m_Atomic: 1, " + when(1, "Go")),
      R"({m_StateMachine: {fileID: 1}},
         {m_SyncedLayerIndex: 0, m_StateMachineMotionSetIndex: 1, m_Mask: {fileID: 101100000, guid: old, type: 2}})"));
  const std::vector<Layer>& layers = hero.controller.layers;
  const Transition back{.route = {TargetKind::kState, 0},
                        .exit_time = 0.75,
                        .duration = 0.25,
                        .fixed_duration = false,
                        .interruption = Interruption::kCurrent};
  EXPECT_THAT(
      layers[0].states,
      ElementsAre(State{.name = "A"}, State{.name = "B", .machine = 1, .motion = 0, .transitions = {back}}));
  EXPECT_THAT(layers[0].any_state,
              ElementsAre(Transition{.route = {TargetKind::kState, 1, {{4}}}, .fixed_duration = false}));
  EXPECT_EQ(layers[1].sync, (LayerSync{.motions = {kNone, 1}}));
  EXPECT_TRUE(layers[1].mask);
}

TEST_F(UnityGraph, RefusesWhatIsNoController) {
  EXPECT_THAT(error_text([&] { return load(write("Hero.controller", state(1, "A"))); }),
              HasSubstr("Hero.controller: it holds no animator controller"));
}

}  // namespace
}  // namespace footfall
