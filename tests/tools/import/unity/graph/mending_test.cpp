// What Unity plays and `validate` would refuse.

#include "shared/asset/suggest.h"
#include "tests/support/error_text.h"
#include "tests/tools/import/unity/graph/player.h"
#include "tests/tools/import/unity/graph/unity_fixture.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class UnityMending : public UnityFixture {
 protected:
  /// One state that plays the tree with file id 5.
  Character load_trees(const std::string& trees) {
    for (const char* name : {"A", "B", "C"}) write_clip(name);
    return load(
        write_controller(machine(1, "Base", {10}) + state(10, "Move", "m_Motion: {fileID: 5}") + trees));
  }

  static std::string child(const std::string& clip, const std::string& fields) {
    return "{m_Motion: " + clip_named(clip) + ", " + fields + "},";
  }
};

TEST_F(UnityMending, StepsBetweenEqualThresholds) {
  Player player(load_trees(tree(
      5, 0, child("C", "m_Threshold: 1") + child("A", "m_Threshold: 0") + child("B", "m_Threshold: 0"))));
  EXPECT_THAT(notes_,
              has_note("warning", "state 'Move', blend tree 'Tree': some children have the same threshold"));
  player.set("X", 0);
  player.run(1);
  EXPECT_NEAR(player.weight("A"), 1.0, 1e-6);
  player.set("X", 0.25);
  player.run(1);
  EXPECT_NEAR(player.weight("B"), 0.75, 1e-6);
  EXPECT_NEAR(player.weight("C"), 0.25, 1e-6);
}

TEST_F(UnityMending, SharesAPositionEvenly) {
  Player player(
      load_trees(tree(5, 3,
                      child("A", "m_Position: {x: 0, y: 1}") + child("C", "m_Position: {x: 0, y: 0}") +
                          child("B", "m_Position: {x: -0, y: 1}"))));
  EXPECT_THAT(notes_, has_note("warning", "the same position"));
  player.set("X", 0);
  player.set("Y", 1);
  player.run(1);
  EXPECT_NEAR(player.weight("A"), 0.5, 1e-6);
  EXPECT_NEAR(player.weight("B"), 0.5, 1e-6);
}

TEST_F(UnityMending, EmptiesTreesThatCannotPlay) {
  const Character hero =
      load_trees(tree(5, 4,
                      child("A", "m_TimeScale: 0, m_DirectBlendParameter: On") +
                          "{m_Motion: {fileID: 5}}, {m_Motion: {fileID: 6}}, {m_Motion: {fileID: 7}}") +
                 tree(6, 0, "") + tree(7, 9, child("B", "")));
  EXPECT_THAT(
      hero.controller.motions.back().children,
      ElementsAre(BlendChild{.motion = 0, .time_scale = 0.01f}, BlendChild{}, BlendChild{}, BlendChild{}));
  EXPECT_THAT(notes_, has_note("warning", "time scale is 0"));
  EXPECT_THAT(notes_, has_note("warning", "a child weighs 0: the parameter 'On' is a bool"));
  EXPECT_THAT(notes_, has_note("warning", "a child of itself"));
  EXPECT_THAT(notes_, has_note("warning", "blend type, 9, is unknown"));
}

TEST_F(UnityMending, TakesTheUsualValueForOneThatIsNotFinite) {
  const Character hero = load_trees(tree(5, 0, child("A", "m_TimeScale: Infinity, m_Threshold: NaN")));
  EXPECT_THAT(hero.controller.motions.back().children, ElementsAre(BlendChild{.motion = 0}));
  EXPECT_THAT(notes_, has_note("warning", "m_TimeScale is Infinity, and is taken as 1"));
}

TEST_F(UnityMending, BoundsTheDepthOfTrees) {
  std::string trees = tree(5, 0, "{m_Motion: {fileID: 100}}");
  for (int id = 100; id < 200; ++id) trees += tree(id, 0, "{m_Motion: " + local(id + 1) + "}");
  EXPECT_THAT(error_text([&] { return load_trees(trees); }), HasSubstr("nested more than 32 deep"));
}

TEST_F(UnityMending, NeverTakesATransitionThatCannotBeTested) {
  for (const std::string& condition :
       {when(1, "Gone"), when(1, "X"), when(6, "Y"), when(3, "On"), when(8, "On")}) {
    Player player(load(write_controller(
        machine(1, "Base", {10, 11}) + state(10, "A", "m_Transitions: [{fileID: 20}]") + state(11, "B") +
        transition(20, "m_DstState: {fileID: 11}, m_HasExitTime: 1, " + condition))));
    EXPECT_THAT(notes_, has_note("warning", "state 'A': a transition is never taken"));
    player.run(70);
    EXPECT_EQ(player.state(), "A");
  }
}

