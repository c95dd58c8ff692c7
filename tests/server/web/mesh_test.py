"""The mesh of a glTF character, as the page gets it."""

import base64
import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Player, fetch
from footfall.v1 import play_pb2
from harness import FOOTFALL, serving

PNG = b"\x89PNG\r\n\x1a\n and the rest of a picture"
TRIANGLE = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)
KEYS = struct.pack("<2f", 0, 1) + struct.pack("<8f", 0, 0, 0, 1, 0, 0, 0, 1)


def model():
    """In centimetres below a scaled armature, as exporters write it. Two nodes share a name."""
    return {
        "asset": {"version": "2.0", "copyright": "its maker"},
        "nodes": [{"name": "Bone", "translation": [0, 50, 0], "mesh": 0},
                  {"name": "Bone", "translation": [0, 100, 0], "children": [0]},
                  {"name": "Armature", "scale": [0.01] * 3, "children": [1]},
                  {"name": "Skin", "mesh": 0, "skin": 0}, {"name": "Eye", "camera": 0}],
        "skins": [{"joints": [1, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 2}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "art/skin%20tone.png"}],
        "animations": [{"name": "Still", "samplers": [{"input": 0, "output": 1}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC4"},
                      {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(KEYS)},
                        {"buffer": 0, "byteOffset": len(KEYS), "byteLength": len(TRIANGLE)}],
        "buffers": [{"uri": "hero.bin", "byteLength": len(KEYS + TRIANGLE)}],
    }


class Glb:
    def __init__(self, data):
        magic, version, length, text_length, kind = struct.unpack_from("<4sIII4s", data)
        assert (magic, version, length, kind, text_length % 4) == (b"glTF", 2, len(data), b"JSON", 0)
        self.json = json.loads(data[20:20 + text_length])
        self.binary = data[28 + text_length:]
        assert struct.unpack_from("<I4s", data, 20 + text_length) == (len(self.binary), b"BIN\0")
        assert self.json["buffers"] == [{"byteLength": len(self.binary)}]

    def bytes_of(self, item):
        view = self.json["bufferViews"][item["bufferView"]]
        return self.binary[view["byteOffset"]:][:view["byteLength"]]

    def joints(self):
        return {node["extras"]["footfallJoint"]: (index, node["extras"]["footfallScale"])
                for index, node in enumerate(self.json["nodes"]) if "extras" in node}


class Meshes(unittest.TestCase):
    def setUp(self):
        self.top = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder = self.top / "hero"
        (self.folder / "art").mkdir(parents=True)
        for folder in (self.top, self.folder):
            (folder / "hero.bin").write_bytes(KEYS + TRIANGLE)
        for name in ("art/skin tone.png", "../private.png"):
            (self.folder / name).write_bytes(PNG)

    def served(self, file, *flags):
        """The mesh or None, the skeleton, and the log."""
        with serving(file, *flags) as server, Player(server, pose=play_pb2.POSE_MODE_JOINTS) as player:
            reply = fetch(server, f"/models/{player.character.bundle_hash:016x}")
            self.assertIn((reply.status, reply.headers["Content-Type"]), ((200, "model/gltf-binary"), (204, None)))
            return Glb(reply.body) if reply.body else None, player.character.skeleton, server.log()

    def write(self, **changes):
        file = self.folder / "hero.gltf"
        file.write_text(json.dumps(model() | changes))
        return file

    def test_outside_files_go_in_and_animations_stay_out(self):
        glb, _, _ = self.served(self.write())
        position = glb.json["meshes"][0]["primitives"][0]["attributes"]["POSITION"]
        self.assertEqual(glb.bytes_of(glb.json["accessors"][position]), TRIANGLE)
        image = glb.json["images"][glb.json["textures"][0]["source"]]
        self.assertEqual((glb.bytes_of(image), image["mimeType"]), (PNG, "image/png"))
        self.assertNotIn(KEYS, glb.binary)
        self.assertNotRegex(json.dumps(glb.json), "uri|animations|camera")
        self.assertEqual(glb.json["asset"]["copyright"], "its maker")

    def test_data_uris_are_read(self):
        glb, _, _ = self.served(self.write(images=[{"uri": "data:image/png;base64," + base64.b64encode(PNG).decode()}]))
        self.assertEqual(glb.bytes_of(glb.json["images"][0]), PNG)

    def test_nodes_name_their_joints_and_their_scale(self):
        (self.folder / "hero.yaml").write_text("model: hero.gltf\nunit: 2\n")
        self.write()
        for name, metres in (("hero.gltf", 0.01), ("hero.yaml", 0.02)):  # In one unit below the armature.
            glb, skeleton, _ = self.served(self.folder / name)
            joints = glb.joints()
            self.assertEqual([joints[joint.name][0] for joint in skeleton], [2, 1, 0])
            self.assertAlmostEqual(skeleton[2].translation.y, 50 * metres)
            for joint in skeleton:
                self.assertAlmostEqual(joint.scale.x * joints[joint.name][1], metres)

    def test_an_image_that_must_not_be_served_is_left_out(self):
        (self.folder / "link.png").symlink_to(self.top / "private.png")
        for uri, fault in (("../private.png", "not in the model's folder"), ("%2e%2e/private.png", "not in the model's"),
                           (str(self.top / "private.png"), "not in the model's"), ("link.png", "not in the model's"),
                           ("hero.bin", "not PNG"), ("missing.png", "missing.png")):
            glb, _, log = self.served(self.write(images=[{"uri": uri}]))
            self.assertEqual(glb.binary, TRIANGLE)
            self.assertEqual(glb.json["materials"], [{"pbrMetallicRoughness": {"metallicFactor": 0}}])
            self.assertIn(fault, log)

    def test_a_mesh_that_cannot_be_served_costs_only_a_warning(self):
        for changes, fault in (
                ({"buffers": [{"uri": "../hero.bin", "byteLength": len(KEYS + TRIANGLE)}]}, "not in the model's folder"),
                ({"extensionsRequired": ["KHR_draco_mesh_compression"]}, "KHR_draco_mesh_compression"),
                ({"meshes": [{"primitives": [{"attributes": {"POSITION": 9}}]}]}, "out of range"),
                ({"meshes": [{"primitives": [{}]}]}, "not valid glTF")):
            glb, _, log = self.served(self.write(**changes))
            self.assertIsNone(glb)
            self.assertRegex(log, f"capsules in place of its mesh.*{fault}")

    def test_a_buffer_cannot_be_a_file_of_another_kind(self):
        (self.folder / "keys.txt").write_bytes(KEYS + TRIANGLE)
        (self.folder / "link.bin").symlink_to(self.folder / "keys.txt")
        for uri in ("keys.txt", "link.bin"):
            buffers = [{"uri": uri, "byteLength": len(KEYS + TRIANGLE)}]
            result = subprocess.run([FOOTFALL, "inspect", self.write(buffers=buffers)], capture_output=True, text=True)
            self.assertEqual(result.returncode, 1)
            self.assertIn("keys.txt: a buffer's name must end in .bin", result.stderr)

            # With no animation, only the mesh needs the buffer.
            self.write(buffers=buffers, animations=[])
            (self.folder / "moves.gltf").write_text(json.dumps(model()))
            (self.folder / "hero.yaml").write_text("model: hero.gltf\nclips: {Still: moves.gltf}\n")
            glb, _, log = self.served(self.folder / "hero.yaml")
            self.assertIsNone(glb)
            self.assertRegex(log, "capsules in place of its mesh.*must end in .bin")

    @unittest.skipUnless(os.environ.get("FOOTFALL_CORPUS"), "FOOTFALL_CORPUS is not set")
    def test_real_files_have_a_node_for_each_joint(self):
        for name in ("kaykit/Knight.glb", "khronos/Fox.glb", "khronos/CesiumMan.glb",
                     "quaternius-ual/AnimationLibrary_Godot_Standard.gltf"):
            file = Path(os.environ["FOOTFALL_CORPUS"], "gltf", name)
            glb, skeleton, _ = self.served(file)
            self.assertEqual(set(glb.joints()), {joint.name for joint in skeleton})
            for texture in glb.json.get("textures", []):
                self.assertRegex(glb.bytes_of(glb.json["images"][texture["source"]]), b"^(\x89PNG|\xff\xd8)")
            for skin in glb.json["skins"]:  # An affine matrix ends in 1.
                matrices = glb.json["accessors"][skin["inverseBindMatrices"]]
                corner = struct.unpack_from("<f", glb.bytes_of(matrices), matrices.get("byteOffset", 0) + 60)[0]
                self.assertAlmostEqual(corner, 1, 5)


if __name__ == "__main__":
    unittest.main()
