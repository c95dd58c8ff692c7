// Unity's YAML: a controller or a clip, in a project with one other clip. Whatever loads is then played.

#include "tests/fuzz/exercise.h"
#include "tests/fuzz/target.h"
#include "tests/support/temp_folder.h"
#include "tools/import/character/load_character.h"

namespace footfall::fuzz {
namespace {

constexpr std::string_view kClip = R"(%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!74 &7400000
AnimationClip:
  m_Name: "Ri\u0073e"
  m_SampleRate: 4
  m_RotationCurves:
  - curve:
      m_Curve:
      - {time: 0, value: {x: 0, y: 0, z: 0, w: 1}}
      - {time: 1, value: {x: 0, y: 1, z: 0, w: 0}, inSlope: {x: Infinity, y: 0, z: 0, w: 0}}
    path: Body/Arm
  m_EulerCurves:
  - {curve: {m_Curve: [{time: 0, value: {x: 10, y: 0, z: 0}}], m_RotationOrder: 4}, path: Body}
  m_PositionCurves:
  - curve:
      m_Curve:
      - time: 0
        value: {x: 0, y: 0, z: 0}
        outSlope: {x: 0, y: 1, z: 0}
      - time: 1
        value: {x: 0, y: 1, z: 0}
      m_PreInfinity: 2
      m_PostInfinity: 2
    path: Body
  m_FloatCurves:
  - {curve: {m_Curve: [{time: 0, value: 1, weightedMode: 3, outWeight: 0.5}, {time: 1, value: 0}]}, attribute: Y, classID: 95, path: }
  m_AnimationClipSettings: {m_StartTime: 0, m_StopTime: 1, m_LoopTime: 1, m_LoopBlend: 0, m_CycleOffset: 0, m_Mirror: 0}
  m_Events:
  - time: 0.5
    functionName: 'It''s
      folded'
    intParameter: 2
)";

constexpr std::string_view kController = R"(%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!91 &9100000
AnimatorController:
  m_AnimatorParameters:
  - m_Name: X
    m_Type: 1
    m_DefaultFloat: 0.1
  - {m_Name: Y, m_Type: 1}
  - {m_Name: N, m_Type: 3, m_DefaultInt: -2}
  - {m_Name: Go, m_Type: 9}
  m_AnimatorLayers:
  - m_Name: Base
    m_StateMachine: {fileID: 1}
    m_SyncedLayerIndex: -1
  - {m_Name: Echo, m_SyncedLayerIndex: 0, m_BlendingMode: 1, m_DefaultWeight: 0.5, m_SyncedLayerAffectsTiming: 1,
    m_Motions: [{m_State: {fileID: 2}, m_Motion: {fileID: 7}}]}
--- !u!1107 &1
AnimatorStateMachine:
  m_Name: Base
  m_ChildStates:
  - m_State: {fileID: 2}
  m_ChildStateMachines:
  - m_StateMachine: {fileID: 3}
  m_AnyStateTransitions: [{fileID: 6}]
  m_StateMachineTransitions:
  - first: {fileID: 3}
    second: [{fileID: 8}]
  m_DefaultState: {fileID: 2}
--- !u!1102 &2
AnimatorState: {m_Name: Idle, m_Speed: 1, m_Motion: {fileID: 7400000, guid: a1, type: 2}, m_Transitions: [{fileID: 5}]}
--- !u!1107 &3
AnimatorStateMachine: {m_Name: Inner, m_ChildStates: [{m_State: {fileID: 4}}], m_DefaultState: {fileID: 4}}
--- !u!1102 &4
AnimatorState: {m_Name: Move, m_Motion: {fileID: 7}, m_WriteDefaultValues: 0, m_SpeedParameterActive: 1, m_SpeedParameter: X}
--- !u!1101 &5
AnimatorStateTransition:
  m_Conditions:
  - {m_ConditionMode: 3, m_ConditionEvent: X, m_EventTreshold: 0.5}
  m_DstStateMachine: {fileID: 3}
  m_TransitionDuration: 0.25
  m_InterruptionSource: 2
  m_HasExitTime: 0
--- !u!1101 &6
AnimatorStateTransition: {m_Conditions: [{m_ConditionMode: 1, m_ConditionEvent: Go}], m_DstState: {fileID: 2}, m_ExitTime: 0.7}
--- !u!206 &7
BlendTree:
  m_BlendType: 2
  m_BlendParameter: X
  m_BlendParameterY: Y
  m_Childs:
  - {m_Motion: {fileID: 7400000, guid: a1, type: 2}, m_Position: {x: 0, y: 1}, m_Threshold: 0, m_TimeScale: 1}
  - {m_Motion: {fileID: 7400000, guid: a1, type: 2}, m_Position: {x: 1, y: 0}, m_Threshold: 1, m_TimeScale: -2}
--- !u!1109 &8
AnimatorTransition: {m_DstState: {fileID: 2}}
)";

bool run_unity(std::string_view input) {
  static const TempFolder kFolder;
  static const std::filesystem::path kAnim = kFolder.write("Rise.anim", kClip);
  static const std::filesystem::path kMeta =
      kFolder.write("Rise.anim.meta", "fileFormatVersion: 2\nguid: a1\n");
  const bool is_clip = input.find("!u!91 ") == std::string_view::npos;
  const std::filesystem::path file = kFolder.write(is_clip ? "Lone.anim" : "Hero.controller", input);
  Character character;
  const bool is_loaded = is_taken([&] { character = load_character(file).character; });
  std::filesystem::remove(file);  // Overwriting in place makes some file systems wait for the disk.
  if (is_loaded) exercise(std::move(character));
  return is_loaded;
}

Inputs unity_seeds() {
  return {std::string(kClip), std::string(kController)};
}

}  // namespace

const Target kUnity{"unity", run_unity, unity_seeds};

}  // namespace footfall::fuzz