TEST_F(UnityMending, LeavesOutTransitionsToNothing) {
  const Character hero = load(write_controller(
      machine(1, "Base", {10}) + state(11, "Deleted") +
      state(10, "A",
            "m_Transitions: [{fileID: 0}, {fileID: 19}, {fileID: 20}, {fileID: 21}, {fileID: 22}, {fileID: "
            "23}]") +
      transition(20, when(1, "On")) + transition(21, "m_DstState: {fileID: 11}, " + when(1, "On")) +
      transition(22, "m_IsExit: 1") +
      transition(23,
                 "m_IsExit: 1, m_HasExitTime: 1, m_ExitTime: -1, m_TransitionDuration: NaN, "
                 "m_TransitionOffset: Infinity")));
  const std::vector<Transition>& transitions = hero.controller.layers[0].states[0].transitions;
  ASSERT_EQ(transitions.size(), 1u);
  EXPECT_EQ(transitions[0].exit_time, 0.0);
  EXPECT_EQ(transitions[0].duration, 0.0);
  EXPECT_THAT(notes_, has_note("missing", "holds no object 19"));
  EXPECT_THAT(notes_, has_note("warning", "the transition to 'Deleted' leads nowhere"));
  EXPECT_THAT(notes_, has_note("ignored", "no exit time and no condition"));
}

TEST_F(UnityMending, RenamesTwins) {
  const Character hero =
      load(write("Hero.controller", machine(1, "Base", {10, 11, 10}) + state(10, "A") + state(11, "A") +
                                        object(91, 9100000,
                                               "m_AnimatorParameters: [{m_Name: P, m_Type: 4}, {m_Name: P}], "
                                               "m_AnimatorLayers: [{m_StateMachine: {fileID: 1}}]")));
  EXPECT_THAT(names_of(hero.controller.parameters), ElementsAre("P", "P_2"));
  EXPECT_THAT(names_of(hero.controller.layers[0].states), ElementsAre("A", "A_2"));
  EXPECT_THAT(notes_, has_note("warning", "called 'A_2'"));
  EXPECT_THAT(notes_, has_note("warning", "listed twice"));
}

TEST_F(UnityMending, GivesEveryMachineADefaultState) {
  const Character hero = load(write_controller(
      machine(1, "Base", {10, 11},
              "m_DefaultState: {fileID: 11}, m_ChildStateMachines: [{m_StateMachine: {fileID: 2}}, "
              "{m_StateMachine: {fileID: 3}}]") +
      machine(2, "Empty", {}, "m_ChildStateMachines: [{m_StateMachine: {fileID: 1}}]") +
      machine(3, "Outer", {}, "m_ChildStateMachines: [{m_StateMachine: {fileID: 4}}]") +
      machine(4, "Inner", {12}, "m_DefaultState: {fileID: 77}") + state(10, "A") + state(11, "B") +
      state(12, "C")));
  EXPECT_THAT(hero.controller.layers[0].machines,
              ElementsAre(Machine{"", kNone, 1}, Machine{"Empty", 0, 1}, Machine{"Outer", 0, 2},
                          Machine{"Inner", 2, 2}));
}

TEST_F(UnityMending, BreaksARoutingCycleAndKeepsTheOtherRoutes) {
  const Character hero = load(write_controller(
      machine(1, "Base", {10},
              "m_ChildStateMachines: [{m_StateMachine: {fileID: 2}}], m_EntryTransitions: [{fileID: 20}]") +
      machine(2, "Inner", {11}, "m_EntryTransitions: [{fileID: 21}]") + state(10, "A") + state(11, "B") +
      object(1109, 20, "m_DstStateMachine: {fileID: 2}") +
      object(1109, 21, "m_DstStateMachine: {fileID: 1}")));
  const std::vector<Machine>& machines = hero.controller.layers[0].machines;
  EXPECT_THAT(machines[0].entries, ElementsAre(Route{TargetKind::kMachine, 1}));
  EXPECT_THAT(machines[1].entries, ElementsAre(Route{TargetKind::kState, 1}));
  EXPECT_THAT(notes_, has_note("warning", "machine 'Inner': entry transition 1 could go round"));
}

TEST_F(UnityMending, PlaysOddLayers) {
  const Character hero =
      load(write_controller(machine(1, "Base", {10}) + machine(2, "Empty", {}) + state(10, "A"), R"(
      {m_Name: Base, m_StateMachine: {fileID: 1}}, {m_Name: Second hand, m_SyncedLayerIndex: 2},
      {m_Name: Synced, m_SyncedLayerIndex: 0, m_DefaultWeight: 3}, {m_Name: Itself, m_SyncedLayerIndex: 3},
      {m_Name: Empty, m_StateMachine: {fileID: 2}, m_Mask: {fileID: 31900000, guid: gone, type: 2}})"));
  const std::vector<Layer>& layers = hero.controller.layers;
  EXPECT_EQ(layers[1].sync, (LayerSync{.source = 0, .motions = {kNone}}));
  EXPECT_EQ(layers[2].weight, 1.0f);
  EXPECT_EQ(layers[3].sync, std::nullopt);
  EXPECT_THAT(notes_, has_note("missing", "layer 'Empty': it has no mask"));
  EXPECT_TRUE(Player(hero).survives(100, 1));
  EXPECT_TRUE(Player(load(write_controller("", ""))).survives(100, 1));
}

}  // namespace
}  // namespace footfall
