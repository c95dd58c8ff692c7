"""Characters of any size in each format, and a way to see what importing one costs."""

import base64
import json
import math
import os
import resource
import struct
import subprocess
import tempfile
from types import SimpleNamespace

from harness import FOOTFALL, SANITIZED

FBX_SECOND = 46186158000
UNITY_HEAD = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"


def angle(joint, key):
    return round(20 * math.sin(key / 9 + joint), 3)


def parent(joint):
    return (joint - 1) // 2


def bvh(joints, keys):
    def node(joint):
        children = "".join(node(child) for child in (2 * joint + 1, 2 * joint + 2) if child < joints)
        return f"{'JOINT' if joint else 'ROOT'} J{joint}\n{{\nOFFSET 0 20 0\nCHANNELS 1 Xrotation\n{children}}}\n"

    frames = "".join(" ".join(str(angle(joint, key)) for joint in range(joints)) + "\n" for key in range(keys))
    return f"HIERARCHY\n{node(0)}MOTION\nFrames: {keys}\nFrame Time: 0.033333\n{frames}"


def gltf_parts(joints, keys):
    """The document, less its buffer's address, and that buffer."""
    numbers = [key / 30 for key in range(keys)]
    for joint in range(joints):
        halves = (math.radians(angle(joint, key)) / 2 for key in range(keys))
        numbers += [part for half in halves for part in (math.sin(half), 0, 0, math.cos(half))]
    rotations = [{"bufferView": 0, "byteOffset": 4 * keys * (1 + 4 * joint), "componentType": 5126, "count": keys, "type": "VEC4"}
                 for joint in range(joints)]
    return {
        "asset": {"version": "2.0"},
        "nodes": [{"name": f"J{joint}", "translation": [0, 0.2, 0],
                   "children": [child for child in (2 * joint + 1, 2 * joint + 2) if child < joints]} for joint in range(joints)],
        "buffers": [{"byteLength": 4 * len(numbers)}],
        "bufferViews": [{"buffer": 0, "byteLength": 4 * len(numbers)}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": keys, "type": "SCALAR"}, *rotations],
        "animations": [{"name": "Sway", "samplers": [{"input": 0, "output": joint + 1} for joint in range(joints)],
                        "channels": [{"sampler": joint, "target": {"node": joint, "path": "rotation"}} for joint in range(joints)]}],
    }, struct.pack(f"<{len(numbers)}f", *numbers)


def gltf(joints, keys):
    document, buffer = gltf_parts(joints, keys)
    document["buffers"][0]["uri"] = "data:application/octet-stream;base64," + base64.b64encode(buffer).decode()
    return json.dumps(document)


def fbx(joints, keys):
    def array(name, numbers):
        return f"{name}: *{len(numbers)} {{\na: {','.join(map(str, numbers))}\n}}\n"

    objects, links = ['AnimationStack: 1, "AnimStack::Sway", "" {\n}\nAnimationLayer: 2, "AnimLayer::Base", "" {\n}\n'], ['C: "OO",2,1\n']
    for joint in range(joints):
        model, node, curve = (10 + 3 * joint + part for part in range(3))
        objects.append(
            f'Model: {model}, "Model::J{joint}", "LimbNode" {{\nProperties70: {{\nP: "Lcl Translation", "", "", "A",0,20,0\n}}\n}}\n'
            f'AnimationCurveNode: {node}, "AnimCurveNode::R", "" {{\n}}\nAnimationCurve: {curve}, "AnimCurve::", "" {{\n'
            + array("KeyTime", [key * FBX_SECOND // 30 for key in range(keys)]) + array("KeyValueFloat", [angle(joint, key) for key in range(keys)])
            + array("KeyAttrFlags", [4]) + array("KeyAttrDataFloat", [0] * 4) + array("KeyAttrRefCount", [keys]) + "}\n")
        links.append(f'C: "OO",{model},{10 + 3 * parent(joint) if joint else 0}\nC: "OO",{node},2\n'
                     f'C: "OP",{node},{model}, "Lcl Rotation"\nC: "OP",{curve},{node}, "d|X"\n')
    return f"; FBX 7.4.0\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nObjects: {{\n{''.join(objects)}}}\nConnections: {{\n{''.join(links)}}}\n"


def anim(joints, keys):
    def path(joint):
        return f"{path(parent(joint))}/J{joint}" if joint else "J0"

    curves = "".join("  - curve:\n      m_Curve:\n" + "".join(
        f"      - time: {key / 30:.6f}\n        value: {{x: {angle(joint, key)}, y: 0, z: 0}}\n" for key in range(keys))
        + f"    path: {path(joint)}\n" for joint in range(joints))
    return (f"{UNITY_HEAD}--- !u!74 &7400000\nAnimationClip:\n  m_Name: Sway\n  m_SampleRate: 30\n  m_EulerCurves:\n{curves}"
            f"  m_AnimationClipSettings: {{m_StopTime: {(keys - 1) / 30:.6f}}}\n")


def controller(states):
    """A ring of states."""
    objects = "".join(
        f"--- !u!1102 &{10 + 2 * state}\nAnimatorState: {{m_Name: S{state}, m_Transitions: [{{fileID: {11 + 2 * state}}}]}}\n"
        f"--- !u!1101 &{11 + 2 * state}\nAnimatorStateTransition: {{m_HasExitTime: 1, m_DstState: {{fileID: {10 + 2 * ((state + 1) % states)}}}}}\n"
        for state in range(states))
    children = "".join(f"  - m_State: {{fileID: {10 + 2 * state}}}\n" for state in range(states))
    return (f"{UNITY_HEAD}--- !u!91 &9100000\nAnimatorController: {{m_AnimatorLayers: [{{m_Name: Base, m_StateMachine: {{fileID: 1}}}}]}}\n"
            f"--- !u!1107 &1\nAnimatorStateMachine:\n  m_DefaultState: {{fileID: 10}}\n  m_ChildStates:\n{children}{objects}")


def character_file(states):
    """A ring of states, each with a clip of its own."""
    clips = "".join(f"  C{state}: {{ length: 1, rate: 4, joints: {{ Base: {{ rotation: [[0, [0, 0, 0]], [1, [9, 0, 0]]] }} }} }}\n" for state in range(states))
    ring = "".join(f"  S{state}: {{ clip: C{state}, transitions: [{{ to: S{(state + 1) % states}, exit_time: 1 }}] }}\n" for state in range(states))
    return f"joints: {{ Base: }}\nclips:\n{clips}states:\n{ring}"


def capped(*arguments, seconds, memory):
    """Runs the command with so much processor time and so many bytes, and gives what it said and took."""
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (seconds * (10 if SANITIZED else 1),) * 2)
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))

    with tempfile.TemporaryFile("w+") as log, subprocess.Popen(
            [FOOTFALL, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=log, preexec_fn=cap) as process:
        _, status, usage = os.wait4(process.pid, 0)
        log.seek(0)
        return SimpleNamespace(code=os.waitstatus_to_exitcode(status), log=log.read(), seconds=usage.ru_utime + usage.ru_stime)
