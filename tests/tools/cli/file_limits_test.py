"""A file that is past a limit is refused in words, within 256 MB and five seconds of processor time."""

import json
import struct
import tempfile
import unittest
import zlib
from pathlib import Path

import made_files as made


def binary_fbx(records):
    """Each is a name, its values as bytes with their count, and its children."""
    def encode(record, start):
        name, count, values, children = record
        body = bytes([len(name)]) + name + values
        for child in children:
            body += encode(child, start + 12 + len(body))
        body += bytes(13 if children else 0)
        return struct.pack("<III", start + 12 + len(body), count, len(values)) + body

    file = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400)
    for record in records:
        file += encode(record, len(file))
    return file + bytes(13)


def fbx_with_times(count, data):
    def record(name, *values, children=()):
        parts = [b"L" + struct.pack("<q", value) if isinstance(value, int) else b"S" + struct.pack("<I", len(value)) + value for value in values]
        return name, len(values), b"".join(parts), children

    times = (b"KeyTime", 1, b"l" + struct.pack("<III", count, 1, len(data)) + data, [])
    objects = [record(b"Model", 1, b"Hips", b"LimbNode"), record(b"AnimationStack", 2, b"Take", b""), record(b"AnimationLayer", 3, b"Base", b""),
               record(b"AnimationCurveNode", 4, b"R", b""), record(b"AnimationCurve", 5, b"", b"", children=[times])]
    links = [record(b"C", b"OO", 1, 0), record(b"C", b"OO", 3, 2), record(b"C", b"OO", 4, 3),
             record(b"C", b"OP", 4, 1, b"Lcl Rotation"), record(b"C", b"OP", 5, 4, b"d|X")]
    return binary_fbx([record(b"Objects", children=objects), record(b"Connections", children=links)])


def gltf_with_count(count):
    document = json.loads(made.gltf(1, 2))
    document["accessors"] = [{"componentType": 5126, "count": count, "type": kind} for kind in ("SCALAR", "VEC4")]
    return json.dumps(document)


DEEP = 100_000
ALIASES = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(f"a{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 10)}]\n" for i in range(1, 12))
HERO = made.character_file(1)

PAST_A_LIMIT = [
    ("deep.fbx", lambda: "; FBX 7.4.0\n" + "A: {\n" * DEEP, "nest too deeply"),
    ("deep.gltf", lambda: '{"a":' * DEEP, "nest"),
    ("deep.anim", lambda: made.UNITY_HEAD + "--- !u!74 &1\nA: " + "{a: " * DEEP, "nested more than 64 deep"),
    ("deep.yaml", lambda: "a: " + "[" * DEEP, "nested more than 128 deep"),
    ("deep.bvh", lambda: "HIERARCHY\nROOT A\n{\n" + "OFFSET 0 0 0\nJOINT B\n{\n" * DEEP, "4096"),
    ("deep-rule.yaml", lambda: HERO + "controls:\n  - turn: " + "(" * DEEP, "nested more than 48 deep"),
    ("aliases.yaml", lambda: ALIASES, "with its aliases written out"),
    ("long.yaml", lambda: "# x\n" * (5 << 20), "the limit is 16 MiB"),
    ("joints.bvh", lambda: made.bvh(4097, 2), "4096"),
    ("joints.gltf", lambda: made.gltf(4097, 2), "4096"),
    ("joints.fbx", lambda: made.fbx(4097, 2), "4096"),
    ("joints.anim", lambda: made.anim(4097, 2), "4096"),
    ("joints.yaml", lambda: "joints:\n" + "".join(f"  J{i}:\n" for i in range(4097)) + "clips: {C: {length: 1}}", "4096"),
    ("keys.bvh", lambda: made.bvh(1, 2).replace("Frames: 2", "Frames: 2000000000"), "1048576"),
    ("keys.gltf", lambda: gltf_with_count(2_000_000_000), "1048576"),
    ("keys.yaml", lambda: HERO.replace("length: 1, rate: 4", "length: 100000, rate: 100"), "keys"),
    ("hours.bvh", lambda: made.bvh(1, 2).replace("0.033333", "1e9"), "the frame time is"),
    ("inflated.fbx", lambda: fbx_with_times(50_000_000, zlib.compress(bytes(400_000_000), 1)), "the limit is 1048576"),
    ("boastful.fbx", lambda: fbx_with_times(1_000_000, zlib.compress(bytes(8))), "an array of the wrong size"),
    ("states.controller", lambda: made.controller(16385), "16384"),
]


class FileLimits(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def load(self, file):
        (self.folder / "out.ffb").unlink(missing_ok=True)
        return made.capped("import", file, "-o", self.folder / "out.ffb", seconds=5, memory=256 << 20)

    def write(self, name, content):
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self.folder / name

    def assert_refused(self, file, words):
        result = self.load(file)
        self.assertEqual(result.code, 1, result.log)
        self.assertIn(file.name, result.log)
        self.assertIn(words, result.log)
        self.assertFalse((self.folder / "out.ffb").exists())

    def test_each_limit_is_named(self):
        for name, content, words in PAST_A_LIMIT:
            with self.subTest(name):
                self.assert_refused(self.write(name, content()), words)

    def test_a_huge_file_is_not_read(self):
        for name in ("huge.fbx", "huge.ffb", "huge.yaml", "huge.controller"):
            with self.subTest(name), open(self.folder / name, "w") as file:
                file.truncate(3 << 30)
                self.assert_refused(self.folder / name, "the limit is")

    def test_a_file_that_a_character_names_is_only_read_as_data(self):
        (self.folder / "endless.fbx").symlink_to("/dev/zero")
        self.assert_refused(self.write("device.yaml", "model: endless.fbx"), "a pipe or a device")
        self.assert_refused(self.write("shell.yaml", f"model: '$(touch {self.folder}/ran).fbx'"), "no such file")
        self.assertFalse((self.folder / "ran").exists())

    def test_a_file_at_a_limit_loads(self):
        for name, content in [("a.bvh", made.bvh(4096, 2)), ("a.gltf", made.gltf(4096, 2)), ("a.fbx", made.fbx(4096, 2)),
                              ("a.anim", made.anim(4000, 2)), ("a.controller", made.controller(16384))]:
            with self.subTest(name):
                result = self.load(self.write(name, content))
                self.assertEqual(result.code, 0, result.log)


if __name__ == "__main__":
    unittest.main()
